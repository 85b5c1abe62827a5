#ifndef GOLDENDIFF_DIFF_SCRIPT_GOLDEN_ORDER_H_
#define GOLDENDIFF_DIFF_SCRIPT_GOLDEN_ORDER_H_

#include <optional>

#include "diff/match/matching.h"
#include "golden/view/view.h"

// A golden must always equal the model that it was written from, whatever the matcher would guess.
// That can be hard to guess: a golden from an earlier release may spell values differently, and
// under `only` hundreds of parts with one name may have no properties to tell them apart. But the
// Nth block is still the Nth instance that we would write today.
namespace gd::inline diff {

// Pairs the shown instances by their place in a golden. Gives nothing unless one of the views is of
// a golden, and each pair has the same name, class and parent.
std::optional<Matching> MatchInGoldenOrder(const View& old_view, const View& new_view);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_SCRIPT_GOLDEN_ORDER_H_
