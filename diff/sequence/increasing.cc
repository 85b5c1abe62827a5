#include "diff/sequence/increasing.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "diff/sequence/box.h"

namespace gd::inline diff {

std::vector<Snake> LongestIncreasingMatches(const Box& box, size_t token_count) {
  constexpr uint32_t kNone = ~uint32_t{0};
  // Each token's places in `b`, last first, so that one token of `a` never extends its own match.
  std::vector<uint32_t> last_place(token_count, kNone), previous_place(box.b.size());
  for (uint32_t y = 0; y < box.b.size(); ++y) {
    previous_place[y] = last_place[box.b[y]];
    last_place[box.b[y]] = y;
  }

  struct Match {
    uint32_t x, y, previous;
  };
  std::vector<Match> matches;
  // For each length, the least y at which a subsequence that long ends, and its last match.
  std::vector<uint32_t> least_y, last_match;
  for (uint32_t x = 0; x < box.a.size(); ++x) {
    for (uint32_t y = last_place[box.a[x]]; y != kNone; y = previous_place[y]) {
      size_t length = least_y.size();
      if (length == 0 || y > least_y.back()) {
        least_y.push_back(y);
        last_match.push_back(kNone);
      } else {
        length = std::ranges::lower_bound(least_y, y) - least_y.begin();
        if (least_y[length] == y) continue;
        least_y[length] = y;
      }
      last_match[length] = static_cast<uint32_t>(matches.size());
      matches.push_back({x, y, length == 0 ? kNone : last_match[length - 1]});
    }
  }

  for (size_t length = last_match.size(); length > 1; --length) {
    last_match[length - 2] = matches[last_match[length - 1]].previous;
  }
  std::vector<Snake> snakes;
  for (const uint32_t match : last_match) {
    AppendSnake(snakes, {matches[match].x, matches[match].y, 1});
  }
  return snakes;
}

}  // namespace gd::inline diff
