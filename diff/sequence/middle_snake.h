#ifndef GOLDENDIFF_DIFF_SEQUENCE_MIDDLE_SNAKE_H_
#define GOLDENDIFF_DIFF_SEQUENCE_MIDDLE_SNAKE_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "diff/sequence/box.h"

namespace gd::inline diff {

// Myers' search from both corners at once, which is best when edits are few.
class MiddleSnakeSearch {
 public:
  // Asked after each round, with the least that the distance can be and the steps taken so far.
  using KeepGoing = absl::FunctionRef<bool(int32_t least_distance, int64_t step_count)>;

  // The box is trimmed and neither side is empty. Returns nothing if told to stop.
  std::optional<Split> Find(const Box& box, KeepGoing keep_going);

 private:
  // The furthest x on each diagonal, from the top left and from the bottom right.
  std::vector<int32_t> forward_, backward_;
};

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_SEQUENCE_MIDDLE_SNAKE_H_
