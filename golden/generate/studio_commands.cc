#include "golden/generate/studio_commands.h"

#include <algorithm>
#include <optional>
#include <string_view>
#include <vector>

#include "golden/generate/resave.h"
#include "golden/schema/schema.h"

namespace gd::inline golden {

void StudioCommands::RenewId(InstanceId id) {
  editor_.Set(id, "UniqueId", Type::kUniqueId, NewUniqueId(random_));
}

InstanceId StudioCommands::Insert(InstanceId parent, std::string_view class_name,
                                  std::string_view name) {
  const InstanceId id = editor_.Add(parent, class_name);
  editor_.Set(id, "Name", Type::kString, name);
  RenewId(id);
  return id;
}

InstanceId StudioCommands::Paste(InstanceId original, InstanceId parent) {
  const Tree& tree = document_.tree;
  const InstanceId first = editor_.instance_count();
  const auto copy_of = [&](InstanceId id) {
    return tree.Contains(original, id) ? first + (id - original) : id;
  };
  for (InstanceId id = original; id < tree.end(original); ++id) {
    const InstanceId copy =
        editor_.Add(id == original ? parent : copy_of(tree.parent(id)), document_.class_name(id));
    for (const auto& [name, value] : editor_.Properties(id)) {
      editor_.Set(copy, name, MapReferences(name, value, copy_of, editor_.arena()));
    }
    RenewId(copy);
  }
  return first;
}

void StudioCommands::Transform(const ToolMotion& motion, InstanceId original, InstanceId root) {
  for (InstanceId id = root; id <= root + document_.tree.descendant_count(original); ++id) {
    for (const NamedValue& property : editor_.Properties(id)) {
      const Value carried = motion.Carried(editor_.class_name(id), property, editor_.arena());
      if (carried.cell() != property.value.cell()) editor_.Set(id, property.name, carried);
    }
  }
}

void StudioCommands::Group(const std::vector<InstanceId>& siblings, bool as_model) {
  const std::string_view class_name = as_model ? "Model" : "Folder";
  const InstanceId group = Insert(editor_.parent(siblings[0]), class_name, class_name);
  for (const InstanceId id : siblings) editor_.Move(id, group);
  // An older Studio saves no model's scale.
  const auto is_older = [](const Table& table) {
    return table.class_name == "Model" && table.Find("ScaleFactor") == nullptr;
  };
  if (as_model && std::ranges::none_of(document_.tables, is_older)) {
    editor_.Set(group, "ScaleFactor", Type::kFloat, 1.0F);
  }
  const std::optional<Vector3> position = FirstPartPosition(document_, siblings[0]);
  if (as_model && position) {
    editor_.Set(group, "WorldPivotData", Type::kOptionalCFrame, OptionalCFrame{{*position}, 1});
  }
}

void StudioCommands::Ungroup(InstanceId group) {
  for (const InstanceId id : document_.tree.children(group)) {
    editor_.Move(id, editor_.parent(group));
  }
  editor_.Remove(group);
}

void StudioCommands::ChangeClass(InstanceId id, std::string_view class_name) {
  const ClassSchema schema(class_name);
  for (const NamedValue& property : editor_.Properties(id)) {
    if (!schema.Find(property.name)) editor_.Set(id, property.name, Value());
  }
  editor_.SetClass(id, class_name);
  editor_.Move(id, editor_.parent(id));
  RenewId(id);
}

}  // namespace gd::inline golden
