#ifndef GOLDENDIFF_CODEC_MODEL_VALUE_H_
#define GOLDENDIFF_CODEC_MODEL_VALUE_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "base/arena.h"

namespace gd::inline codec {

// An instance's place in its Document, in pre-order. It is never a file's referent.
using InstanceId = uint32_t;
inline constexpr InstanceId kNoInstance = ~InstanceId{0};

// The comment beside each type names its cell: the C++ type that holds one value.
enum class Type : uint8_t {
  // Bytes, not always UTF-8. The kinds differ only in how a file spells them.
  kString,           // std::string_view
  kProtectedString,  // std::string_view
  kBinaryString,     // std::string_view
  kContentId,        // std::string_view; XML's old <Content><url>, and <ContentId>
  kSharedString,     // std::string_view
  kNetAssetRef,      // std::string_view
  kBytecode,         // std::string_view

  kBool,                  // bool
  kInt32,                 // int32_t
  kInt64,                 // int64_t
  kFloat,                 // float
  kDouble,                // double
  kEnum,                  // uint32_t
  kBrickColor,            // uint32_t
  kSecurityCapabilities,  // uint64_t
  kFaces,                 // uint8_t; from bit 0: Right, Top, Back, Left, Bottom, Front
  kAxes,                  // uint8_t; from bit 0: X, Y, Z
  kRef,                   // InstanceId, or kNoInstance
  kUDim,                  // From here on, the struct or alias of the same name.
  kUDim2,
  kRay,
  kColor3,
  kColor3uint8,
  kVector2,
  kVector3,
  kVector2int16,
  kVector3int16,
  kCFrame,
  kQuaternionCFrame,
  kOptionalCFrame,
  kNumberRange,
  kRect,
  kPhysicalProperties,
  kUniqueId,
  kNumberSequence,
  kColorSequence,
  kFont,
  kContent,
  kEnumItem,   // Only in attributes.
  kTweenInfo,  // Only in attributes.
  kDigest,     // Only from a golden.
  kUnknownBinary,
  kUnknownXml,
};
inline constexpr size_t kTypeCount = static_cast<size_t>(Type::kUnknownXml) + 1;

// Cells without views have no padding, so that they compare and hash as bytes.

struct UDim {
  float scale;
  int32_t offset;
};
struct UDim2 {
  UDim x, y;
};
struct Vector2 {
  float x, y;
};
struct Vector3 {
  float x, y, z;
};
struct Vector2int16 {
  int16_t x, y;
};
struct Vector3int16 {
  int16_t x, y, z;
};
struct Ray {
  Vector3 origin, direction;
};
struct Color3 {
  float r, g, b;
};
struct Color3uint8 {
  uint8_t r, g, b;
};
struct CFrame {
  Vector3 position{};
  std::array<float, 9> rotation{1, 0, 0, 0, 1, 0, 0, 0, 1};  // By rows: R00, R01, R02, R10...
  // A binary rotation id that stands for no rotation, or 0. `rotation` is then the identity.
  uint32_t undefined_rotation_id = 0;
};
struct QuaternionCFrame {
  CFrame frame;                       // Its rotation counts only without a quaternion.
  std::array<float, 4> quaternion{};  // x, y, z, w
  uint32_t has_quaternion = 0;
};
struct OptionalCFrame {
  CFrame frame;  // The default CFrame when absent.
  uint32_t present = 0;
};
struct NumberRange {
  float min, max;
};
struct Rect {
  Vector2 min, max;
};
struct PhysicalProperties {
  static constexpr uint32_t kCustom = 1;    // Without this bit the floats have the values below.
  static constexpr uint32_t kAcoustic = 2;  // Saved by a Studio that knows acoustic absorption.
  uint32_t flags = 0;
  float density = 0, friction = 0, elasticity = 0, friction_weight = 0, elasticity_weight = 0;
  float acoustic_absorption = 1;
};
struct UniqueId {
  uint64_t random;  // As XML spells it.
  uint32_t time, index;
};
struct TweenInfo {
  float time, delay;
  int32_t repeat_count;
  uint32_t easing_style, easing_direction, reverses;
};
// Stands for a long blob: its size and its 128-bit XXH3 hash.
struct Digest {
  uint64_t size, hash_low, hash_high;
};
struct NumberKeypoint {
  float time, value, envelope;
};
struct ColorKeypoint {
  float time;
  Color3 color;
  float envelope;
};
using NumberSequence = std::span<const NumberKeypoint>;
using ColorSequence = std::span<const ColorKeypoint>;
struct Font {
  std::string_view family, cached_face_id;
  uint16_t weight = 400;
  uint8_t style = 0;  // 0 is Normal, 1 is Italic.
};
struct Content {
  enum Kind : uint32_t { kNone = 0, kUri = 1, kObject = 2 };
  std::string_view uri;
  Kind kind = kNone;
  InstanceId object = kNoInstance;
};
struct EnumItem {
  std::string_view enum_name;
  uint32_t value;
};
// A binary column of a type that we cannot split into rows. Every row views the whole column.
struct UnknownBinary {
  std::string_view column;
  uint32_t row;
  uint8_t type_id;
  uint32_t row_count = 0;  // As read. The column cannot be written for other rows than those.
};
// An XML property that we cannot read: its tag, and the markup between its start and end tags.
struct UnknownXml {
  std::string_view tag, markup;
};

// A typed view of one cell. It is valid for as long as the cell and the bytes that the cell views.
class Value {
 public:
  constexpr Value() = default;
  constexpr Value(Type type, const void* cell) : cell_(cell), type_(type) {}

  // False for a default-constructed Value, which stands for an absent property.
  constexpr explicit operator bool() const { return cell_ != nullptr; }
  constexpr Type type() const { return type_; }
  constexpr const void* cell() const { return cell_; }
  template <typename Cell>
  const Cell& as() const {
    return *static_cast<const Cell*>(cell_);
  }
  std::string_view bytes() const { return as<std::string_view>(); }  // For the string kinds.

 private:
  const void* cell_ = nullptr;
  Type type_ = Type::kString;
};

constexpr bool IsString(Type type) { return type <= Type::kBytecode; }

// Whether the cell holds views, so that copying its bytes does not copy its content.
constexpr bool HasViews(Type type) {
  return IsString(type) ||
         (type >= Type::kNumberSequence && type != Type::kTweenInfo && type != Type::kDigest);
}

inline constexpr size_t kMaxCellSize = sizeof(QuaternionCFrame);
size_t CellSize(Type type);
std::string_view TypeName(Type type);  // "Vector3"

// What a property of this type holds when nothing better is known.
Value ZeroValue(Type type);

// The number in an integer, an enum item or a BrickColor.
std::optional<int64_t> IntegerOf(Value value);

// The same type and the same bits, through any views. References compare by number.
bool Identical(Value a, Value b);

// Stores a cell, but not what it views.
template <typename Cell>
Value Store(Arena& arena, Type type, const Cell& cell) {
  return {type, std::construct_at(arena.Allocate<Cell>(1).data(), cell)};
}

// Stores a cell and everything that it views.
Value CopyDeep(Arena& arena, Value value);

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_MODEL_VALUE_H_
