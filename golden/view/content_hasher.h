#ifndef GOLDENDIFF_GOLDEN_VIEW_CONTENT_HASHER_H_
#define GOLDENDIFF_GOLDEN_VIEW_CONTENT_HASHER_H_

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "base/execution.h"
#include "golden/view/plan.h"
#include "golden/view/view.h"

namespace gd {

// As View's functions of the same names give them.
struct ContentHashes {
  std::vector<Hash128> content;
  std::vector<uint64_t> stable, unplaced, noise;
  std::vector<Reference> references;
  uint64_t unchecked_count = 0;
};

// An instance's hash is the sum of its properties' hashes, so the work goes column by column, and
// a value that repeats is hashed once. The names of references go to the plan's arena.
absl::StatusOr<ContentHashes> HashContent(ViewPlan& plan, const Execution& execution);

}  // namespace gd

#endif  // GOLDENDIFF_GOLDEN_VIEW_CONTENT_HASHER_H_
