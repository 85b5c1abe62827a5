#ifndef GOLDENDIFF_DIFF_MERGE_SCRIPT_MERGER_H_
#define GOLDENDIFF_DIFF_MERGE_SCRIPT_MERGER_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "base/execution.h"
#include "diff/merge/merge_state.h"

// Merges a script that both sides edited, by line as git does. Each place where the edits overlap
// or touch is one conflict, so the user can take ours at line 10 and theirs at line 90.
namespace gd::inline diff {

inline constexpr std::string_view kSourceProperty = "Source";

// Returns the merged source.
absl::StatusOr<std::string> MergeScript(MergeState& state, const Versions& ids,
                                        const Execution& execution);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_MERGE_SCRIPT_MERGER_H_
