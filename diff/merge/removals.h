#ifndef GOLDENDIFF_DIFF_MERGE_REMOVALS_H_
#define GOLDENDIFF_DIFF_MERGE_REMOVALS_H_

#include <vector>

#include "diff/merge/merge_state.h"

// Merges removals. If one side removes a car while the other paints its wheel, moves the wheel out,
// gives it a child or welds something to it, that is a conflict.
namespace gd::inline diff {

// Finds what ours removed though theirs used it. Returns, by base id, the instances that come back.
std::vector<bool> ReviewOursRemovals(MergeState& state);

// Applies theirs' removals. This comes after moves, when it is known what would go along with them.
void MergeTheirsRemovals(MergeState& state);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_MERGE_REMOVALS_H_
