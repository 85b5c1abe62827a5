#ifndef GOLDENDIFF_DIFF_MERGE_PRIMARY_PARTS_H_
#define GOLDENDIFF_DIFF_MERGE_PRIMARY_PARTS_H_

#include "diff/merge/merge_state.h"

// A model's `PrimaryPart` must be inside it, or Studio clears it. So if one side makes a part the
// primary one, and the other moves that part out of the model, the two conflict.
namespace gd::inline diff {

// This comes after properties, parents and removals are merged.
void KeepPrimaryPartsInside(MergeState& state);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_MERGE_PRIMARY_PARTS_H_
