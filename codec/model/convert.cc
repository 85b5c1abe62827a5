#include "codec/model/convert.h"

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <optional>
#include <string_view>
#include <utility>

namespace gd::inline codec {
namespace {

constexpr double kMaxExactInteger = 0x1p53;

std::optional<double> ExactReal(Value value) {
  if (value.type() == Type::kFloat) return value.as<float>();
  if (value.type() == Type::kDouble) return value.as<double>();
  const std::optional<int64_t> integer = IntegerOf(value);
  if (!integer || std::abs(static_cast<double>(*integer)) >= kMaxExactInteger) return std::nullopt;
  return static_cast<double>(*integer);
}

template <typename Cell>
Value ToInteger(Value value, Type type, Arena& arena) {
  const std::optional<int64_t> integer = IntegerOf(value);
  if (!integer || !std::in_range<Cell>(*integer)) return {};
  return Store(arena, type, static_cast<Cell>(*integer));
}

bool FitsFloat(double real) {
  return !std::isfinite(real) ||
         (std::abs(real) <= std::numeric_limits<float>::max() && static_cast<float>(real) == real);
}

}  // namespace

Value ConvertExactly(Value value, Type type, Arena& arena) {
  const Type from = value.type();
  if (from == type || (IsString(from) && IsString(type))) return {type, value.cell()};
  if (IsString(type) && from == Type::kContent && value.as<Content>().kind != Content::kObject) {
    return {type, &value.as<Content>().uri};
  }
  switch (type) {
    case Type::kInt32:
      return ToInteger<int32_t>(value, type, arena);
    case Type::kInt64:
      return ToInteger<int64_t>(value, type, arena);
    case Type::kEnum:
    case Type::kBrickColor:
      return ToInteger<uint32_t>(value, type, arena);
    case Type::kSecurityCapabilities:
      return ToInteger<uint64_t>(value, type, arena);
    case Type::kFloat: {
      const std::optional<double> real = ExactReal(value);
      return real && FitsFloat(*real) ? Store(arena, type, static_cast<float>(*real)) : Value();
    }
    case Type::kDouble: {
      const std::optional<double> real = ExactReal(value);
      return real ? Store(arena, type, *real) : Value();
    }
    case Type::kContent:
      if (!IsString(from)) return {};
      if (value.bytes().empty()) return ZeroValue(type);
      return Store(arena, type, Content{value.bytes(), Content::kUri});
    case Type::kColor3: {
      if (from != Type::kColor3uint8) return {};
      const auto [r, g, b] = value.as<Color3uint8>();
      const auto channel = [](uint8_t byte) { return static_cast<float>(byte) * (1.0F / 255); };
      return Store(arena, type, Color3{channel(r), channel(g), channel(b)});
    }
    case Type::kOptionalCFrame:
      if (from != Type::kCFrame) return {};
      return Store(arena, type, OptionalCFrame{value.as<CFrame>(), 1});
    case Type::kQuaternionCFrame:
      if (from != Type::kCFrame) return {};
      return Store(arena, type, QuaternionCFrame{value.as<CFrame>()});
    default:
      return {};
  }
}

std::optional<Column> MapColumn(const Column& column, size_t row_count, Type type,
                                absl::FunctionRef<Value(Value)> map, Arena& arena) {
  const size_t size = CellSize(type);
  const size_t cell_count = column.uniform() ? 1 : row_count;
  std::byte* const cells = arena.AllocateBytes(cell_count * size);
  for (uint32_t row = 0; row < cell_count; ++row) {
    const Value value = map(column[row]);
    if (!value || value.type() != type) return std::nullopt;
    std::memcpy(cells + row * size, value.cell(), size);
  }
  return Column{column.name, cells, column.uniform() ? 0 : static_cast<uint32_t>(size), type};
}

}  // namespace gd::inline codec
