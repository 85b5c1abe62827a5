#include "diff/sequence/bit_parallel.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <numeric>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "base/status.h"
#include "diff/sequence/box.h"
#include "diff/sequence/myers.h"

namespace gd::inline diff {
namespace {

// The top bit of a word catches the carry. Four words stay in registers, and their rows' tokens
// can be numbered in a byte.
constexpr int32_t kWordRows = 63;
constexpr int32_t kStripWords = 4;
constexpr int32_t kStripRows = kWordRows * kStripWords;
constexpr uint64_t kAllRows = ~uint64_t{0} >> 1;
constexpr int32_t kStripsPerReport = 16;

using Strip = std::array<uint64_t, kStripWords>;

}  // namespace

int64_t BitParallelSearch::WordCount(const Box& box, int64_t distance) {
  const int64_t width = std::max<int64_t>(distance, std::abs(box.n() - box.m())) + kStripRows;
  return int64_t{box.n() / kStripRows + 2} * kStripWords * std::min<int64_t>(width, box.m());
}

// Fills the table strip by strip, from the top if kStep is 1 and from the bottom if it is -1. Cells
// that no path of `distance` edits can reach count as mismatches, which leaves their gains alone.
template <ptrdiff_t kStep>
absl::Status BitParallelSearch::Sweep(const Box& box, int32_t row_count, int64_t distance,
                                      std::vector<uint8_t>& gains) {
  const Token* const a = kStep > 0 ? &box.a.front() : &box.a.back();
  const Token* const b = kStep > 0 ? &box.b.front() : &box.b.back();
  const int64_t delta = box.n() - box.m();
  const int64_t most_removed = (distance + delta) / 2, most_added = (distance - delta) / 2;
  gains.assign(box.b.size(), 0);
  uint8_t* const gain = gains.data();
  uint8_t* const mask_of_token = mask_of_token_.data();
  std::array<Strip, kStripRows + 1> masks;  // The rows that hold each token. The first has none.
  masks[0] = {};
  for (int32_t top = 0; top < row_count; top += kStripRows) {
    if (top / kStripRows % kStripsPerReport == 0) {
      GD_RETURN_IF_ERROR(execution_.Report("comparing lines", top, row_count));
    }
    const int32_t height = std::min(kStripRows, row_count - top);
    for (int32_t row = 0; row < height; ++row) {
      uint8_t& mask = mask_of_token[a[kStep * (top + row)]];
      if (mask == 0) {
        mask = static_cast<uint8_t>(row + 1);
        masks[mask] = {};
      }
      masks[mask][row / kWordRows] |= uint64_t{1} << (row % kWordRows);
    }
    Strip flat;  // The rows at which the table does not grow, in the current column.
    flat.fill(kAllRows);
    const int64_t end = std::min<int64_t>(box.m(), top + height + most_added);
    for (int64_t y = std::max<int64_t>(0, top - most_removed); y < end; ++y) {
      const Strip& mask = masks[mask_of_token[b[kStep * y]]];
      uint64_t carry = gain[y];
#pragma GCC unroll 4
      for (int32_t word = 0; word < kStripWords; ++word) {
        const uint64_t matched = flat[word] & mask[word];
        const uint64_t sum = flat[word] + matched + carry;
        carry = sum >> kWordRows;
        flat[word] = (sum & kAllRows) | (flat[word] - matched);
      }
      gain[y] = static_cast<uint8_t>(carry);
    }
    for (int32_t row = 0; row < height; ++row) mask_of_token[a[kStep * (top + row)]] = 0;
  }
  return absl::OkStatus();
}

absl::StatusOr<Split> BitParallelSearch::Find(const Box& box, int64_t likely_distance) {
  mask_of_token_.resize(token_count_);
  const int32_t n = box.n(), m = box.m(), x = n / 2;
  for (int64_t limit = std::max<int64_t>({likely_distance, std::abs(n - m), 1});;) {
    GD_RETURN_IF_ERROR(Sweep<1>(box, x, limit, forward_gains_));
    GD_RETURN_IF_ERROR(Sweep<-1>(box, n - x, limit, backward_gains_));
    int32_t before = 0, after = std::accumulate(backward_gains_.begin(), backward_gains_.end(), 0);
    int32_t best_y = 0, best_before = before, best_after = after;
    for (int32_t y = 1; y <= m; ++y) {
      before += forward_gains_[y - 1];
      after -= backward_gains_[m - y];
      if (before + after > best_before + best_after) {
        best_y = y;
        best_before = before;
        best_after = after;
      }
    }
    const Split split{x, best_y, x + best_y - 2 * best_before,
                      (n - x) + (m - best_y) - 2 * best_after};
    // Every path of `limit` edits or fewer was weighed, so one that short is the shortest.
    const int64_t distance = split.distance_before + split.distance_after;
    if (distance <= limit) return split;
    limit = distance <= 8 * limit ? distance : 4 * limit;
  }
}

}  // namespace gd::inline diff
