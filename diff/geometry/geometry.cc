#include "diff/geometry/geometry.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numbers>
#include <optional>

#include "codec/model/value.h"

namespace gd::inline diff {
namespace {

constexpr double kDegreesPerRadian = 180 / std::numbers::pi;
constexpr double kMaxSkew = 1e-3;  // Parts that were dragged often have drifted matrices.

Triple Row(const Matrix& m, size_t row) { return {m[3 * row], m[3 * row + 1], m[3 * row + 2]}; }
double Dot(const Triple& a, const Triple& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }
Triple Cross(const Triple& a, const Triple& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

Matrix MatrixOf(const CFrame& frame) {
  Matrix matrix;
  std::ranges::copy(frame.rotation, matrix.begin());
  return matrix;
}

std::optional<Matrix> IfRotation(const Matrix& m) {
  const Triple x = Row(m, 0), y = Row(m, 1);
  const double skew = std::abs(Dot(x, x) - 1) + std::abs(Dot(y, y) - 1) + std::abs(Dot(x, y)) +
                      Length(Minus(Cross(x, y), Row(m, 2)));
  return skew < kMaxSkew ? std::optional(m) : std::nullopt;
}

}  // namespace

double Length(const Triple& point) { return std::sqrt(Dot(point, point)); }

std::optional<Matrix> RotationOf(const CFrame& frame) {
  return frame.undefined_rotation_id == 0 ? IfRotation(MatrixOf(frame)) : std::nullopt;
}

std::optional<Matrix> RotationBetween(const CFrame& from, const CFrame& to) {
  if (from.undefined_rotation_id != to.undefined_rotation_id) return std::nullopt;
  if (from.rotation == to.rotation) return kIdentity;
  // The true inverse, not the transpose, so that the drift that both matrices share cancels.
  const Matrix old_matrix = MatrixOf(from), new_matrix = MatrixOf(to);
  const double determinant = Dot(Row(old_matrix, 0), Cross(Row(old_matrix, 1), Row(old_matrix, 2)));
  if (determinant == 0) return std::nullopt;
  Matrix rotation;
  for (size_t column = 0; column < 3; ++column) {
    const Triple product = Apply(
        new_matrix, Cross(Row(old_matrix, (column + 1) % 3), Row(old_matrix, (column + 2) % 3)));
    for (size_t row = 0; row < 3; ++row) rotation[3 * row + column] = product[row] / determinant;
  }
  return IfRotation(rotation);
}

Triple OrientationOf(const Matrix& m) {
  const double level = std::hypot(m[3], m[4]);
  // Looking straight up or down, Y and Z turn about one axis, and Y takes all of it.
  const bool upright = level < 1e-6;
  return {std::atan2(-m[5], level) * kDegreesPerRadian,
          (upright ? std::atan2(-m[6], m[0]) : std::atan2(m[2], m[8])) * kDegreesPerRadian,
          upright ? 0 : std::atan2(m[3], m[4]) * kDegreesPerRadian};
}

Turn TurnOf(const Matrix& m) {
  const Triple twice_sine{m[7] - m[5], m[2] - m[6], m[3] - m[1]};  // Times the axis.
  const double twice_cosine = m[0] + m[4] + m[8] - 1;
  Triple axis = twice_sine;
  if (twice_cosine < 0) {
    // Near a half turn the sine vanishes, but the symmetric part still holds the axis.
    size_t largest = 0;
    for (size_t i = 1; i < 3; ++i) largest = m[4 * i] > m[4 * largest] ? i : largest;
    for (size_t i = 0; i < 3; ++i) axis[i] = m[3 * largest + i] + m[3 * i + largest];
    axis[largest] -= twice_cosine;
  }
  if (Length(axis) == 0) return {{0, 1, 0}, 0};
  const double scale = std::copysign(
      Length(axis), std::ranges::max(axis, {}, [](double part) { return std::abs(part); }));
  for (double& part : axis) part /= scale;
  return {axis, std::atan2(Dot(twice_sine, axis), twice_cosine) * kDegreesPerRadian};
}

}  // namespace gd::inline diff
