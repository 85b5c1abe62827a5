#ifndef GOLDENDIFF_DIFF_MERGE_ADDITIONS_H_
#define GOLDENDIFF_DIFF_MERGE_ADDITIONS_H_

#include <string>
#include <vector>

#include "codec/model/value.h"
#include "diff/merge/merge_state.h"

namespace gd {

// Whether Studio keeps only one like it, as of a service. Two sides that added one added the same.
bool IsSingleton(const View& view, InstanceId id);

// Gives each instance that theirs added a place in the result: that of the same addition in ours,
// or else a new instance, as yet without properties. `restored`, by base id, marks instances that
// ours removed and that come back as theirs has them.
void PlaceAdditions(MergeState& state, const std::vector<bool>& restored,
                    std::vector<std::string>& warnings);

}  // namespace gd

#endif  // GOLDENDIFF_DIFF_MERGE_ADDITIONS_H_
