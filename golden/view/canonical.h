#ifndef GOLDENDIFF_GOLDEN_VIEW_CANONICAL_H_
#define GOLDENDIFF_GOLDEN_VIEW_CANONICAL_H_

#include <cstdint>
#include <optional>

#include "base/arena.h"
#include "codec/blob/registry.h"
#include "codec/model/value.h"

// Gives each value one spelling. For example, the integer 1 and the double 1.0 in `Transparency`
// both become the float 1. Nothing here changes what Studio would load; noise.h has the rules that
// do.
namespace gd::inline golden {

class BlobHashes;

// What the schema says about the place where a value stands.
struct Slot {
  enum Kind : uint8_t { kUnknown, kTyped, kTags, kAttribute };
  Kind kind = kUnknown;
  Type type = Type::kString;  // For kTyped: the saved type.
  BlobKind blob = BlobKind::kNone;

  bool Is(Type wanted) const { return kind == kTyped && type == wanted; }
};

// Strings and Content become kString, or kRef for an object. Integers become kInt64, and a present
// optional frame a kCFrame. There is one NaN and no -0. A value that the slot's type holds exactly
// takes that type, and so does any number in a float's slot. A kUnknownBinary becomes a kDigest.
// The result is absent for "no target" and "no frame", except in an attribute.
Value Canonical(Value value, Slot slot, const BlobHashes& blobs, Arena& arena);

// For a kInt64, kFloat or kDouble.
std::optional<int64_t> ExactInteger(Value number);
double RealOf(Value number);

// Whether two canonical values, present or not, are equal. Numbers compare by value, a string
// equals its digest, and references compare by id.
bool SameValue(Value a, const BlobHashes& a_blobs, Value b, const BlobHashes& b_blobs);

// Whether two canonical values differ only in floats, each by at most `tolerance`.
bool WithinTolerance(Value a, Value b, double tolerance);

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_VIEW_CANONICAL_H_
