#ifndef GOLDENDIFF_DIFF_GEOMETRY_GEOMETRY_H_
#define GOLDENDIFF_DIFF_GEOMETRY_GEOMETRY_H_

#include <array>
#include <optional>

#include "codec/model/value.h"

namespace gd::inline diff {

using Triple = std::array<double, 3>;
using Matrix = std::array<double, 9>;  // By rows.

inline constexpr Matrix kIdentity = {1, 0, 0, 0, 1, 0, 0, 0, 1};

inline Triple PositionOf(const CFrame& frame) {
  return {frame.position.x, frame.position.y, frame.position.z};
}
inline Triple Minus(const Triple& a, const Triple& b) {
  return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
}
inline Triple Apply(const Matrix& m, const Triple& p) {
  return {m[0] * p[0] + m[1] * p[1] + m[2] * p[2], m[3] * p[0] + m[4] * p[1] + m[5] * p[2],
          m[6] * p[0] + m[7] * p[1] + m[8] * p[2]};
}
inline Triple Plus(const Triple& a, const Triple& b) {
  return {a[0] + b[0], a[1] + b[1], a[2] + b[2]};
}
inline Triple Times(const Triple& p, double factor) {
  return {p[0] * factor, p[1] * factor, p[2] * factor};
}
double Length(const Triple& point);

// Nothing if the matrix stretches, mirrors or is not finite.
std::optional<Matrix> RotationOf(const CFrame& frame);

// The rotation that turns `from` into `to`, in the world's axes, if there is one.
std::optional<Matrix> RotationBetween(const CFrame& from, const CFrame& to);

// The X, Y and Z degrees that Studio shows as Orientation.
Triple OrientationOf(const Matrix& rotation);

struct Turn {
  Triple axis;  // Of length 1, with its largest component positive.
  double degrees;
};
Turn TurnOf(const Matrix& rotation);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_GEOMETRY_GEOMETRY_H_
