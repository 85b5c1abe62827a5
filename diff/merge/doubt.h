#ifndef GOLDENDIFF_DIFF_MERGE_DOUBT_H_
#define GOLDENDIFF_DIFF_MERGE_DOUBT_H_

#include "diff/merge/merge_state.h"

// Keeps a change from landing on the wrong instance. Say that a file without ids has two identical
// cones, of which ours removes one and theirs paints one. Nothing says whether that is the same
// cone, so the matcher reports a doubt, and this turns it into a conflict.
namespace gd::inline diff {

// Reports the doubts that matter, and marks their instances in `state.frozen`.
void FreezeDoubtfulMatches(MergeState& state);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_MERGE_DOUBT_H_
