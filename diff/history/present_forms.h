// Which instance of today's file each instance of an earlier revision has become.
//
// That is its partner in the diff. But if someone deleted `Workspace.Door` and built another, the
// diff may call that a removal and an addition. The new door still takes the old one's place, and
// restoring must not leave two.
#ifndef GOLDENDIFF_DIFF_HISTORY_PRESENT_FORMS_H_
#define GOLDENDIFF_DIFF_HISTORY_PRESENT_FORMS_H_

#include <vector>

#include "codec/model/value.h"
#include "diff/script/diff.h"

namespace gd::inline diff {

// By old id: the partner; or else an instance without a partner in the same parent, if the two
// share a name that no sibling of either has; or else kNoInstance.
std::vector<InstanceId> FindPresentForms(const Diff& diff);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_HISTORY_PRESENT_FORMS_H_
