#ifndef GOLDENDIFF_DIFF_SCRIPT_SCRIPT_H_
#define GOLDENDIFF_DIFF_SCRIPT_SCRIPT_H_

#include "absl/status/status.h"
#include "diff/match/side.h"
#include "diff/script/diff.h"

namespace gd::inline diff {

// Fills in the changes that `diff.matching` implies, and counts the hidden ones. Soundness rests
// here alone: whatever the matching, the changes turn the old view into the new.
absl::Status WriteScript(const Side& old_side, const Side& new_side, const DiffOptions& options,
                         Diff& diff);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_SCRIPT_SCRIPT_H_
