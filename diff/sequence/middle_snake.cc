#include "diff/sequence/middle_snake.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "diff/sequence/box.h"
#include "diff/sequence/myers.h"

namespace gd::inline diff {
namespace {

// Comparing along a snake is predictable, so it costs a fraction of visiting a diagonal.
constexpr int64_t kSnakeTokensPerStep = 4;

// Returns the middle of `furthest`, which then holds the diagonals -d - 1 to d + 1.
int32_t* Reach(std::vector<int32_t>& furthest, int32_t d) {
  if (const size_t needed = 2 * static_cast<size_t>(d) + 4; furthest.size() < needed) {
    std::vector<int32_t> wider(2 * needed);
    std::ranges::copy(furthest, wider.data() + (needed - furthest.size() / 2));
    furthest.swap(wider);
  }
  return furthest.data() + furthest.size() / 2;
}

// The diagonals that d edits can reach inside the box. Their parity is that of d.
struct Diagonals {
  int32_t low, high;

  Diagonals(int32_t d, int32_t n, int32_t m)
      : low(d <= m ? -d : -m + ((d - m) & 1)), high(d <= n ? d : n - ((d - n) & 1)) {}
};

// Extends every path by one edit and its snake. With kStep == -1 the sequences are read from their
// ends, so that both directions count from their own corner. Returns the steps taken.
template <ptrdiff_t kStep>
int64_t Advance(const Box& box, int32_t d, int32_t* furthest) {
  const int32_t n = box.n(), m = box.m();
  const Token* const a = kStep > 0 ? &box.a.front() : &box.a.back();
  const Token* const b = kStep > 0 ? &box.b.front() : &box.b.back();
  const Diagonals before(d - 1, n, m), now(d, n, m);
  furthest[before.low - 2] = furthest[before.high + 2] = -1;
  int64_t snake_token_count = 0;
  for (int32_t k = now.low; k <= now.high; k += 2) {
    const int32_t edge = std::min(n, m + k);
    const int32_t start = std::min(std::max(furthest[k - 1] + 1, furthest[k + 1]), edge);
    int32_t x = start;
    while (x < edge && a[kStep * x] == b[kStep * (x - k)]) ++x;
    snake_token_count += x - start;
    furthest[k] = x;
  }
  return (now.high - now.low) / 2 + 1 + snake_token_count / kSnakeTokensPerStep;
}

}  // namespace

std::optional<Split> MiddleSnakeSearch::Find(const Box& box, KeepGoing keep_going) {
  const int32_t n = box.n(), m = box.m(), delta = n - m;
  Reach(forward_, 0)[0] = Reach(backward_, 0)[0] = 0;
  int64_t step_count = 0;
  for (int32_t d = 1;; ++d) {
    int32_t* const forward = Reach(forward_, d);
    int32_t* const backward = Reach(backward_, d);
    step_count += Advance<1>(box, d, forward);
    // The distance has the parity of delta. If that is odd, the backward paths stay one behind.
    const int32_t backward_d = d - (delta & 1);
    if (backward_d == d) step_count += Advance<-1>(box, d, backward);
    const Diagonals ahead(d, n, m), behind(backward_d, n, m);
    const int32_t low = std::max(ahead.low, delta - behind.high);
    for (int32_t k = std::min(ahead.high, delta - behind.low); k >= low; k -= 2) {
      if (forward[k] + backward[delta - k] >= n) {
        return Split{forward[k], forward[k] - k, d, backward_d};
      }
    }
    if (backward_d != d) step_count += Advance<-1>(box, d, backward);
    if (!keep_going(2 * d + 1, step_count)) return std::nullopt;
  }
}

}  // namespace gd::inline diff
