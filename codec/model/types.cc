#include "codec/model/types.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace gd::inline codec {
namespace {

template <typename Cell>
constexpr Cell kZero{};

// It is not constexpr, so a row that calls it does not compile.
[[maybe_unused]] void FieldsDoNotFitTheCell() {}

template <typename Cell>
consteval TypeInfo Row(Type type, std::string_view name, std::string_view fields,
                       std::string_view spelling = {}, const Cell* zero = &kZero<Cell>) {
  static_assert(sizeof(Cell) <= kMaxCellSize);
  TypeInfo info{type, name, fields, spelling, sizeof(Cell), zero};
  if constexpr (requires { typename Cell::element_type; }) {
    info.keypoint_size = sizeof(typename Cell::element_type);
  }
  const bool has_strings = std::ranges::count(fields, 's') > 0;
  info.has_views = has_strings || info.keypoint_size != 0;
  const size_t size = VisitLayout(fields, [](auto, size_t) {});
  for (size_t i = 0; i < fields.size() && size == 4 * fields.size(); ++i) {
    if (fields[i] == 'f') info.float_fields |= 1U << i;
  }
  // Cells without strings compare as bytes, so they must have no padding.
  const size_t padding = (info.keypoint_size != 0 ? info.keypoint_size : sizeof(Cell)) - size;
  if (padding >= (has_strings ? alignof(Cell) : 1)) FieldsDoNotFitTheCell();
  return info;
}

}  // namespace

constexpr std::array<TypeInfo, kTypeCount> kTypes = {
    Row<std::string_view>(Type::kString, "String", "s"),
    Row<std::string_view>(Type::kProtectedString, "ProtectedString", "s"),
    Row<std::string_view>(Type::kBinaryString, "BinaryString", "s"),
    Row<std::string_view>(Type::kContentId, "ContentId", "s"),
    Row<std::string_view>(Type::kSharedString, "SharedString", "s"),
    Row<std::string_view>(Type::kNetAssetRef, "NetAssetRef", "s"),
    Row<std::string_view>(Type::kBytecode, "Bytecode", "s"),
    Row<bool>(Type::kBool, "Bool", "b"),
    Row<int32_t>(Type::kInt32, "Int32", "i"),
    Row<int64_t>(Type::kInt64, "Int64", "q"),
    Row<float>(Type::kFloat, "Float", "f"),
    Row<double>(Type::kDouble, "Double", "d"),
    Row<uint32_t>(Type::kEnum, "Enum", "I", "Enum"),
    Row<uint32_t>(Type::kBrickColor, "BrickColor", "I", "BrickColor"),
    Row<uint64_t>(Type::kSecurityCapabilities, "SecurityCapabilities", "Q", "SecurityCapabilities"),
    Row<uint8_t>(Type::kFaces, "Faces", "b"),
    Row<uint8_t>(Type::kAxes, "Axes", "b"),
    Row<InstanceId>(Type::kRef, "Ref", "I", "", &kNoInstance),
    Row<UDim>(Type::kUDim, "UDim", "fi", "UDim"),
    Row<UDim2>(Type::kUDim2, "UDim2", "fifi", "UDim2"),
    Row<Ray>(Type::kRay, "Ray", "ffffff", "Ray"),
    Row<Color3>(Type::kColor3, "Color3", "fff", "Color3.new"),
    Row<Color3uint8>(Type::kColor3uint8, "Color3uint8", "bbb", "Color3"),
    Row<Vector2>(Type::kVector2, "Vector2", "ff", "Vector2"),
    Row<Vector3>(Type::kVector3, "Vector3", "fff", "Vector3"),
    Row<Vector2int16>(Type::kVector2int16, "Vector2int16", "hh", "Vector2int16"),
    Row<Vector3int16>(Type::kVector3int16, "Vector3int16", "hhh", "Vector3int16"),
    Row<CFrame>(Type::kCFrame, "CFrame", "ffffffffffffI"),
    Row<QuaternionCFrame>(Type::kQuaternionCFrame, "QuaternionCFrame", "ffffffffffffIffffI"),
    Row<OptionalCFrame>(Type::kOptionalCFrame, "OptionalCFrame", "ffffffffffffII"),
    Row<NumberRange>(Type::kNumberRange, "NumberRange", "ff", "NumberRange"),
    Row<Rect>(Type::kRect, "Rect", "ffff", "Rect"),
    Row<PhysicalProperties>(Type::kPhysicalProperties, "PhysicalProperties", "Iffffff"),
    Row<UniqueId>(Type::kUniqueId, "UniqueId", "QII"),
    Row<NumberSequence>(Type::kNumberSequence, "NumberSequence", "fff"),
    Row<ColorSequence>(Type::kColorSequence, "ColorSequence", "fffff"),
    Row<Font>(Type::kFont, "Font", "ssHb"),
    Row<Content>(Type::kContent, "Content", "sII"),
    Row<EnumItem>(Type::kEnumItem, "EnumItem", "sI"),
    Row<TweenInfo>(Type::kTweenInfo, "TweenInfo", "ffiIII", "TweenInfo"),
    Row<Digest>(Type::kDigest, "Digest", "QQQ"),
    Row<UnknownBinary>(Type::kUnknownBinary, "UnknownBinary", "sIbI"),
    Row<UnknownXml>(Type::kUnknownXml, "UnknownXml", "ss"),
};
static_assert(std::ranges::all_of(kTypes,
                                  [](const TypeInfo& info) {
                                    return &info == &kTypes[static_cast<size_t>(info.type)] &&
                                           info.has_views == HasViews(info.type);
                                  }),
              "each Type needs a row, in its order");

std::span<const std::byte> FieldBytes(Value value) {
  if (value.type() == Type::kNumberSequence) return std::as_bytes(value.as<NumberSequence>());
  if (value.type() == Type::kColorSequence) return std::as_bytes(value.as<ColorSequence>());
  return {static_cast<const std::byte*>(value.cell()), InfoOf(value.type()).cell_size};
}

Value WithFieldBytes(Type type, std::span<const std::byte> bytes, Arena& arena) {
  const auto store = [&]<typename Keypoint>(Keypoint) {
    const auto* const first = reinterpret_cast<const Keypoint*>(bytes.data());
    return Store(arena, type, std::span(first, bytes.size() / sizeof(Keypoint)));
  };
  if (type == Type::kNumberSequence) return store(NumberKeypoint());
  if (type == Type::kColorSequence) return store(ColorKeypoint());
  return {type, bytes.data()};
}

}  // namespace gd::inline codec
