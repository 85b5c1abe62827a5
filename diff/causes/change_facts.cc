#include "diff/causes/change_facts.h"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/hash/hash.h"
#include "absl/strings/str_split.h"
#include "base/text.h"
#include "codec/model/tree.h"
#include "codec/model/value.h"
#include "diff/script/diff.h"
#include "diff/sequence/lines.h"
#include "golden/text/spelling.h"
#include "golden/view/view.h"

namespace gd::inline diff {

bool IsScript(std::string_view class_name) { return class_name.ends_with("Script"); }

bool IsRemote(std::string_view class_name) {
  return class_name == "RemoteEvent" || class_name == "RemoteFunction" ||
         class_name == "UnreliableRemoteEvent";
}

std::string_view SourceOf(const View& view, InstanceId script) {
  const Value source = view.document().Find(script, kSourceProperty);
  return source && IsString(source.type()) ? source.bytes() : "";
}

bool SetsFrame(const Change& change) {
  return Holds(change.old_value, Type::kCFrame) && Holds(change.new_value, Type::kCFrame);
}

bool SetsPlacement(const Diff& diff, const Change& change) {
  return SetsFrame(change) && change.property == "CFrame" &&
         diff.old_view->placement(change.old_id) != nullptr &&
         diff.new_view->placement(change.new_id) != nullptr;
}

bool SetsPivot(const Change& change) {
  return SetsFrame(change) && change.property.starts_with("WorldPivot");
}

void ForEachAddedOrRemoved(const Diff& diff, const Change& change,
                           absl::FunctionRef<void(InstanceId)> visit) {
  const View& view = ViewOf(diff, change);
  const std::vector<InstanceId>& partners =
      change.operation == Operation::kAdd ? diff.matching.new_to_old : diff.matching.old_to_new;
  const InstanceId root = IdOf(change);
  visit(root);
  for (InstanceId id = root + 1; id < view.tree().end(root);) {
    if (view.shown(id) && partners[id] == kNoInstance) {
      visit(id++);
    } else {
      id = view.tree().end(id);
    }
  }
}

std::vector<std::pair<InstanceId, std::string_view>> ScriptsOf(const Diff& diff,
                                                               const Change& change) {
  const View& view = ViewOf(diff, change);
  std::vector<std::pair<InstanceId, std::string_view>> scripts;
  ForEachAddedOrRemoved(diff, change, [&](InstanceId id) {
    if (IsScript(view.class_name(id))) scripts.emplace_back(id, SourceOf(view, id));
  });
  return scripts;
}

InstanceId CommonAncestor(const Tree& tree, InstanceId a, InstanceId b) {
  while (!tree.Contains(a, b)) a = tree.parent(a);
  return a;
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
  const bool is_source = change.property == kSourceProperty;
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

}  // namespace gd::inline diff
