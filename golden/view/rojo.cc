#include "golden/view/rojo.h"

#include <cstdint>
#include <string_view>
#include <vector>

#include "codec/model/attributes.h"
#include "golden/view/plan.h"

namespace gd::inline golden {

void RojoIds::Add(const ViewPlan& plan, InstanceId id, Value value) {
  if (!value || !IsString(value.type()) || value.bytes().empty()) return;
  ids_.resize(plan.document->instance_count());
  ids_[id] = value.bytes();
  // Goldens of the first release lack these ids, and must still equal their models.
  if (plan.roles[id] == Role::kScaffold ||
      plan.rules.Ignores(plan.document->class_name(id), kRojoId)) {
    return;
  }
  auto& owners = plan.roles[id] == Role::kHidden ? hidden_owners_ : owners_;
  InstanceId& owner = owners.try_emplace(value.bytes(), id).first->second;
  if (owner != id) owner = kNoInstance;
}

InstanceId RojoIds::Find(std::string_view rojo_id) const {
  for (const auto* owners : {&owners_, &hidden_owners_}) {
    if (const auto owner = owners->find(rojo_id); owner != owners->end()) return owner->second;
  }
  return kNoInstance;
}

void RojoIds::Read(const ViewPlan& plan) {
  const Document& document = *plan.document;
  Arena scratch;
  Attributes attributes;
  for (uint32_t table = 0; table < plan.tables.size(); ++table) {
    const auto instances = document.tables[table].instances;
    for (const Field& field : plan.tables[table].fields) {
      if (field.kind != Field::kAttributes && field.name != kRojoId) continue;
      const Value first = (*field.source.column)[0];
      if (field.source.column->uniform() && IsString(first.type()) && first.bytes().empty())
        continue;
      for (uint32_t row = 0; row < instances.size(); ++row) {
        const Value cell = (*field.source.column)[row];
        if (field.kind != Field::kAttributes) {
          Add(plan, instances[row], cell);
        } else if (cell.bytes().find(kRojoId.substr(1)) != std::string_view::npos) {
          DecodeAttributes(cell.bytes(), scratch, attributes);
          for (const auto& [name, value] : attributes.entries) {
            if (name == kRojoId.substr(1)) Add(plan, instances[row], value);
          }
        }
      }
    }
  }
}

}  // namespace gd::inline golden
