#ifndef GOLDENDIFF_DIFF_CAUSES_CAUSES_H_
#define GOLDENDIFF_DIFF_CAUSES_CAUSES_H_

#include <vector>

#include "absl/status/statusor.h"
#include "base/execution.h"
#include "diff/causes/cause.h"
#include "diff/causes/source_edits.h"
#include "diff/script/diff.h"

// Explains a diff by what its author did. A wrong guess makes a report worse, but cannot hide a
// change: every operation is in exactly one cause.
//
//   GD_ASSIGN_OR_RETURN(const Explanation explanation, Explain(diff));
//   for (const Cause& cause : explanation.causes) Print(cause.kind(), cause.changes.size());
namespace gd::inline diff {

struct Explanation {
  std::vector<Cause> causes;  // What matters most comes first. They view the Diff.
  SourceEdits sources;
};

// Fails only if cancelled.
absl::StatusOr<Explanation> Explain(const Diff& diff, const Execution& execution = {});

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_CAUSES_CAUSES_H_
