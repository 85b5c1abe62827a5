#ifndef GOLDENDIFF_DIFF_CAUSES_CHANGE_FACTS_H_
#define GOLDENDIFF_DIFF_CAUSES_CHANGE_FACTS_H_

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "base/hash_table.h"
#include "codec/model/tree.h"
#include "codec/model/value.h"
#include "diff/script/diff.h"
#include "golden/view/view.h"

// What finders and reports ask about a change. For example, a report names the instance
// `IdOf(change)` of the view `ViewOf(diff, change)`.
namespace gd::inline diff {

// The instance that a report names: the new one, unless it was removed.
inline const View& ViewOf(const Diff& diff, const Change& change) {
  return change.operation == Operation::kRemove ? *diff.old_view : *diff.new_view;
}
inline InstanceId IdOf(const Change& change) {
  return change.operation == Operation::kRemove ? change.old_id : change.new_id;
}

inline bool AddsOrRemoves(const Change& change) {
  return change.operation == Operation::kAdd || change.operation == Operation::kRemove;
}

inline constexpr std::string_view kSourceProperty = "Source";
inline constexpr std::string_view kVoxelsProperty = "SmoothGrid";

inline Property OldProperty(const Change& change) {
  return {change.property, change.old_value, change.enum_name};
}
inline Property NewProperty(const Change& change) {
  return {change.property, change.new_value, change.enum_name};
}

inline bool Holds(Value value, Type type) { return value && value.type() == type; }
inline std::string_view BytesOrEmpty(Value value) { return value ? value.bytes() : ""; }

bool IsScript(std::string_view class_name);
bool IsRemote(std::string_view class_name);
std::string_view SourceOf(const View& view, InstanceId script);  // As saved, or empty.

// Whether it sets one CFrame to another: any, the place of a part, or the pivot of a model.
bool SetsFrame(const Change& change);
bool SetsPlacement(const Diff& diff, const Change& change);
bool SetsPivot(const Change& change);

// Whether a reference leads from a weld or a motor to one of its two parts.
inline bool IsJointEnd(const Reference& reference) {
  return reference.name == "Part0" || reference.name == "Part1";
}

// Visits an added or removed instance, and the descendants that come or go with it.
void ForEachAddedOrRemoved(const Diff& diff, const Change& change,
                           absl::FunctionRef<void(InstanceId)> visit);
// The scripts among those, each with its source.
std::vector<std::pair<InstanceId, std::string_view>> ScriptsOf(const Diff& diff,
                                                               const Change& change);

// The lowest instance that is or holds both, or kNoInstance.
InstanceId CommonAncestor(const Tree& tree, InstanceId a, InstanceId b);

struct TagChanges {
  std::vector<std::string> added, removed;
  friend bool operator==(const TagChanges&, const TagChanges&) = default;
};
// Nothing if the change is not to the tags.
std::optional<TagChanges> TagChangesOf(const Change& change);

// Answers that take a pass over a value. It remembers those about long strings, since thousands of
// instances can share one mesh.
class ValueInspector {
 public:
  static constexpr size_t kLongStringSize = 256;

  // Whether it sets text that is compared line by line. An absent side is then empty.
  bool ChangesLines(const Change& change);
  bool ChangesOnlyLineEndings(const Change& change);

  // Equal for equal values of one view.
  size_t Hash(const View& view, Value value);

 private:
  struct StringFacts {
    size_t hash;
    bool is_data, has_line_feed, has_carriage_return;
  };

  StringFacts Inspect(std::string_view bytes);

  HashMap<std::pair<const void*, size_t>, StringFacts> long_strings_;
};

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_CAUSES_CHANGE_FACTS_H_
