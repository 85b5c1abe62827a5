#ifndef GOLDENDIFF_DIFF_MERGE_UNKNOWN_DEFAULTS_H_
#define GOLDENDIFF_DIFF_MERGE_UNKNOWN_DEFAULTS_H_

#include "diff/merge/merge_state.h"

// A binary file gives each property to every instance of a class. Say that theirs comes from a
// newer Studio, and has a property that our schema lacks. A part that ours added never had it, and
// needs the default, which we can only learn from what that Studio gave the parts of the base.
namespace gd::inline diff {

// Fills in such values, for a binary result. It is a conflict if the files show no default.
void FillUnknownDefaults(MergeState& state);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_MERGE_UNKNOWN_DEFAULTS_H_
