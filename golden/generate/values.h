#ifndef GOLDENDIFF_GOLDEN_GENERATE_VALUES_H_
#define GOLDENDIFF_GOLDEN_GENERATE_VALUES_H_

#include <span>
#include <string_view>
#include <vector>

#include "base/arena.h"
#include "codec/model/value.h"
#include "golden/generate/random.h"

// Values of the types in TypeHomes(), and of EnumItem and TweenInfo. Each lives as long as `arena`.
// None has a target: references are for the maker of the tree to set.
namespace gd::inline golden {

// A class and a saved property of this type: a real one, where Roblox has one.
struct TypeHome {
  Type type;
  std::string_view class_name, property;
};

// One for each type that both encodings hold.
std::span<const TypeHome> TypeHomes();

// An ordinary value with a different number in every component, so that no swap goes unseen.
Value SampleValue(Type type, Arena& arena);

// NaN, infinities, -0, denormals and integer limits in each component; empty, huge and awkward
// strings; each form that the type has.
std::vector<Value> EdgeValues(Type type, Arena& arena);

// Ordinary values, edge cases and arbitrary bits.
Value RandomValue(Type type, Random& random, Arena& arena);

// The values that differ from an ordinary one by the smallest step in one component, for each
// component.
std::vector<Value> SmallestSteps(Value value, Arena& arena);

// Empty, NUL, invalid UTF-8, international, right-to-left, dots, quotes, newlines, `]]>`...
std::span<const std::string_view> AwkwardStrings();

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_GENERATE_VALUES_H_
