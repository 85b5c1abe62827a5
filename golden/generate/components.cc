#include "golden/generate/components.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

namespace gd::inline golden {
namespace {

// The kinds of a cell's components in order, `-` being four bytes that are none. A sequence has the
// layout of its keypoint.
std::string_view Layout(Type type) {
  switch (type) {
    case Type::kInt32:
    case Type::kEnum:
      return "4";
    case Type::kInt64:
    case Type::kSecurityCapabilities:
      return "8";
    case Type::kFloat:
      return "f";
    case Type::kDouble:
      return "d";
    case Type::kUDim:
      return "f4";
    case Type::kUDim2:
      return "f4f4";
    case Type::kVector2:
    case Type::kNumberRange:
      return "ff";
    case Type::kVector3:
    case Type::kColor3:
    case Type::kNumberSequence:
      return "fff";
    case Type::kRect:
      return "ffff";
    case Type::kColorSequence:
      return "fffff";
    case Type::kRay:
      return "ffffff";
    case Type::kColor3uint8:
      return "111";
    case Type::kVector2int16:
      return "22";
    case Type::kVector3int16:
      return "222";
    case Type::kCFrame:
    case Type::kOptionalCFrame:
      return "ffffffffffff";
    case Type::kPhysicalProperties:
      return "-ffffff";
    case Type::kUniqueId:
      return "844";
    case Type::kTweenInfo:
      return "ff444";
    default:
      return "";
  }
}

void MapCell(std::string_view layout, std::byte* cell, size_t& index, ComponentMap map) {
  static_assert(std::endian::native == std::endian::little);
  for (const char kind : layout) {
    if (kind != '-') {
      uint64_t bits = 0;
      std::memcpy(&bits, cell, ComponentSize(kind));
      bits = map(kind, index++, bits);
      std::memcpy(cell, &bits, ComponentSize(kind));
    }
    cell += ComponentSize(kind);
  }
}

template <typename Keypoint>
Value MapKeypoints(Value value, ComponentMap map, Arena& arena) {
  const auto source = value.as<std::span<const Keypoint>>();
  const std::span<Keypoint> keypoints = arena.Allocate<Keypoint>(source.size());
  std::ranges::copy(source, keypoints.begin());
  size_t index = 0;
  for (Keypoint& keypoint : keypoints) {
    MapCell(Layout(value.type()), reinterpret_cast<std::byte*>(&keypoint), index, map);
  }
  return Store(arena, value.type(), std::span<const Keypoint>(keypoints));
}

}  // namespace

bool HasComponents(Type type) { return !Layout(type).empty(); }

size_t ComponentSize(char kind) {
  if (kind == 'f' || kind == '-') return 4;
  return kind == 'd' ? 8 : static_cast<size_t>(kind - '0');
}

Value MapComponents(Value value, ComponentMap map, Arena& arena) {
  if (value.type() == Type::kNumberSequence) return MapKeypoints<NumberKeypoint>(value, map, arena);
  if (value.type() == Type::kColorSequence) return MapKeypoints<ColorKeypoint>(value, map, arena);
  std::byte* const cell = arena.AllocateBytes(CellSize(value.type()));
  std::memcpy(cell, value.cell(), CellSize(value.type()));
  size_t index = 0;
  MapCell(Layout(value.type()), cell, index, map);
  return {value.type(), cell};
}

}  // namespace gd::inline golden
