#include "golden/path/printable_message.h"

#include <string>
#include <string_view>

#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "base/text.h"
#include "golden/path/quoting.h"

namespace gd::inline golden {

std::string PrintableMessage(std::string_view message, const std::string& file) {
  const std::string named = absl::StrReplaceAll(ToAbsl(message), {{file, Printable(file)}});
  return absl::StrJoin(
      absl::StrSplit(named, '\n'), "\n",
      [](std::string* lines, absl::string_view line) { AppendPrintable(*lines, ToStd(line)); });
}

}  // namespace gd::inline golden
