#ifndef GOLDENDIFF_DIFF_SCRIPT_SCAFFOLDS_H_
#define GOLDENDIFF_DIFF_SCRIPT_SCAFFOLDS_H_

#include "diff/match/matching.h"
#include "golden/view/view.h"

// Under `only`, a view shows the ancestors of what is selected, and hides the rest. Say that only
// scripts are selected, and `Workspace.Car` gets its first. The new view shows the car and the old
// one hides it, so the matcher finds no partner for it. But it was the script that was added.
namespace gd::inline diff {

// Pairs each such ancestor with the hidden instance that has its path and class in the other file.
void PairScaffolds(const View& old_view, const View& new_view, Matching& matching);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_SCRIPT_SCAFFOLDS_H_
