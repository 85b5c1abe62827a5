#include "diff/report/change_facts.h"

#include <cstddef>
#include <string_view>

#include "absl/hash/hash.h"
#include "codec/value.h"
#include "diff/sequence/lines.h"
#include "diff/tree/diff.h"
#include "golden/text/spelling.h"
#include "golden/view/view.h"

namespace gd {

bool IsScript(std::string_view class_name) { return class_name.ends_with("Script"); }

bool ChangesLines(const Change& change) {
  if (change.operation != Operation::kSet || change.property == "Tags") return false;
  bool multiline = false;
  for (const Value value : {change.old_value, change.new_value}) {
    if (!value) continue;
    if (!IsString(value.type()) || IsBlob(change.property, value.bytes())) return false;
    multiline = multiline || IsMultilineText(change.property, value);
  }
  return multiline;
}

bool ChangesOnlyLineEndings(const Change& change) {
  if (!change.old_value || !change.new_value || !ChangesLines(change)) return false;
  const std::string_view old_text = change.old_value.bytes(), new_text = change.new_value.bytes();
  return (old_text.find('\r') != std::string_view::npos ||
          new_text.find('\r') != std::string_view::npos) &&
         WithUnixLineEndings(old_text) == WithUnixLineEndings(new_text);
}

size_t HashOfValue(const View& view, Value value) {
  if (!value) return 0;
  if (IsString(value.type())) return absl::HashOf(value.bytes());
  if (HasViews(value.type())) return absl::HashOf(ValueText(view.document(), {"", value, ""}));
  return absl::HashOf(value.type(), std::string_view(static_cast<const char*>(value.cell()),
                                                     CellSize(value.type())));
}

}  // namespace gd
