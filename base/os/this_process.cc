#include "base/os/this_process.h"

#include <filesystem>
#include <string>
#include <vector>

#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/os/folders.h"
#include "base/text.h"

namespace gd::inline base {

std::vector<std::filesystem::path> FoldersOnPath() {
  constexpr char kSeparator = std::filesystem::path::preferred_separator == '/' ? ':' : ';';
  std::vector<std::filesystem::path> folders;
  for (const absl::string_view entry : absl::StrSplit(EnvironmentVariable("PATH"), kSeparator)) {
    // Windows allows quotes round an entry.
    const std::filesystem::path folder =
        ToPath(ToStd(absl::StripPrefix(absl::StripSuffix(entry, "\""), "\"")));
    if (folder.is_absolute()) folders.push_back(folder);
  }
  return folders;
}

}  // namespace gd::inline base
