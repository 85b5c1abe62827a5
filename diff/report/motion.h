#ifndef GOLDENDIFF_DIFF_REPORT_MOTION_H_
#define GOLDENDIFF_DIFF_REPORT_MOTION_H_

#include <cstdint>
#include <vector>

#include "codec/model/value.h"
#include "diff/geometry/geometry.h"
#include "diff/script/diff.h"

namespace gd {

// Parts that one rigid motion carried, up to rounding, with the pivots of their models.
struct SharedMotion {
  std::vector<uint32_t> changes;  // Indexes into Diff::changes, in order.
  // The new instances that moved whole, none inside another.
  std::vector<InstanceId> roots;
  uint32_t part_count = 0;
  // How many parts that are in both files lie below the common ancestor of the roots.
  uint32_t nearby_part_count = 0;
  Triple offset{};  // Of the model's pivot if one model moved, or else of the parts' centre.
  Matrix rotation = kIdentity;
  bool is_rounding = false;  // The parts stayed where they were, but for their last digits.
};

// Every motion of two instances or more, in linear time.
std::vector<SharedMotion> FindMotions(const Diff& diff);

}  // namespace gd

#endif  // GOLDENDIFF_DIFF_REPORT_MOTION_H_
