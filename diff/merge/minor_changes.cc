#include "diff/merge/minor_changes.h"

#include <cmath>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "base/status.h"
#include "base/text.h"
#include "diff/geometry/drift.h"
#include "golden/path/path.h"
#include "golden/path/quoting.h"
#include "golden/schema/schema.h"
#include "golden/view/canonical.h"
#include "golden/view/derived.h"

namespace gd::inline diff {
namespace {

bool IsPropertyPattern(std::string_view pattern) {
  if (const size_t dot = pattern.find('.'); IsIdentifier(pattern.substr(0, dot))) {
    if (dot == std::string_view::npos) return true;
    pattern.remove_prefix(dot + 1);
  }
  return IsIdentifier(pattern) || (pattern.size() > 1 && pattern.starts_with('@'));
}

// Every 32-bit float is exact as a double, so a number that went through one has lost digits.
bool IsRoundedToFloat(Value a, Value b) {
  if (!a || !b || a.type() != Type::kDouble || b.type() != Type::kDouble) return false;
  const double x = a.as<double>(), y = b.as<double>();
  constexpr double kLargestFraction = 1 << 16;  // Above this, a float loses digits that matter.
  if (!(std::abs(x) < kLargestFraction && std::abs(y) < kLargestFraction)) return false;
  return static_cast<float>(x) == y || static_cast<float>(y) == x;
}

}  // namespace

absl::StatusOr<MinorChanges> MinorChanges::Create(const MergeOptions& options) {
  for (const std::string& pattern : options.either_side) {
    if (IsPropertyPattern(pattern)) continue;
    return absl::InvalidArgumentError(
        Concat("either_side: `", Printable(pattern),
               "` is no property. Write Property, Class.Property or @Attribute."));
  }
  GD_ASSIGN_OR_RETURN(Rules rules, Rules::Parse({.ignore = options.either_side}));
  return MinorChanges(options.tolerance, std::move(rules));
}

bool MinorChanges::AreClose(Value a, Value b) const {
  return DriftBetween(a, b) != Drift::kNone || IsRoundedToFloat(a, b) ||
         (tolerance_ > 0 && WithinTolerance(a, b, tolerance_));
}

bool MinorChanges::Include(std::string_view class_name,
                           const PropertyDifference& difference) const {
  const auto& [name, old_value, new_value, enum_name] = difference;
  if (AreClose(old_value, new_value)) return true;
  const Derivation* derivation = FindDerivation(ClassSchema(class_name), name);
  // A diff shows a texture pack that has no maps beside it, but nobody can edit one.
  return (derivation != nullptr &&
          (derivation->kind == Derivation::kHidden || name.starts_with("TexturePack"))) ||
         either_side_.Ignores(class_name, name);
}

}  // namespace gd::inline diff
