#ifndef GOLDENDIFF_TESTING_ORACLES_MERGE_TRIAL_H_
#define GOLDENDIFF_TESTING_ORACLES_MERGE_TRIAL_H_

#include <cstdint>
#include <memory>

#include "absl/status/statusor.h"
#include "codec/model/document.h"
#include "golden/generate/edits.h"

namespace gd::inline harness {

// Two branches with independent edits, and the model that has both sets of them. That is built
// from what was planted, with no diff.
struct MergeTrial {
  Planting ours, theirs;
  std::shared_ptr<const Document> expected;
};

absl::StatusOr<MergeTrial> MakeMergeTrial(const std::shared_ptr<const Document>& base,
                                          PlantOptions options);

}  // namespace gd::inline harness

#endif  // GOLDENDIFF_TESTING_ORACLES_MERGE_TRIAL_H_
