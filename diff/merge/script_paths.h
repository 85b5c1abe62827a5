#ifndef GOLDENDIFF_DIFF_MERGE_SCRIPT_PATHS_H_
#define GOLDENDIFF_DIFF_MERGE_SCRIPT_PATHS_H_

#include "absl/status/status.h"
#include "diff/merge/branch.h"

// Other code finds a script by its path. So if a side has both `Shop` and `ShopBackup`, and no id
// says which of them is the old `Shop`, the other side's edits belong in the one that kept the
// name.
namespace gd::inline diff {

// Gives each script whose match is in doubt the unpaired script that stands at its path.
absl::Status PairScriptsByPath(Diff& diff, const Execution& execution);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_MERGE_SCRIPT_PATHS_H_
