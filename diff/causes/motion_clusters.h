#ifndef GOLDENDIFF_DIFF_CAUSES_MOTION_CLUSTERS_H_
#define GOLDENDIFF_DIFF_CAUSES_MOTION_CLUSTERS_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/hash_table.h"
#include "codec/model/value.h"
#include "diff/geometry/geometry.h"
#include "diff/geometry/motion.h"

// Sorts parts by the motion that took each to its new place, in linear time.
//
//   MotionClusters clusters;
//   const bool together = clusters.Assign(old_door, new_door) == clusters.Assign(old_knob,
//   new_knob);
namespace gd::inline diff {

class MotionClusters {
 public:
  static constexpr uint32_t kNone = ~uint32_t{0};

  size_t size() const { return motions_.size(); }
  const Motion& operator[](size_t cluster) const { return motions_[cluster]; }

  // The number of the first motion found with this scale that explains the frames. It is kNone if
  // the part stayed where it was, or if no motion could explain it.
  uint32_t Assign(const CFrame& old_frame, const CFrame& new_frame, double scale = 1);

 private:
  std::vector<Motion> motions_;
  // Motions are found by a coarse grid. The motions of one cell form a list, the newest first.
  HashMap<size_t, uint32_t> newest_in_cell_;
  std::vector<uint32_t> older_in_cell_;
  uint32_t last_ = kNone;  // The last that was given, which neighbours often share.
};

// Whether `actual` is as near to `expected` as Studio gets when it computes a weld's offset or a
// pivot again from the places of parts, at about this position in the world.
bool IsJitter(const CFrame& expected, const CFrame& actual, const Triple& world_position);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_CAUSES_MOTION_CLUSTERS_H_
