#ifndef GOLDENDIFF_DIFF_SEQUENCE_BOX_H_
#define GOLDENDIFF_DIFF_SEQUENCE_BOX_H_

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "diff/sequence/myers.h"

// What the searches behind ShortestEditScript() share. As in Myers' paper, `a` is the old sequence
// and `b` the new, x counts along `a` and y along `b`, and a diagonal is k = x - y.
namespace gd::inline diff {

// A part of the problem.
struct Box {
  std::span<const Token> a, b;

  int32_t n() const { return static_cast<int32_t>(a.size()); }
  int32_t m() const { return static_cast<int32_t>(b.size()); }

  // Each drops the tokens that both sides share at one end, and returns their count.
  uint32_t TrimFront() {
    const auto count = static_cast<uint32_t>(std::ranges::mismatch(a, b).in1 - a.begin());
    a = a.subspan(count);
    b = b.subspan(count);
    return count;
  }
  uint32_t TrimBack() {
    const auto count = static_cast<uint32_t>(
        std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).first - a.rbegin());
    a = a.first(a.size() - count);
    b = b.first(b.size() - count);
    return count;
  }
};

// A point that a shortest path through a Box passes, and the edits on each side of it.
struct Split {
  int32_t x, y;
  int32_t distance_before, distance_after;
};

// A box whose shortest path is part of that of a larger one.
struct Part {
  static constexpr int32_t kUnknownDistance = -1;
  Box box;
  int32_t distance = kUnknownDistance;
};

// a[x, x + count) is kept as b[y, y + count).
struct Snake {
  uint32_t x, y, count;
};

inline void AppendSnake(std::vector<Snake>& snakes, Snake snake) {
  if (snake.count == 0) return;
  if (!snakes.empty() && snakes.back().x + snakes.back().count == snake.x &&
      snakes.back().y + snakes.back().count == snake.y) {
    snakes.back().count += snake.count;
  } else {
    snakes.push_back(snake);
  }
}

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_SEQUENCE_BOX_H_
