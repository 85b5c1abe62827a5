#ifndef GOLDENDIFF_DIFF_MATCH_MATCHER_H_
#define GOLDENDIFF_DIFF_MATCH_MATCHER_H_

#include "absl/status/statusor.h"
#include "base/execution.h"
#include "diff/match/matching.h"
#include "diff/match/side.h"

namespace gd {

// Decides which old instance became which new one. Fails only if cancelled.
absl::StatusOr<Matching> Match(const Side& old_side, const Side& new_side,
                               const Execution& execution);

}  // namespace gd

#endif  // GOLDENDIFF_DIFF_MATCH_MATCHER_H_
