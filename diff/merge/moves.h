#ifndef GOLDENDIFF_DIFF_MERGE_MOVES_H_
#define GOLDENDIFF_DIFF_MERGE_MOVES_H_

#include <string>

#include "diff/merge/merge_state.h"

// Merges changes of parent. Two moves conflict if they take one instance to two places, or if
// together they put an instance inside itself, as when ours moves A into B and theirs B into A.
namespace gd::inline diff {

void MergeMoves(MergeState& state);

// "in Workspace.Car", or "at the top".
std::string WhereText(MergeState& state, Version version, InstanceId id);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_MERGE_MOVES_H_
