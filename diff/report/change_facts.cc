#include "diff/report/change_facts.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstring>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/hash/hash.h"
#include "absl/strings/str_split.h"
#include "base/text.h"
#include "codec/model/value.h"
#include "diff/script/diff.h"
#include "diff/sequence/lines.h"
#include "golden/text/spelling.h"
#include "golden/view/view.h"

namespace gd {

bool IsScript(std::string_view class_name) { return class_name.ends_with("Script"); }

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

std::optional<TagChanges> TagChangesOf(const Change& change) {
  const auto is_text = [](Value value) { return !value || IsString(value.type()); };
  if (change.property != "Tags" || !is_text(change.old_value) || !is_text(change.new_value))
    return std::nullopt;
  const auto split = [](Value tags) -> std::vector<std::string> {
    return absl::StrSplit(ToAbsl(BytesOrEmpty(tags)), '\0', absl::SkipEmpty());
  };
  const std::vector<std::string> before = split(change.old_value), after = split(change.new_value);
  TagChanges tags;
  std::ranges::set_difference(after, before, std::back_inserter(tags.added));
  std::ranges::set_difference(before, after, std::back_inserter(tags.removed));
  return tags;
}

ValueInspector::StringFacts ValueInspector::Inspect(std::string_view bytes) {
  const auto inspect = [bytes] {
    const auto holds = [bytes](char c) { return bytes.find(c) != std::string_view::npos; };
    return StringFacts{absl::HashOf(bytes), holds('\0') || IsBlob("", bytes), holds('\n'),
                       holds('\r')};
  };
  if (bytes.size() < kLongStringSize) return inspect();
  const auto [entry, is_new] = long_strings_.try_emplace({bytes.data(), bytes.size()});
  if (is_new) entry->second = inspect();
  return entry->second;
}

bool ValueInspector::ChangesLines(const Change& change) {
  if (change.operation != Operation::kSet || change.property == "Tags") return false;
  const bool is_source = change.property == "Source";
  bool multiline = is_source;
  for (const Value value : {change.old_value, change.new_value}) {
    if (!value) continue;
    if (!IsString(value.type())) return false;
    if (is_source) continue;
    const StringFacts facts = Inspect(value.bytes());
    if (facts.is_data) return false;
    multiline = multiline || facts.has_line_feed;
  }
  return multiline;
}

bool ValueInspector::ChangesOnlyLineEndings(const Change& change) {
  if (!change.old_value || !change.new_value || !ChangesLines(change)) return false;
  const std::string_view old_text = change.old_value.bytes(), new_text = change.new_value.bytes();
  return (Inspect(old_text).has_carriage_return || Inspect(new_text).has_carriage_return) &&
         WithUnixLineEndings(old_text) == WithUnixLineEndings(new_text);
}

size_t ValueInspector::Hash(const View& view, Value value) {
  if (!value) return 0;
  if (IsString(value.type())) return Inspect(value.bytes()).hash;
  if (HasViews(value.type())) return absl::HashOf(ValueText(view.document(), {"", value, ""}));
  return absl::HashOf(value.type(), std::string_view(static_cast<const char*>(value.cell()),
                                                     CellSize(value.type())));
}

}  // namespace gd
