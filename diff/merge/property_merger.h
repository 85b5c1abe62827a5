#ifndef GOLDENDIFF_DIFF_MERGE_PROPERTY_MERGER_H_
#define GOLDENDIFF_DIFF_MERGE_PROPERTY_MERGER_H_

#include <array>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "base/arena.h"
#include "base/execution.h"
#include "diff/merge/merge_state.h"
#include "diff/merge/property_groups.h"
#include "diff/merge/saved_properties.h"
#include "golden/view/churn.h"
#include "golden/view/comparer.h"

// Merges the name, the class and the properties of an instance that both sides have. If ours
// paints a part and theirs anchors it, the result has both. If both paint it, they conflict.
namespace gd::inline diff {

class PropertyMerger {
 public:
  PropertyMerger(MergeState& state, const Execution& execution);

  SavedProperties& saved() { return saved_; }

  absl::Status Merge(const Versions& ids);

 private:
  // One group of properties that both sides edited.
  struct Contest {
    std::string_view group;
    const GroupChange &ours, &theirs;
    const std::vector<PropertyDifference>& between;  // From ours' values to theirs'.
  };

  GroupChanges ChangesOf(Version side, const Versions& ids, const PropertyGrouping& grouping);
  bool IsNewOnBothSidesAndDiffers(Version side, const Change& change);
  std::vector<PropertyDifference> DifferencesBetween(const Versions& ids);
  GroupChanges OursAgainstTheirs(const Versions& ids, const PropertyGrouping& grouping);
  void AddDisputes(const Versions& ids, const GroupChanges& between, GroupChanges& changes) const;
  bool NeedsLeftOutTarget(const GroupChange& theirs) const;
  // These return whether theirs' values are to be taken.
  absl::StatusOr<bool> Settle(const Versions& ids, const Contest& contest);
  bool AskWhoWins(const Versions& ids, const Contest& contest);
  void MergeTags(const Versions& ids);
  void FollowSources(const Versions& ids, const ClassSchema& schema, const GroupChanges& between,
                     std::vector<std::string_view>& taken);

  MergeState* state_;
  const Execution* execution_;
  SavedProperties saved_;
  PropertyComparer comparer_;         // Of ours against theirs.
  std::array<ChurnFinder, 2> churn_;  // Of ours, then theirs, against the base.
  Arena scratch_;
};

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_MERGE_PROPERTY_MERGER_H_
