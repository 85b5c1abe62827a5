#include "golden/view/rojo.h"

#include <cstdint>
#include <string_view>
#include <vector>

#include "codec/model/attributes.h"
#include "golden/view/plan.h"

namespace gd {

std::vector<std::string_view> ReadRojoIds(const ViewPlan& plan) {
  const Document& document = *plan.document;
  std::vector<std::string_view> ids;
  const auto keep = [&](InstanceId id, Value value) {
    if (!value || !IsString(value.type())) return;
    ids.resize(document.instance_count());
    ids[id] = value.bytes();
  };
  Arena scratch;
  Attributes attributes;
  for (uint32_t table = 0; table < plan.tables.size(); ++table) {
    const auto instances = document.tables[table].instances;
    for (const Field& field : plan.tables[table].fields) {
      if (field.kind != Field::kAttributes && field.name != kRojoId) continue;
      for (uint32_t row = 0; row < instances.size(); ++row) {
        const Value cell = (*field.source.column)[row];
        if (field.kind != Field::kAttributes) {
          keep(instances[row], cell);
        } else if (cell.bytes().find(kRojoId.substr(1)) != std::string_view::npos) {
          DecodeAttributes(cell.bytes(), scratch, attributes);
          for (const auto& [name, value] : attributes.entries) {
            if (name == kRojoId.substr(1)) keep(instances[row], value);
          }
        }
      }
    }
  }
  return ids;
}

}  // namespace gd
