#ifndef GOLDENDIFF_DIFF_MERGE_LOST_TWICE_H_
#define GOLDENDIFF_DIFF_MERGE_LOST_TWICE_H_

#include <array>

#include "absl/status/status.h"
#include "diff/merge/branch.h"

// Without ids, an instance that was renamed and put into a new group reads as a removal and an
// addition. If the other side really removed it, the two seem to agree, and the instance survives.
namespace gd::inline diff {

// Pairs what both diffs call removed with an addition that could be it, so that the sides conflict.
absl::Status PairWhatBothSidesLost(std::array<Diff, 2>& diffs, const Execution& execution);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_MERGE_LOST_TWICE_H_
