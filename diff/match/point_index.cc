#include "diff/match/point_index.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>

#include "absl/container/inlined_vector.h"

namespace gd::inline diff {
namespace {

constexpr int kMostSteps = 160;

double SquaredDistance(const Triple& a, const Triple& b) {
  const auto [x, y, z] = Minus(a, b);
  return x * x + y * y + z * z;
}

struct Range {
  uint32_t first, last;
  double squared_gap;  // No point in the range is nearer than this.

  uint32_t middle() const { return first + (last - first) / 2; }
};

}  // namespace

PointIndex::PointIndex(std::span<const Triple> points) {
  nodes_.reserve(points.size());
  for (uint32_t item = 0; item < points.size(); ++item) nodes_.push_back({points[item], item});
  absl::InlinedVector<Range, 64> pending = {{0, static_cast<uint32_t>(nodes_.size())}};
  while (!pending.empty()) {
    const Range range = pending.back();
    pending.pop_back();
    if (range.first == range.last) continue;
    Triple low = nodes_[range.first].point, high = low;
    for (uint32_t i = range.first; i < range.last; ++i) {
      for (int axis = 0; axis < 3; ++axis) {
        low[axis] = std::min(low[axis], nodes_[i].point[axis]);
        high[axis] = std::max(high[axis], nodes_[i].point[axis]);
      }
    }
    const Triple extent = {high[0] - low[0], high[1] - low[1], high[2] - low[2]};
    const auto axis = static_cast<uint8_t>(std::ranges::max_element(extent) - extent.begin());
    const auto middle = nodes_.begin() + range.middle();
    // Ties go by item, so that the tree is the same with any standard library.
    std::nth_element(nodes_.begin() + range.first, middle, nodes_.begin() + range.last,
                     [&](const Node& a, const Node& b) {
                       return std::pair(a.point[axis], a.item) < std::pair(b.point[axis], b.item);
                     });
    middle->axis = axis;
    pending.push_back({range.first, range.middle()});
    pending.push_back({range.middle() + 1, range.last});
  }
}

std::optional<uint32_t> PointIndex::Nearest(const Triple& point,
                                            absl::FunctionRef<bool(uint32_t item)> fits) const {
  std::optional<uint32_t> best;
  double best_distance = std::numeric_limits<double>::infinity();
  std::array<Range, 33> pending;  // One for each level of the tree.
  size_t pending_count = 0;
  Range range = {0, static_cast<uint32_t>(nodes_.size()), 0};
  for (int steps = 0; steps < kMostSteps; ++steps) {
    while (range.first == range.last || range.squared_gap >= best_distance) {
      if (pending_count == 0) return best;
      range = pending[--pending_count];
    }
    const Node& node = nodes_[range.middle()];
    const double distance = SquaredDistance(point, node.point);
    if (distance < best_distance && fits(node.item)) {
      best = node.item;
      best_distance = distance;
    }
    const double offset = point[node.axis] - node.point[node.axis];
    const bool is_above = offset > 0;
    const uint32_t middle = range.middle();
    pending[pending_count++] = {is_above ? range.first : middle + 1, is_above ? middle : range.last,
                                std::max(range.squared_gap, offset * offset)};
    (is_above ? range.first : range.last) = is_above ? middle + 1 : middle;
  }
  return best;
}

}  // namespace gd::inline diff
