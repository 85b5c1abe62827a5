#ifndef GOLDENDIFF_DIFF_REPORT_CHANGE_FACTS_H_
#define GOLDENDIFF_DIFF_REPORT_CHANGE_FACTS_H_

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/hash_table.h"
#include "codec/model/value.h"
#include "diff/script/diff.h"
#include "golden/view/view.h"

// What every format asks about a change.
namespace gd {

// The instance that a report names: the new one, unless it was removed.
inline const View& ViewOf(const Diff& diff, const Change& change) {
  return change.operation == Operation::kRemove ? *diff.old_view : *diff.new_view;
}
inline InstanceId IdOf(const Change& change) {
  return change.operation == Operation::kRemove ? change.old_id : change.new_id;
}

// A set with no instance is about the file itself, such as a chunk that we do not know.
inline bool IsAboutFile(const Change& change) { return IdOf(change) == kNoInstance; }
inline constexpr std::string_view kFileSubject = "(file)";

inline Property OldProperty(const Change& change) {
  return {change.property, change.old_value, change.enum_name};
}
inline Property NewProperty(const Change& change) {
  return {change.property, change.new_value, change.enum_name};
}

inline bool Holds(Value value, Type type) { return value && value.type() == type; }
inline std::string_view BytesOrEmpty(Value value) { return value ? value.bytes() : ""; }

bool IsScript(std::string_view class_name);

// The largest difference between the floats of the two values, if rounding can explain it.
std::optional<double> RoundingError(const Change& change);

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

}  // namespace gd

#endif  // GOLDENDIFF_DIFF_REPORT_CHANGE_FACTS_H_
