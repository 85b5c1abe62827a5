#ifndef GOLDENDIFF_DIFF_MERGE_JOINTS_H_
#define GOLDENDIFF_DIFF_MERGE_JOINTS_H_

#include "codec/model/document.h"

// A joint's offset says where its two parts stand relative to each other. If theirs welds a sign to
// a post while ours moves the post, the offset no longer fits, and the weld pulls the two together
// when the game starts.
namespace gd::inline diff {

class MergeState;

// Whether the instance is a WeldConstraint whose offset fits its parts. Studio measures such an
// offset anew whenever a part moves, so a change of it is no edit of the weld.
bool HasMeasuredOffset(const Document& document, InstanceId id);

// Finds the joints that fit their parts on each side, but not in the result. A WeldConstraint that
// both sides have is measured anew, and any other joint is a conflict.
// This comes after properties and removals are merged.
void FitJointsToParts(MergeState& state);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_MERGE_JOINTS_H_
