#ifndef GOLDENDIFF_DIFF_SEQUENCE_LINE_MERGE_H_
#define GOLDENDIFF_DIFF_SEQUENCE_LINE_MERGE_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "base/execution.h"

namespace gd::inline diff {

enum class ConflictWinner : uint8_t { kOurs, kTheirs };

// Lines that the two sides changed in different ways. The texts view the inputs.
struct LineConflict {
  uint32_t line;  // From 1, in the merged text.
  std::string_view base, ours, theirs;
};

struct MergedLines {
  std::string text;  // Every clean edit, and the chosen lines at each conflict.
  std::vector<LineConflict> conflicts;
};

// Merges by line. As in git, edits conflict if they overlap or touch, and the same edit on both
// sides appears once. Lines compare without their CR, so a side that only changed line endings
// conflicts with nothing; the result then has that side's line endings.
absl::StatusOr<MergedLines> MergeLines(std::string_view base, std::string_view ours,
                                       std::string_view theirs,
                                       ConflictWinner winner = ConflictWinner::kOurs,
                                       const Execution& execution = {});

// kBoth puts ours' lines before theirs'. kMarkers also puts git's conflict markers around them.
enum class LineChoice : uint8_t { kOurs, kTheirs, kBoth, kMarkers };

// The same, but asks what to do at each conflict, from the first to the last.
absl::StatusOr<MergedLines> MergeLines(std::string_view base, std::string_view ours,
                                       std::string_view theirs,
                                       absl::FunctionRef<LineChoice(const LineConflict&)> choose,
                                       const Execution& execution = {});

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_SEQUENCE_LINE_MERGE_H_
