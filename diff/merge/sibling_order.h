#ifndef GOLDENDIFF_DIFF_MERGE_SIBLING_ORDER_H_
#define GOLDENDIFF_DIFF_MERGE_SIBLING_ORDER_H_

#include "diff/merge/merge_state.h"

// Merges the order of each instance's children. Order decides what a GUI shows where `LayoutOrder`
// or `ZIndex` tie, so if theirs swapped two buttons, the result has them swapped.
//
// If both sides reordered the same children differently, ours' order stays. That is a conflict only
// where a GUI would show the difference.
namespace gd::inline diff {

// This comes after every instance has its final parent.
void MergeSiblingOrder(MergeState& state);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_MERGE_SIBLING_ORDER_H_
