#include "diff/geometry/drift.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdlib>

#include "diff/geometry/motion.h"
#include "golden/view/floats.h"

namespace gd::inline diff {
namespace {

constexpr double kRelativeRounding = 1e-6;  // Eight float steps.
constexpr double kNumberRounding = 1e-6;
constexpr double kStudRounding = 1e-4;  // Sizes and offsets are computed from world positions.
constexpr double kColorStep = 1.01 / 255;

bool FloatsAreWithin(Value old_value, Value new_value, double slack) {
  const FloatWords before(old_value), after(new_value);
  if (before.size() == 0 || before.size() != after.size()) return false;
  for (size_t i = 0; i < before.size(); ++i) {
    if (before.bits(i) == after.bits(i)) continue;
    const double a = before.number(i), b = after.number(i);
    const double allowed = slack + kRelativeRounding * std::min(std::abs(a), std::abs(b));
    if (!before.is_float(i) || !(std::abs(a - b) <= allowed)) return false;
  }
  return true;
}

}  // namespace

Drift DriftBetween(Value old_value, Value new_value) {
  if (!old_value || !new_value || old_value.type() != new_value.type()) return Drift::kNone;
  const Type type = old_value.type();
  if (type == Type::kColor3uint8) {
    const Color3uint8 a = old_value.as<Color3uint8>(), b = new_value.as<Color3uint8>();
    const int step = std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
    return step <= 1 ? Drift::kColorStep : Drift::kNone;
  }
  const bool is_rounding =
      type == Type::kCFrame
          ? Motion().Explains(old_value.as<CFrame>(), new_value.as<CFrame>())
          : FloatsAreWithin(old_value, new_value,
                            type == Type::kVector3 ? kStudRounding : kNumberRounding);
  if (is_rounding) return Drift::kRounding;
  return type == Type::kColor3 && FloatsAreWithin(old_value, new_value, kColorStep)
             ? Drift::kColorStep
             : Drift::kNone;
}

}  // namespace gd::inline diff
