#ifndef GOLDENDIFF_DIFF_GEOMETRY_MOTION_H_
#define GOLDENDIFF_DIFF_GEOMETRY_MOTION_H_

#include <optional>

#include "codec/model/value.h"
#include "diff/geometry/geometry.h"

// What Studio's Move, Rotate and Scale tools do to a selection. Matching, reports and merging all
// use this one definition, and its one allowance for rounding.
//
//   const std::optional<Motion> motion = MotionBetween(old_door, new_door);
//   if (motion && motion->Explains(old_knob, new_knob)) { /* The knob went along. */ }
namespace gd::inline diff {

// Turns and scales the world about the point `from`, then takes that point to `to`. The default
// motion leaves everything where it is.
struct Motion {
  Matrix rotation = kIdentity;
  double scale = 1;
  Triple from{}, to{};

  Triple Carry(const Triple& point) const;
  CFrame Carry(const CFrame& frame) const;

  // How many studs from Carry(point) rounding alone can put a point.
  double Slack(const Triple& point) const;
  // Whether this takes the old frame to the new one, apart from rounding.
  bool Explains(const CFrame& old_frame, const CFrame& new_frame) const;
};

// The motion with this scale that takes one frame to another. There is none if a frame is not
// finite, or if no rotation turns the one into the other.
std::optional<Motion> MotionBetween(const CFrame& old_frame, const CFrame& new_frame,
                                    double scale = 1);

// The factor by which a size grew, if it grew alike on every axis. Exactly 1 for mere rounding.
std::optional<double> ScaleBetween(const Vector3& old_size, const Vector3& new_size);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_GEOMETRY_MOTION_H_
