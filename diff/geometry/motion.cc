#include "diff/geometry/motion.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>

namespace gd::inline diff {
namespace {

// What rounding can explain. A part that is further off moved on its own.
constexpr double kStudSlack = 3e-4;
constexpr double kSlackPerStudFromOrigin = 5e-7;  // Four float steps.
constexpr double kSlackPerStudOfArm = 4e-6;  // An error in a turn or a scale grows with distance.
constexpr double kMatrixSlack = 1e-4;
constexpr double kSizeSlack = 1e-5;  // As a share of the longest side.

double Extent(const Triple& p) { return std::abs(p[0]) + std::abs(p[1]) + std::abs(p[2]); }

Triple AxisOf(const CFrame& frame, size_t column) {
  return {frame.rotation[column], frame.rotation[3 + column], frame.rotation[6 + column]};
}

}  // namespace

Triple Motion::Carry(const Triple& point) const {
  return Plus(to, Times(Apply(rotation, Minus(point, from)), scale));
}

CFrame Motion::Carry(const CFrame& frame) const {
  CFrame carried = frame;
  const auto [x, y, z] = Carry(PositionOf(frame));
  carried.position = {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
  if (rotation == kIdentity) return carried;
  for (size_t column = 0; column < 3; ++column) {
    const Triple axis = Apply(rotation, AxisOf(frame, column));
    for (size_t row = 0; row < 3; ++row) {
      carried.rotation[3 * row + column] = static_cast<float>(axis[row]);
    }
  }
  return carried;
}

double Motion::Slack(const Triple& point) const {
  const double arm = scale == 1 && rotation == kIdentity ? 0 : Extent(Minus(point, from));
  const double reach = std::max({Extent(point), Extent(Carry(point)), Extent(from), Extent(to)});
  return (kStudSlack + kSlackPerStudOfArm * arm + kSlackPerStudFromOrigin * reach) *
         std::max(scale, 1.0);
}

bool Motion::Explains(const CFrame& old_frame, const CFrame& new_frame) const {
  if (old_frame.undefined_rotation_id != new_frame.undefined_rotation_id) return false;
  const Triple old_position = PositionOf(old_frame);
  const double miss = Extent(Minus(PositionOf(new_frame), Carry(old_position)));
  if (!std::isfinite(miss) || miss > Slack(old_position)) return false;
  if (old_frame.rotation == new_frame.rotation && rotation == kIdentity) return true;
  for (size_t column = 0; column < 3; ++column) {
    const Triple axis = Apply(rotation, AxisOf(old_frame, column));
    if (!(Extent(Minus(axis, AxisOf(new_frame, column))) <= kMatrixSlack)) return false;
  }
  return true;
}

std::optional<Motion> MotionBetween(const CFrame& old_frame, const CFrame& new_frame,
                                    double scale) {
  const Triple from = PositionOf(old_frame), to = PositionOf(new_frame);
  if (!std::isfinite(Extent(Minus(to, from)))) return std::nullopt;
  const std::optional<Matrix> rotation = RotationBetween(old_frame, new_frame);
  if (!rotation) return std::nullopt;
  return Motion{*rotation, scale, from, to};
}

std::optional<double> ScaleBetween(const Vector3& old_size, const Vector3& new_size) {
  const Triple before{old_size.x, old_size.y, old_size.z},
      after{new_size.x, new_size.y, new_size.z};
  const double slack = kSizeSlack * std::ranges::max(after);
  for (const double scale : {1.0, Extent(after) / Extent(before)}) {
    if (scale > 0 && Extent(Minus(after, Times(before, scale))) <= slack) return scale;
  }
  return std::nullopt;
}

}  // namespace gd::inline diff
