#ifndef GOLDENDIFF_DIFF_SEQUENCE_BIT_PARALLEL_H_
#define GOLDENDIFF_DIFF_SEQUENCE_BIT_PARALLEL_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "base/processor.h"
#include "diff/sequence/box.h"
#include "diff/sequence/lcs_strip.h"

namespace gd::inline diff {

// Fills the LCS table with 64 cells to a word, and only along the diagonals that a shortest path
// can use. It is best when edits are many.
//
// Hirschberg's method halves the box, and so fills the table twice in all. This one fills it once,
// in at most 64 strips, and keeps each strip's last row. The path is then followed back from one
// of those rows to the next.
class BitParallelSearch {
 public:
  static constexpr int32_t kMostTracedRows = 512;
  // Told how many rows are done, every millisecond or so. A failure ends the search.
  using Progress = absl::FunctionRef<absl::Status(int32_t row_count)>;

  // Every token is below `token_count`.
  explicit BitParallelSearch(size_t token_count, Vectors vectors = WidestVectors())
      : strip_(token_count, vectors) {}

  // About how many words it takes to solve a box, if its true distance is given.
  static int64_t WordCount(const Box& box, int64_t distance);

  // Cuts a box of more than kMostTracedRows along a shortest path, and returns the parts, the last
  // first. Any `likely_distance` gives an exact result.
  absl::StatusOr<std::vector<Part>> Cut(const Box& box, int64_t likely_distance, Progress progress);

  // A longest common subsequence of a box of at most kMostTracedRows, the last snake first.
  std::vector<Snake> Trace(const Box& box);

 private:
  // A row of the table, as a bit for each token of `b`: 1 if the table grows there.
  using Gains = std::vector<uint64_t>;

  absl::Status Fill(const Box& box, int32_t height, int64_t distance, Progress progress);
  std::vector<Part> FollowBack(const Box& box, int32_t height);

  LcsStrip strip_;
  std::vector<Gains> edges_;  // The row above each strip, and that below the last.
  int64_t unreported_word_count_ = 0;
};

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_SEQUENCE_BIT_PARALLEL_H_
