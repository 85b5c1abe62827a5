#ifndef GOLDENDIFF_GOLDEN_VIEW_CONTENT_HASHER_H_
#define GOLDENDIFF_GOLDEN_VIEW_CONTENT_HASHER_H_

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "base/execution.h"
#include "golden/view/plan.h"
#include "golden/view/view.h"

// Hashes the content of every instance of a view.
//
// An instance's hash is the sum of its properties' hashes. So the work can go column by column,
// and if a thousand parts in a row have `Anchored` set, that value is hashed and added once.
namespace gd::inline golden {

// View's functions of the same names explain these.
struct ContentHashes {
  std::vector<Hash128> content;
  std::vector<uint64_t> stable, unplaced, noise;
  std::vector<Reference> references;
  uint64_t unchecked_count = 0;
};

// The names of references go to the plan's arena. `similar` is the view that holds the tables'
// `similar_table`, if they have any, and `similar_blobs` are its blobs.
absl::StatusOr<ContentHashes> HashContent(ViewPlan& plan, const View* similar,
                                          const BlobHashes* similar_blobs,
                                          const Execution& execution);

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_VIEW_CONTENT_HASHER_H_
