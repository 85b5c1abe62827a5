#include "diff/report/html/property_reader.h"

#include <algorithm>
#include <string_view>

#include "codec/model/value.h"
#include "golden/schema/schema.h"
#include "golden/view/view.h"

namespace gd::inline diff {

void PropertyReader::Load(const View& view, InstanceId id) {
  class_name_ = view.class_name(id);
  view.Properties(id, arena_, properties_);
}

Value PropertyReader::Find(std::string_view name) {
  const auto property = std::ranges::find(properties_, name, &Property::name);
  if (property != properties_.end()) return property->value;
  const auto [entry, is_new] = defaults_.try_emplace({class_name_, name});
  if (is_new) entry->second = ClassSchema(class_name_).Default(name, arena_);
  return entry->second;
}

}  // namespace gd::inline diff
