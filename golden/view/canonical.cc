#include "golden/view/canonical.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>
#include <vector>

#include "codec/model/attributes.h"
#include "golden/schema/schema.h"
#include "golden/view/floats.h"
#include "golden/view/hash.h"

namespace gd::inline golden {
namespace {

template <typename Real>
Real CanonicalReal(Real x) {
  return std::isnan(x) ? std::numeric_limits<Real>::quiet_NaN() : x + Real{0};  // -0 + 0 is 0.
}

Value CanonicalFloats(Value value, Arena& arena) {
  return FloatWords(value).Mapped([](float x) { return CanonicalReal(x); }, arena);
}

std::optional<int64_t> IntegerEqualTo(double x) {
  if (!(x >= -0x1p63 && x < 0x1p63)) return std::nullopt;
  const auto integer = static_cast<int64_t>(x);
  return static_cast<double>(integer) == x ? std::optional(integer) : std::nullopt;
}

Value CanonicalInteger(int64_t integer, Slot slot, Arena& arena) {
  if (slot.Is(Type::kFloat)) return Store(arena, Type::kFloat, static_cast<float>(integer));
  const auto real = static_cast<double>(integer);
  if (slot.Is(Type::kDouble) ||
      (slot.kind == Slot::kAttribute && IntegerEqualTo(real) == integer)) {
    return Store(arena, Type::kDouble, real);
  }
  // XML saves a BrickColor as a signed `int`.
  if (slot.Is(Type::kBrickColor) && integer >= INT32_MIN && integer < 0) integer += 1LL << 32;
  if ((slot.Is(Type::kEnum) || slot.Is(Type::kBrickColor)) && integer >= 0 &&
      integer <= UINT32_MAX) {
    return Store(arena, slot.type, static_cast<uint32_t>(integer));
  }
  if (slot.Is(Type::kSecurityCapabilities)) {
    return Store(arena, slot.type, static_cast<uint64_t>(integer));
  }
  return Store(arena, Type::kInt64, integer);
}

Value CanonicalNumber(double x, Slot slot, Arena& arena) {
  if (slot.Is(Type::kFloat))
    return Store(arena, Type::kFloat, CanonicalReal(static_cast<float>(x)));
  if (const auto integer = IntegerEqualTo(x)) return CanonicalInteger(*integer, slot, arena);
  return Store(arena, Type::kDouble, CanonicalReal(x));
}

Value CanonicalTags(Value blob, Arena& arena) {
  if (blob.bytes().find('\0') == std::string_view::npos) return {Type::kString, blob.cell()};
  std::vector<std::string_view> tags = DecodeTags(blob.bytes());
  std::erase(tags, std::string_view());
  std::ranges::sort(tags);
  tags.erase(std::unique(tags.begin(), tags.end()), tags.end());
  return Store(arena, Type::kString, EncodeTags(tags, arena));
}

Value CanonicalContent(const Content& content, Slot slot) {
  if (content.kind == Content::kUri) return {Type::kString, &content.uri};
  const bool has_target = content.kind == Content::kObject && content.object != kNoInstance;
  if (has_target || slot.kind == Slot::kAttribute) return {Type::kRef, &content.object};
  return ZeroValue(Type::kString);
}

// Studio multiplies, and other tools divide.
std::optional<uint8_t> ExactByte(float channel) {
  if (!(channel >= 0 && channel <= 1)) return std::nullopt;
  const auto byte = static_cast<uint8_t>(std::lround(channel * 255));
  const bool is_exact = channel == ToColor3({byte}).r || channel == static_cast<float>(byte) / 255;
  return is_exact ? std::optional(byte) : std::nullopt;
}

bool IsNumber(Type type) {
  return type == Type::kInt64 || type == Type::kFloat || type == Type::kDouble;
}

bool IsBytes(Type type) { return type == Type::kString || type == Type::kDigest; }

bool IsNear(double a, double b, double tolerance) { return std::abs(a - b) <= tolerance; }

}  // namespace

Value Canonical(Value value, Slot slot, const BlobHashes& blobs, Arena& arena) {
  if (!value) return value;
  if (IsString(value.type())) {
    return slot.kind == Slot::kTags ? CanonicalTags(value, arena)
                                    : Value(Type::kString, value.cell());
  }
  switch (value.type()) {
    case Type::kInt32:
      return CanonicalInteger(value.as<int32_t>(), slot, arena);
    case Type::kInt64:
      return CanonicalInteger(value.as<int64_t>(), slot, arena);
    case Type::kBrickColor:
      if (slot.Is(Type::kBrickColor) || slot.kind == Slot::kAttribute) return value;
      return CanonicalInteger(value.as<int32_t>(), slot, arena);
    case Type::kEnum:
      if (slot.kind != Slot::kTyped || slot.type == Type::kEnum) return value;
      return CanonicalInteger(value.as<uint32_t>(), slot, arena);
    case Type::kFloat:
      if (slot.Is(Type::kFloat)) return CanonicalFloats(value, arena);
      return CanonicalNumber(value.as<float>(), slot, arena);
    case Type::kDouble:
      return CanonicalNumber(value.as<double>(), slot, arena);
    case Type::kRef:
      if (value.as<InstanceId>() != kNoInstance || slot.kind == Slot::kAttribute) return value;
      return {};
    case Type::kContent:
      return CanonicalContent(value.as<Content>(), slot);
    case Type::kOptionalCFrame: {
      const OptionalCFrame& optional = value.as<OptionalCFrame>();
      if (optional.present == 0) return {};
      return CanonicalFloats({Type::kCFrame, &optional.frame}, arena);
    }
    case Type::kQuaternionCFrame: {
      const QuaternionCFrame& frame = value.as<QuaternionCFrame>();
      if (frame.has_quaternion == 0) value = {Type::kCFrame, &frame.frame};
      return CanonicalFloats(value, arena);
    }
    case Type::kPhysicalProperties: {
      PhysicalProperties physics = value.as<PhysicalProperties>();
      if ((physics.flags & PhysicalProperties::kCustom) == 0) return ZeroValue(value.type());
      physics.flags = PhysicalProperties::kCustom;
      return CanonicalFloats(Store(arena, value.type(), physics), arena);
    }
    case Type::kColor3uint8: {
      if (!slot.Is(Type::kColor3) && slot.kind != Slot::kAttribute) return value;
      return Store(arena, Type::kColor3, ToColor3(value.as<Color3uint8>()));
    }
    case Type::kColor3:
      if (slot.Is(Type::kColor3uint8)) {
        const Color3& color = value.as<Color3>();
        const auto r = ExactByte(color.r), g = ExactByte(color.g), b = ExactByte(color.b);
        if (r && g && b) return Store(arena, Type::kColor3uint8, Color3uint8{*r, *g, *b});
      }
      return CanonicalFloats(value, arena);
    case Type::kUnknownBinary: {
      const UnknownBinary& unknown = value.as<UnknownBinary>();
      const std::array<Hash128, 2> parts{blobs.Of(unknown.column), {unknown.row, unknown.type_id}};
      const Hash128 hash = HashBytes({reinterpret_cast<const char*>(&parts), sizeof(parts)});
      return Store(arena, Type::kDigest, Digest{unknown.column.size(), hash.low, hash.high});
    }
    default:
      return CanonicalFloats(value, arena);
  }
}

std::optional<int64_t> ExactInteger(Value number) {
  return number.type() == Type::kInt64 ? number.as<int64_t>() : IntegerEqualTo(RealOf(number));
}

double RealOf(Value number) {
  if (number.type() == Type::kInt64) return static_cast<double>(number.as<int64_t>());
  return number.type() == Type::kFloat ? number.as<float>() : number.as<double>();
}

bool SameValue(Value a, const BlobHashes& a_blobs, Value b, const BlobHashes& b_blobs) {
  if (!a || !b) return !a && !b;
  if (IsBytes(a.type()) && IsBytes(b.type())) {
    if (a.type() == Type::kString && b.type() == Type::kString &&
        (a.bytes().size() < BlobHashes::kMinSize || a.bytes().size() != b.bytes().size())) {
      return a.bytes() == b.bytes();
    }
    const Digest x = a_blobs.DigestOf(a), y = b_blobs.DigestOf(b);
    return x.size == y.size && x.hash_low == y.hash_low && x.hash_high == y.hash_high;
  }
  if (a.type() != b.type() && IsNumber(a.type()) && IsNumber(b.type())) {
    const auto x = ExactInteger(a), y = ExactInteger(b);
    if (x || y) return x == y;
    return RealOf(a) == RealOf(b) || (std::isnan(RealOf(a)) && std::isnan(RealOf(b)));
  }
  return Identical(a, b);
}

bool WithinTolerance(Value a, Value b, double tolerance) {
  if (!a || !b) return false;
  if (IsNumber(a.type()) && IsNumber(b.type())) {
    const bool has_real = a.type() != Type::kInt64 || b.type() != Type::kInt64;
    return has_real && IsNear(RealOf(a), RealOf(b), tolerance);
  }
  const FloatWords x(a), y(b);
  if (a.type() != b.type() || x.size() == 0 || x.size() != y.size()) return false;
  for (size_t i = 0; i < x.size(); ++i) {
    if (x.bits(i) == y.bits(i)) continue;
    if (!x.is_float(i) || !IsNear(x.number(i), y.number(i), tolerance)) return false;
  }
  return true;
}

}  // namespace gd::inline golden
