#include "golden/generate/changed_value.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"
#include "golden/generate/script.h"

namespace gd::inline golden {

const Column& DrawColumn(const Table& table, Random& random) {
  static constexpr std::string_view kOftenEdited[] = {"CFrame", "size", "Color3uint8",  "Anchored",
                                                      "Value",  "Text", "Transparency", "Position"};
  const Column* column = table.Find(random.Pick(kOftenEdited));
  return column != nullptr ? *column : random.Pick(table.columns);
}

Value ChangedValue(const Table& table, const Column& column, uint32_t row, Random& random,
                   Arena& arena) {
  const Value value = column[row];
  const int step = random.Between(1, 40);
  const float distance = static_cast<float>(step) / 4;
  const auto changed = [&](auto cell, auto change) {
    change(cell);
    return Store(arena, column.type, cell);
  };
  const auto stepped = [&](auto number) {
    return Store(arena, column.type, number > 0 ? number - step : number + step);
  };
  switch (column.type) {
    case Type::kBool:
      return Store(arena, Type::kBool, !value.as<bool>());
    case Type::kInt32:
      return stepped(value.as<int32_t>());
    case Type::kInt64:
      return stepped(value.as<int64_t>());
    case Type::kFloat:
      return Store(arena, Type::kFloat, value.as<float>() + distance / 16);
    case Type::kDouble:
      return Store(arena, Type::kDouble, value.as<double>() + distance);
    case Type::kVector2:
      return changed(value.as<Vector2>(), [&](Vector2& v) { v.y += distance; });
    case Type::kVector3:
      return changed(value.as<Vector3>(), [&](Vector3& v) { v.x += distance; });
    case Type::kCFrame:
      return changed(value.as<CFrame>(), [&](CFrame& frame) { frame.position.y += distance; });
    case Type::kUDim2:
      return changed(value.as<UDim2>(), [&](UDim2& size) { size.x.offset ^= step; });
    case Type::kColor3:
      return changed(value.as<Color3>(), [&](Color3& color) { color.g = distance / 10; });
    case Type::kColor3uint8:
      return changed(value.as<Color3uint8>(), [&](Color3uint8& color) { color.g ^= step; });
    case Type::kEnum:
    case Type::kBrickColor:
      // A number that another instance uses is a valid one.
      return column[static_cast<uint32_t>(random.Below(table.instances.size()))];
    case Type::kString:
      if (column.name != "Text" && (column.name != "Value" || table.class_name != "StringValue")) {
        return {};
      }
      return Store(arena, Type::kString, arena.Copy(Concat(value.bytes(), step)));
    default:
      return {};
  }
}

std::string_view ChangedSource(std::string_view source, Random& random, Arena& arena) {
  std::vector<size_t> starts = {0};
  for (size_t i = 0; i < source.size(); ++i) {
    if (source[i] == '\n') starts.push_back(i + 1);
  }
  const size_t first = random.Below(starts.size());
  const size_t last = std::min<size_t>(first + random.Below(3), starts.size() - 1);
  const bool is_crlf = source.find("\r\n") != std::string_view::npos;
  std::string result(source.substr(0, starts[first]));
  for (int added = random.Between(first == last ? 1 : 0, 3); added > 0; --added) {
    Append(result, GenerateStatement(random), is_crlf ? "\r\n" : "\n");
  }
  return arena.Copy(result.append(source.substr(starts[last])));
}

}  // namespace gd::inline golden
