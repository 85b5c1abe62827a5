#ifndef GOLDENDIFF_DIFF_MERGE_EQUAL_ADDITIONS_H_
#define GOLDENDIFF_DIFF_MERGE_EQUAL_ADDITIONS_H_

#include <array>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "base/hash_table.h"
#include "diff/merge/merge_state.h"
#include "golden/view/comparer.h"

// Finds what both sides added alike, so that it appears once. Two copies of one tree from the
// toolbox count as equal even if a save has moved one of them by 0.00003 studs.
namespace gd::inline diff {

class EqualAdditions {
 public:
  explicit EqualAdditions(const MergeState& state);

  // The child of `parent` that ours added, that equals theirs' addition with all that is below it,
  // and that theirs has no partner for yet. It is kNoInstance if there is none. Ask in the order of
  // theirs' ids, and pair each answer before the next question.
  InstanceId Find(InstanceId parent, InstanceId theirs_id);

 private:
  // Of an addition and what was added below it.
  struct Summary {
    uint64_t exact = 0;  // A hash of everything.
    uint64_t shape = 0;  // A hash of the names and classes, which rounding leaves alone.
    // The sum of the parts' positions along one line, and how far rounding may move that.
    double place = 0, slack = 0;
  };
  using Summaries = HashMap<InstanceId, Summary>;
  using ParentAndHash = std::pair<InstanceId, uint64_t>;

  Summaries Summarize(const Branch& branch) const;
  std::vector<InstanceId> SortedAddedChildren(Version side, InstanceId id) const;
  bool IsFree(InstanceId ours_id) const;
  bool DifferLittle(InstanceId ours_id, InstanceId theirs_id);
  bool PairSubtreesIfClose(InstanceId ours_root, InstanceId theirs_root);

  const MergeState& state_;
  std::array<Summaries, 2> summaries_;  // Ours, then theirs.
  std::multimap<ParentAndHash, InstanceId> by_content_;
  std::multimap<std::pair<ParentAndHash, double>, InstanceId> by_shape_and_place_;
  HashMap<InstanceId, InstanceId> promised_;  // From theirs' id, for the inside of a close pair.
  PropertyComparer comparer_;
};

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_MERGE_EQUAL_ADDITIONS_H_
