#include "golden/generate/property_list.h"

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <initializer_list>
#include <string_view>

namespace gd::inline golden {

PropertyList& PropertyList::Set(std::string_view name, Value value) {
  const auto index =
      static_cast<size_t>(std::ranges::find(values_, name, &NamedValue::name) - values_.begin());
  if (index == values_.size()) {
    values_.push_back({name});
    cells_.emplace_back();
  }
  std::memcpy(&cells_[index], value.cell(), CellSize(value.type()));
  values_[index].value = Value(value.type(), &cells_[index]);
  return *this;
}

PropertyList& PropertyList::SetZero(std::initializer_list<std::string_view> names, Type type) {
  for (const std::string_view name : names) Set(name, ZeroValue(type));
  return *this;
}

}  // namespace gd::inline golden
