#ifndef GOLDENDIFF_DIFF_MATCH_POINT_INDEX_H_
#define GOLDENDIFF_DIFF_MATCH_POINT_INDEX_H_

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "diff/geometry/geometry.h"

namespace gd::inline diff {

// A k-d tree of finite points. An item is a point's position in the list that it was built from.
class PointIndex {
 public:
  explicit PointIndex(std::span<const Triple> points);

  // The item that is nearest among those that `fits`. The search gives up after
  // a fixed number of steps, with the best so far, so that piles of points cannot make it slow.
  std::optional<uint32_t> Nearest(const Triple& point,
                                  absl::FunctionRef<bool(uint32_t item)> fits) const;

 private:
  // The node of a range is its middle one, and splits the rest in two.
  struct Node {
    Triple point;
    uint32_t item;
    uint8_t axis = 0;
  };

  std::vector<Node> nodes_;
};

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_MATCH_POINT_INDEX_H_
