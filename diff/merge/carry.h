#ifndef GOLDENDIFF_DIFF_MERGE_CARRY_H_
#define GOLDENDIFF_DIFF_MERGE_CARRY_H_

#include <array>

#include "absl/status/status.h"
#include "base/execution.h"
#include "diff/merge/branch.h"
#include "diff/merge/conflict_log.h"
#include "diff/merge/disputes.h"
#include "diff/merge/minor_changes.h"

// Makes a dragged, turned or scaled model take along what the other side did inside it.
//
// Say that ours dragged a house, and theirs gave it a door. We drag the house in the base and in
// theirs as well, door and all. The drag is then no change any more, and the door is an ordinary
// addition that stands in the right place.
namespace gd::inline diff {

// Replaces the branches, ours and theirs, with those of the moved files. No id changes.
absl::Status CarryAlongDrags(std::array<Branch, 2>& branches, const MinorChanges& minor,
                             const Disputes& disputes, ConflictLog& log,
                             const Execution& execution);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_MERGE_CARRY_H_
