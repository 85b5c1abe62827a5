#ifndef GOLDENDIFF_DIFF_MATCH_MATCHER_H_
#define GOLDENDIFF_DIFF_MATCH_MATCHER_H_

#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "base/execution.h"
#include "diff/match/matching.h"
#include "diff/match/side.h"

// Decides which old instance became which new one, by the strongest evidence that the files hold:
// an id, then a unique path, then content, place in the world and order in the file.
//
//   const Side old_side(old_view), new_side(new_view);
//   GD_ASSIGN_OR_RETURN(Matching matching, Match(old_side, new_side));
namespace gd::inline diff {

// The name of the first pass.
inline constexpr std::string_view kIdPass = "ids";

struct MatchOptions {
  double tolerance = 0;  // Floats no further apart than this are equal.
  std::vector<std::string_view> skipped_passes;
  Execution execution;
};

// Fails only if cancelled.
absl::StatusOr<Matching> Match(const Side& old_side, const Side& new_side,
                               const MatchOptions& options = {});

// In the order in which they run.
std::vector<std::string_view> MatchPassNames();

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_MATCH_MATCHER_H_
