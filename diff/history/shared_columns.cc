#include "diff/history/shared_columns.h"

#include <algorithm>
#include <optional>
#include <string_view>

#include "base/arena.h"
#include "codec/model/convert.h"
#include "golden/schema/schema.h"

namespace gd::inline diff {

SharedColumns::SharedColumns(const Document& present, const SubtreeSelection& replaced) {
  if (present.encoding != Encoding::kBinary) return;
  for (const Table& table : present.tables) {
    if (std::ranges::all_of(table.instances,
                            [&](InstanceId id) { return replaced.contains(id); })) {
      continue;
    }
    tables_.emplace(table.class_name, &table);
  }
}

bool SharedColumns::Allow(std::string_view class_name, std::string_view property,
                          Value value) const {
  const auto table = tables_.find(class_name);
  if (table == tables_.end()) return true;
  const Column* const column = table->second->Find(property);
  if (value && column != nullptr && value.type() == column->type) return true;
  // The writer fills the gaps of a known property with its default, and brings it to its own type.
  const std::optional<PropertySchema> known = ClassSchema(class_name).Find(property);
  if (!value) return known.has_value();
  Arena arena;
  const auto converts = [&](Value from, Type type) {
    return from.type() == type || (IsString(from.type()) && IsString(type)) ||
           ConvertExactly(from, type, arena);
  };
  if (column == nullptr) return known && converts(value, known->type);
  return converts(value, column->type) ||
         (known && converts(value, known->type) && converts((*column)[0], known->type));
}

}  // namespace gd::inline diff
