#ifndef GOLDENDIFF_DIFF_MERGE_ADDITIONS_H_
#define GOLDENDIFF_DIFF_MERGE_ADDITIONS_H_

#include <vector>

#include "codec/model/value.h"
#include "diff/merge/merge_state.h"

// Gives each instance that theirs added a place in the result. If ours added it too, the two become
// one: when both sides add a `Remotes` folder, the result has one, with the children of both.
namespace gd::inline diff {

// Whether Studio makes the instance itself, and keeps only one like it, as of a service.
bool IsStudiosOwn(const View& view, InstanceId id);

// Whether the instance is only there to hold others, so that two of one name can share children.
bool IsPlainContainer(const View& view, InstanceId id);

// A new instance has no properties yet. `restored`, by base id, marks the instances that ours
// removed and that come back as theirs has them.
void PlaceAdditions(MergeState& state, const std::vector<bool>& restored);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_MERGE_ADDITIONS_H_
