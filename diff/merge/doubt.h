#ifndef GOLDENDIFF_DIFF_MERGE_DOUBT_H_
#define GOLDENDIFF_DIFF_MERGE_DOUBT_H_

#include <vector>

#include "diff/merge/branch.h"
#include "diff/merge/merge_state.h"

namespace gd {

// Sets of base instances whose fates on the branch could as well be one another's. An instance
// alone in its set may have been replaced, not edited.
std::vector<std::vector<InstanceId>> RivalSets(const Branch& branch);

// Where both sides changed such a set, nothing says which instance a change belongs to. Reports
// those as conflicts and freezes them.
void FreezeDoubtfulMatches(MergeState& state);

}  // namespace gd

#endif  // GOLDENDIFF_DIFF_MERGE_DOUBT_H_
