#ifndef GOLDENDIFF_DIFF_SEQUENCE_BIT_PARALLEL_H_
#define GOLDENDIFF_DIFF_SEQUENCE_BIT_PARALLEL_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "base/execution.h"
#include "diff/sequence/box.h"

namespace gd::inline diff {

// Hirschberg's split of the LCS table, with 63 cells to a word (Crochemore et al., Hyyrö), and only
// along the diagonals that a shortest path can use. It is best when edits are many.
class BitParallelSearch {
 public:
  // Every token is below `token_count`.
  BitParallelSearch(size_t token_count, const Execution& execution)
      : token_count_(token_count), execution_(execution) {}

  // How many words Find() updates if it is given the true distance.
  static int64_t WordCount(const Box& box, int64_t distance);

  // Halves `a`, which has two tokens or more. Any `likely_distance` gives an exact result.
  absl::StatusOr<Split> Find(const Box& box, int64_t likely_distance);

 private:
  template <ptrdiff_t kStep>
  absl::Status Sweep(const Box& box, int32_t row_count, int64_t distance,
                     std::vector<uint8_t>& gains);

  size_t token_count_;
  const Execution& execution_;
  std::vector<uint8_t> mask_of_token_;  // All zero between strips.
  // gains[y] is 1 if b[y] makes the common subsequence with half of `a` longer.
  std::vector<uint8_t> forward_gains_, backward_gains_;
};

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_SEQUENCE_BIT_PARALLEL_H_
