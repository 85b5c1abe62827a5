#ifndef GOLDENDIFF_DIFF_MATCH_POINT_INDEX_H_
#define GOLDENDIFF_DIFF_MATCH_POINT_INDEX_H_

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"

namespace gd {

using Point = std::array<double, 3>;

inline double SquaredDistance(const Point& a, const Point& b) {
  return (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]) +
         (a[2] - b[2]) * (a[2] - b[2]);
}

// A k-d tree of finite points, from which items are taken as they find partners.
class PointIndex {
 public:
  explicit PointIndex(std::span<const Point> points);

  // The item that is nearest, within `radius`, among those that `fits`. The search gives up after
  // a fixed number of steps, with the best so far, so that piles of points cannot make it slow.
  std::optional<uint32_t> Nearest(const Point& point, double radius,
                                  absl::FunctionRef<bool(uint32_t item)> fits) const;
  void Take(uint32_t item);

 private:
  // The node of a range is its middle one, and splits the rest in two.
  struct Node {
    Point point;
    uint32_t item;
    uint32_t remaining = 0;  // In the node's range.
    uint8_t axis = 0;
    bool taken = false;
  };

  std::vector<Node> nodes_;
  std::vector<uint32_t> node_of_item_;
};

}  // namespace gd

#endif  // GOLDENDIFF_DIFF_MATCH_POINT_INDEX_H_
