#ifndef GOLDENDIFF_DIFF_MERGE_DOUBT_H_
#define GOLDENDIFF_DIFF_MERGE_DOUBT_H_

#include "diff/merge/merge_state.h"

namespace gd {

// Where one side's matching had to choose among siblings, and the other side changed one of them,
// nothing says which instance that change belongs to. Reports those as conflicts and freezes them.
void FreezeDoubtfulMatches(MergeState& state);

}  // namespace gd

#endif  // GOLDENDIFF_DIFF_MERGE_DOUBT_H_
