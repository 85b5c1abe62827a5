#ifndef GOLDENDIFF_DIFF_MERGE_DUPLICATES_H_
#define GOLDENDIFF_DIFF_MERGE_DUPLICATES_H_

#include <string>
#include <vector>

#include "diff/merge/merge_state.h"

// Finds siblings that each side has alone, and that do not work side by side. If ours renames a
// module to `Config` and theirs adds another `Config`, then `require` finds only one of them. If
// each gives a frame a layout, only one of those acts.
namespace gd::inline diff {

// Reports those as conflicts, and undoes the loser's change. Parts and models may repeat a name,
// with a warning. This comes after names, parents and removals are merged.
void SettleDuplicates(MergeState& state, std::vector<std::string>& warnings);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_MERGE_DUPLICATES_H_
