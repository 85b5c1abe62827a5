#include "golden/generate/edit_probe.h"

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "codec/model/editor.h"
#include "golden/schema/schema.h"
#include "golden/view/comparer.h"

namespace gd::inline golden {

bool IsStockClass(std::string_view name) {
  return ClassSchema(name).is_service() || name == "Camera" || name == "Terrain" ||
         name == "Instance" || (name.starts_with("Starter") && name.ends_with("Scripts")) ||
         (name.ends_with("Configuration") && name != "Configuration");
}

std::optional<ShownChange> ProbeChange(const Document& document, InstanceId id, NamedValue change) {
  DocumentBuilder builder;
  const InstanceId folder = builder.Add(kNoInstance, "Folder", {});
  const auto local = [&](NamedValue property) {
    const auto to_folder = [&](InstanceId) { return folder; };
    property.value = MapReferences(property.name, property.value, to_folder, builder.arena());
    return property;
  };
  std::vector<NamedValue> properties;
  for (const Column& column : document.table_of(id).columns) {
    properties.push_back(local({column.name, column[document.locations[id].row]}));
  }
  const InstanceId before = builder.Add(folder, document.class_name(id), properties);
  properties.push_back(local(change));
  const InstanceId after = builder.Add(folder, document.class_name(id), properties);

  const auto view = View::Create(std::make_shared<Document>(std::move(builder).Finish()), {});
  if (!view.ok()) return std::nullopt;
  Arena arena;
  std::vector<PropertyDifference> differences;
  PropertyComparer(**view, **view, /*tolerance=*/0)
      .Compare(
          before, after, [](InstanceId a, InstanceId b) { return a == b; }, arena, differences);
  if (differences.size() != 1) return std::nullopt;
  return ShownChange{std::string(differences[0].name), (*view)->content_hash(after)};
}

}  // namespace gd::inline golden
