#ifndef GOLDENDIFF_DIFF_MERGE_STRUCTURE_H_
#define GOLDENDIFF_DIFF_MERGE_STRUCTURE_H_

#include <vector>

#include "diff/merge/merge_state.h"

// Merging removals and moves.
namespace gd {

// Finds what ours removed though theirs used it. Returns, by base id, the instances that come back.
std::vector<bool> ReviewOursRemovals(MergeState& state);

// Applies theirs' moves, and places what theirs moved or added after the sibling it follows there.
void MergeMoves(MergeState& state);

// Applies theirs' removals. This comes last, when it is known what would go along with them.
void MergeTheirsRemovals(MergeState& state);

}  // namespace gd

#endif  // GOLDENDIFF_DIFF_MERGE_STRUCTURE_H_
