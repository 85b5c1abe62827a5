#ifndef GOLDENDIFF_DIFF_MERGE_PROPERTY_MERGER_H_
#define GOLDENDIFF_DIFF_MERGE_PROPERTY_MERGER_H_

#include <map>
#include <set>
#include <span>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "base/execution.h"
#include "diff/merge/merge_state.h"
#include "diff/merge/saved_properties.h"
#include "golden/view/comparer.h"

namespace gd {

// Merges the name, class and properties of instances that both sides have.
class PropertyMerger {
 public:
  PropertyMerger(MergeState& state, const Execution& execution);

  SavedProperties& saved() { return saved_; }

  absl::Status Merge(const Versions& ids);

 private:
  // The properties that a side changed, by the leader of their group.
  using Edits = std::map<std::string_view, std::vector<PropertyDifference>>;

  Edits EditsOf(const Branch& branch, const Versions& ids, const ClassSchema& schema);
  std::vector<PropertyDifference> OursAgainstTheirs(const Versions& ids);
  Edits Grouped(std::span<const PropertyDifference> differences, const ClassSchema& schema);
  void MergeTags(const Versions& ids);
  absl::Status MergeSource(const Versions& ids);
  bool TheirsWins(const Versions& ids, const PropertyDifference& between_sides,
                  std::span<const PropertyDifference> ours);
  void Take(const Versions& ids, std::span<const PropertyDifference> differences,
            const ClassSchema& schema, std::vector<std::string_view>& names);

  MergeState* state_;
  const Execution* execution_;
  SavedProperties saved_;
  PropertyComparer comparer_;  // Of ours against theirs.
  Arena scratch_;
};

}  // namespace gd

#endif  // GOLDENDIFF_DIFF_MERGE_PROPERTY_MERGER_H_
