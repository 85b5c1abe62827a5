#include "codec/model/value.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>

#include "codec/model/types.h"

namespace gd::inline codec {
namespace {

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

size_t CellSize(Type type) { return InfoOf(type).cell_size; }

std::string_view TypeName(Type type) { return InfoOf(type).name; }

Value ZeroValue(Type type) { return {type, InfoOf(type).zero}; }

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
  const TypeInfo& info = InfoOf(a.type());
  if (!info.has_views) return SameCells(a.cell(), b.cell(), info.cell_size);
  const std::span<const std::byte> x = FieldBytes(a), y = FieldBytes(b);
  if (info.keypoint_size != 0) return std::ranges::equal(x, y);
  bool same = true;
  VisitLayout(info.fields, [&]<typename Member>(Member, size_t offset) {
    if constexpr (std::is_same_v<Member, std::string_view>) {
      same = same && SameBytes(Value(Type::kString, &x[offset]).bytes(),
                               Value(Type::kString, &y[offset]).bytes());
    } else {
      same = same && SameCells(&x[offset], &y[offset], sizeof(Member));
    }
  });
  return same;
}

Value CopyDeep(Arena& arena, Value value) {
  if (!value) return value;
  const Type type = value.type();
  if (IsString(type)) return Store(arena, type, arena.Copy(value.bytes()));
  const std::span<const std::byte> bytes = FieldBytes(value);
  std::byte* const copy = arena.AllocateBytes(bytes.size());
  if (!bytes.empty()) std::memcpy(copy, bytes.data(), bytes.size());
  if (!InfoOf(type).has_views) return {type, copy};
  VisitLayout(InfoOf(type).fields, [&]<typename Member>(Member, size_t offset) {
    if constexpr (std::is_same_v<Member, std::string_view>) {
      auto& view = *reinterpret_cast<std::string_view*>(copy + offset);
      view = arena.Copy(view);
    }
  });
  return WithFieldBytes(type, {copy, bytes.size()}, arena);
}

}  // namespace gd::inline codec
