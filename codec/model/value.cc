#include "codec/model/value.h"

#include <array>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string_view>

namespace gd {
namespace {

struct TypeInfo {
  std::string_view name;
  size_t cell_size;
  const void* zero;
};

template <typename Cell>
constexpr Cell kZero{};

template <typename Cell>
constexpr TypeInfo Info(std::string_view name, const Cell* zero = &kZero<Cell>) {
  static_assert(sizeof(Cell) <= kMaxCellSize);
  return {name, sizeof(Cell), zero};
}

// In the order of Type.
constexpr std::array<TypeInfo, kTypeCount> kTypes = {
    Info<std::string_view>("String"),
    Info<std::string_view>("ProtectedString"),
    Info<std::string_view>("BinaryString"),
    Info<std::string_view>("ContentId"),
    Info<std::string_view>("SharedString"),
    Info<std::string_view>("NetAssetRef"),
    Info<std::string_view>("Bytecode"),
    Info<bool>("Bool"),
    Info<int32_t>("Int32"),
    Info<int64_t>("Int64"),
    Info<float>("Float"),
    Info<double>("Double"),
    Info<uint32_t>("Enum"),
    Info<uint32_t>("BrickColor"),
    Info<uint64_t>("SecurityCapabilities"),
    Info<uint8_t>("Faces"),
    Info<uint8_t>("Axes"),
    Info<InstanceId>("Ref", &kNoInstance),
    Info<UDim>("UDim"),
    Info<UDim2>("UDim2"),
    Info<Ray>("Ray"),
    Info<Color3>("Color3"),
    Info<Color3uint8>("Color3uint8"),
    Info<Vector2>("Vector2"),
    Info<Vector3>("Vector3"),
    Info<Vector2int16>("Vector2int16"),
    Info<Vector3int16>("Vector3int16"),
    Info<CFrame>("CFrame"),
    Info<QuaternionCFrame>("QuaternionCFrame"),
    Info<OptionalCFrame>("OptionalCFrame"),
    Info<NumberRange>("NumberRange"),
    Info<Rect>("Rect"),
    Info<PhysicalProperties>("PhysicalProperties"),
    Info<UniqueId>("UniqueId"),
    Info<NumberSequence>("NumberSequence"),
    Info<ColorSequence>("ColorSequence"),
    Info<Font>("Font"),
    Info<Content>("Content"),
    Info<EnumItem>("EnumItem"),
    Info<TweenInfo>("TweenInfo"),
    Info<Digest>("Digest"),
    Info<UnknownBinary>("UnknownBinary"),
    Info<UnknownXml>("UnknownXml"),
};

template <typename Keypoint>
bool SameKeypoints(std::span<const Keypoint> a, std::span<const Keypoint> b) {
  return a.size() == b.size() && (a.empty() || std::memcmp(static_cast<const void*>(a.data()),
                                                           b.data(), a.size_bytes()) == 0);
}

// Many rows view one blob, which must not be read once for each of them.
bool SameBytes(std::string_view a, std::string_view b) {
  return a.size() == b.size() && (a.data() == b.data() || a == b);
}

// With a constant size, the commonest cells need no call.
bool SameCells(const void* a, const void* b, size_t size) {
  if (size == 1) return std::memcmp(a, b, 1) == 0;
  if (size == 4) return std::memcmp(a, b, 4) == 0;
  if (size == 8) return std::memcmp(a, b, 8) == 0;
  if (size == 12) return std::memcmp(a, b, 12) == 0;
  if (size == sizeof(CFrame)) return std::memcmp(a, b, sizeof(CFrame)) == 0;
  return std::memcmp(a, b, size) == 0;
}

}  // namespace

size_t CellSize(Type type) { return kTypes[static_cast<size_t>(type)].cell_size; }

std::string_view TypeName(Type type) { return kTypes[static_cast<size_t>(type)].name; }

Value ZeroValue(Type type) { return {type, kTypes[static_cast<size_t>(type)].zero}; }

std::optional<int64_t> IntegerOf(Value value) {
  switch (value.type()) {
    case Type::kInt32:
      return value.as<int32_t>();
    case Type::kInt64:
      return value.as<int64_t>();
    case Type::kEnum:
    case Type::kBrickColor:
      return value.as<uint32_t>();
    default:
      return std::nullopt;
  }
}

bool Identical(Value a, Value b) {
  if (!a || !b) return !a && !b;
  if (a.type() != b.type()) return false;
  if (IsString(a.type())) return SameBytes(a.bytes(), b.bytes());
  switch (a.type()) {
    case Type::kNumberSequence:
      return SameKeypoints(a.as<NumberSequence>(), b.as<NumberSequence>());
    case Type::kColorSequence:
      return SameKeypoints(a.as<ColorSequence>(), b.as<ColorSequence>());
    case Type::kFont: {
      const Font &x = a.as<Font>(), &y = b.as<Font>();
      return x.family == y.family && x.cached_face_id == y.cached_face_id && x.weight == y.weight &&
             x.style == y.style;
    }
    case Type::kContent: {
      const Content &x = a.as<Content>(), &y = b.as<Content>();
      return x.kind == y.kind && x.uri == y.uri && x.object == y.object;
    }
    case Type::kEnumItem: {
      const EnumItem &x = a.as<EnumItem>(), &y = b.as<EnumItem>();
      return x.enum_name == y.enum_name && x.value == y.value;
    }
    case Type::kUnknownBinary: {
      const UnknownBinary &x = a.as<UnknownBinary>(), &y = b.as<UnknownBinary>();
      return x.type_id == y.type_id && x.row == y.row && x.row_count == y.row_count &&
             SameBytes(x.column, y.column);
    }
    case Type::kUnknownXml: {
      const UnknownXml &x = a.as<UnknownXml>(), &y = b.as<UnknownXml>();
      return x.tag == y.tag && x.markup == y.markup;
    }
    default:
      return SameCells(a.cell(), b.cell(), CellSize(a.type()));
  }
}

Value CopyDeep(Arena& arena, Value value) {
  if (!value) return value;
  const Type type = value.type();
  if (IsString(type)) return Store(arena, type, arena.Copy(value.bytes()));
  const auto store_with = [&](auto cell, auto... views) {
    ((cell.*views = arena.Copy(cell.*views)), ...);
    return Store(arena, type, cell);
  };
  switch (type) {
    case Type::kNumberSequence:
      return Store(arena, type, arena.CopyItems(value.as<NumberSequence>()));
    case Type::kColorSequence:
      return Store(arena, type, arena.CopyItems(value.as<ColorSequence>()));
    case Type::kFont:
      return store_with(value.as<Font>(), &Font::family, &Font::cached_face_id);
    case Type::kContent:
      return store_with(value.as<Content>(), &Content::uri);
    case Type::kEnumItem:
      return store_with(value.as<EnumItem>(), &EnumItem::enum_name);
    case Type::kUnknownBinary:
      return store_with(value.as<UnknownBinary>(), &UnknownBinary::column);
    case Type::kUnknownXml:
      return store_with(value.as<UnknownXml>(), &UnknownXml::tag, &UnknownXml::markup);
    default:
      return {type, std::memcpy(arena.AllocateBytes(CellSize(type)), value.cell(), CellSize(type))};
  }
}

}  // namespace gd
