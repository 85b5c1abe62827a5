#include "diff/report/change_facts.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstring>
#include <optional>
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

std::optional<double> RoundingError(const Change& change) {
  constexpr double kRelativeError = 1e-6, kLeastError = 1e-6;
  if (!change.old_value || !Holds(change.new_value, change.old_value.type())) return std::nullopt;
  std::array<float, 12> before{}, after{};  // A CFrame has the most.
  const Type type = change.old_value.type();
  if (type != Type::kFloat && type != Type::kVector2 && type != Type::kVector3 &&
      type != Type::kColor3 && type != Type::kCFrame) {
    return std::nullopt;
  }
  std::memcpy(before.data(), change.old_value.cell(), std::min(sizeof(before), CellSize(type)));
  std::memcpy(after.data(), change.new_value.cell(), std::min(sizeof(after), CellSize(type)));
  double largest = 0;
  for (size_t i = 0; i < before.size(); ++i) {
    const double error = std::abs(double{before[i]} - after[i]);
    if (!std::isfinite(error) || error > kLeastError + kRelativeError * std::abs(before[i])) {
      return std::nullopt;
    }
    largest = std::max(largest, error);
  }
  return largest > 0 ? std::optional(largest) : std::nullopt;
}

size_t HashOfValue(const View& view, Value value) {
  if (!value) return 0;
  if (IsString(value.type())) return absl::HashOf(value.bytes());
  if (HasViews(value.type())) return absl::HashOf(ValueText(view.document(), {"", value, ""}));
  return absl::HashOf(value.type(), std::string_view(static_cast<const char*>(value.cell()),
                                                     CellSize(value.type())));
}

}  // namespace gd
