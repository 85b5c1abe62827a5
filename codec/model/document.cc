#include "codec/model/document.h"

#include <algorithm>
#include <string_view>

namespace gd::inline codec {

const Column* Table::Find(std::string_view name) const {
  const auto column = std::ranges::lower_bound(columns, name, {}, &Column::name);
  return column != columns.end() && column->name == name ? &*column : nullptr;
}

Value Document::Find(InstanceId id, std::string_view property) const {
  const Column* column = table_of(id).Find(property);
  return column != nullptr ? (*column)[locations[id].row] : Value();
}

std::string_view Document::name(InstanceId id) const {
  const Value value = Find(id, "Name");
  return value && IsString(value.type()) ? value.bytes() : std::string_view();
}

}  // namespace gd::inline codec
