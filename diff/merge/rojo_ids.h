#ifndef GOLDENDIFF_DIFF_MERGE_ROJO_IDS_H_
#define GOLDENDIFF_DIFF_MERGE_ROJO_IDS_H_

#include "diff/merge/merge_state.h"

// Rojo repeats each reference in two attributes, and believes them over the property. If theirs
// renewed every `Rojo_Id` while ours added a weld, the weld's `Rojo_Target_Part0` names an id that
// the merged part no longer has. This makes every such attribute name its target's id again.
namespace gd::inline diff {

// This comes after properties and removals are merged.
void RelinkRojoTargets(MergeState& state);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_MERGE_ROJO_IDS_H_
