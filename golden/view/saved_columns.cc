#include "golden/view/saved_columns.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string_view>

#include "golden/schema/schema.h"

namespace gd::inline golden {

SavedColumns::SavedColumns(const Document& document) : document_(&document) {
  classes_.reserve(document.tables.size());
  for (const Table& table : document.tables) classes_[table.class_name].tables.push_back(&table);
}

const SavedColumns::Class& SavedColumns::Of(std::string_view class_name) {
  Class& saved = classes_[class_name];
  if (saved.is_indexed) return saved;
  const ClassSchema schema(class_name);
  const auto count_saved = [](const ClassSchema& of) {
    return static_cast<size_t>(std::ranges::count_if(of.Properties(), &PropertySchema::saved));
  };
  // A file can have any number of unknown classes, and each has the properties of an Instance.
  static const size_t kSavedByAnyInstance = count_saved(ClassSchema("Instance"));
  const size_t saved_count = schema.known() ? count_saved(schema) : kSavedByAnyInstance;
  saved.is_full = std::ranges::all_of(saved.tables, [&](const Table* table) {
    return document_->encoding != Encoding::kGolden && 2 * table->columns.size() > saved_count;
  });
  for (const Table* table : saved.tables) {
    saved.instance_count += table->instances.size();
    for (const Column& column : table->columns) {
      const auto add = [&](std::string_view property) {
        auto& places = saved.columns[property];
        if (places.empty() || places.back().first != table) places.emplace_back(table, &column);
      };
      const std::optional<PropertySchema> found = schema.Find(column.name);
      add(found ? found->name : column.name);
      if (found) std::ranges::for_each(found->successors, add);
    }
  }
  saved.is_indexed = true;
  return saved;
}

}  // namespace gd::inline golden
