#ifndef GOLDENDIFF_DIFF_MERGE_CONFLICT_GROUPS_H_
#define GOLDENDIFF_DIFF_MERGE_CONFLICT_GROUPS_H_

#include <vector>

#include "diff/merge/conflict_log.h"

// If both sides painted forty parts, each in its own colour, they disagree once and not forty
// times. This finds such causes, so that a report can name them and one answer can settle them.
namespace gd::inline diff {

// Fills in each conflict's `group` and `cause`, and puts those of one group next to each other.
void GroupConflicts(std::vector<LoggedConflict>& entries);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_MERGE_CONFLICT_GROUPS_H_
