#include "diff/causes/causes.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>

#include "absl/status/statusor.h"
#include "base/execution.h"
#include "base/status.h"
#include "diff/causes/cause.h"
#include "diff/causes/cause_search.h"
#include "diff/causes/finders.h"
#include "diff/causes/source_edits.h"
#include "diff/script/diff.h"

namespace gd::inline diff {
namespace {

// Each finder sees only the changes that those before it left.
constexpr std::array kFinders = {
    FindWholeFile,
    FindEditedAnimations,
    FindRegroupings,
    FindRenamePatterns,
    FindLineEndingChanges,
    FindReindentations,
    FindMovedCode,
    FindRepeatedEdits,
    FindScalings,  // Scaling a rig changes its joints too, so this precedes poses.
    FindPosedRigs,
    FindDrags,
    FindDrift,  // After motions, which take the drift that they caused.
    FindChurn,
    FindUnionDataStores,
    FindOneSidedProperties,
    FindAlikeEdits,
};

}  // namespace

absl::StatusOr<Explanation> Explain(const Diff& diff, const Execution& execution) {
  Explanation explanation;
  if (diff.equal()) return explanation;
  GD_ASSIGN_OR_RETURN(explanation.sources, SourceEdits::Of(diff, execution));
  CauseSearch search(diff, explanation.sources, execution);
  for (size_t i = 0; i < kFinders.size(); ++i) {
    GD_RETURN_IF_ERROR(execution.Report("reporting", i, kFinders.size()));
    kFinders[i](search);
  }
  explanation.causes = search.Finish();
  std::ranges::sort(explanation.causes, {}, [](const Cause& cause) {
    return std::pair(std::max(cause.topic, CauseTopic::kMoved), cause.changes.front());
  });
  return explanation;
}

}  // namespace gd::inline diff
