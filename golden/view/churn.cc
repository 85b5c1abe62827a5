#include "golden/view/churn.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "golden/schema/schema.h"
#include "golden/view/canonical.h"
#include "golden/view/derived.h"
#include "golden/view/hash.h"
#include "golden/view/hidden_targets.h"
#include "golden/view/hulls.h"
#include "golden/view/rojo.h"

namespace gd::inline golden {
namespace {

// Each is a class and a property.
constexpr std::pair<std::string_view, std::string_view> kEditorState[] = {
    {"ScrollingFrame", "CanvasPosition"},
    {"ServiceVisibilityService", "HiddenServices"},
    {"ServiceVisibilityService", "VisibleServices"},
    {"StarterGui", "ShowDevelopmentGui"},
};

bool HoldsText(Value value) { return value && IsString(value.type()); }
bool HoldsBytes(Value value) { return HoldsText(value) && !value.bytes().empty(); }

// Releases differ on whether a material without an override has its own name, or none.
bool IsStockMaterialName(std::string_view property, Value value) {
  return HoldsText(value) && property.ends_with("Name") &&
         (value.bytes().empty() || value.bytes() == property.substr(0, property.size() - 4));
}

// Whether the instance has a mesh, and the same one on both sides.
bool KeepsSources(const Derivation& derivation, const View& old_view, InstanceId old_id,
                  const View& new_view, InstanceId new_id) {
  Arena arena;
  const auto sources = [&](const View& view, InstanceId id) {
    std::vector<Property> properties;
    view.Properties(id, arena, properties);
    std::erase_if(properties, [&](const Property& property) {
      return std::ranges::count(derivation.sources, property.name) == 0;
    });
    return properties;
  };
  const BlobHashes blobs;
  const std::vector<Property> old_sources = sources(old_view, old_id);
  return !old_sources.empty() &&
         std::ranges::equal(old_sources, sources(new_view, new_id),
                            [&](const Property& a, const Property& b) {
                              return a.name == b.name && SameValue(a.value, blobs, b.value, blobs);
                            });
}

// Releases that kept the hulls in `PhysicsData` saved a box in `PhysicalConfigData` as a filler.
HullFidelity TrueFidelity(const View& view, InstanceId id, std::string_view property, Value value) {
  const bool is_filler =
      property != "PhysicsData" && HoldsBytes(view.document().Find(id, "PhysicsData"));
  return is_filler ? HullFidelity::kUnknown : FidelityOfHulls(value);
}

bool ProvesNewFidelity(HullFidelity a, HullFidelity b) {
  using enum HullFidelity;
  return a != b && (a == kBox || b == kBox || (a != kUnknown && b != kUnknown));
}

// Studio computes a pivot for a model from before pivots existed.
bool AwaitsPivot(const View& view, InstanceId id) {
  const Value flag = view.document().Find(id, "NeedsPivotMigration");
  return flag && flag.type() == Type::kBool && flag.as<bool>();
}

const Column* ColumnOf(const Table& table, const ClassSchema& schema, std::string_view property) {
  for (const Column& column : table.columns) {
    const std::optional<PropertySchema> found = schema.Find(column.name);
    if (!found ? column.name == property
               : found->name == property || std::ranges::count(found->successors, property) > 0) {
      return &column;
    }
  }
  return nullptr;
}

// Studio saves every property that it knows. Goldens, Rojo and people leave out the defaults, so
// there a missing property says nothing about the release.
bool ShowsThatPropertyIsUnknown(const Document& document, std::string_view class_name,
                                std::string_view property) {
  const ClassSchema schema(class_name);
  const auto saved_count =
      static_cast<size_t>(std::ranges::count_if(schema.Properties(), &PropertySchema::saved));
  const bool may_be_sparse = schema.Find(property).has_value();
  return std::ranges::all_of(document.tables, [&](const Table& table) {
    if (table.class_name != class_name) return true;
    const bool is_full =
        document.encoding != Encoding::kGolden && 2 * table.columns.size() > saved_count;
    return (is_full || !may_be_sparse) && ColumnOf(table, schema, property) == nullptr;
  });
}

// Calls visit(id, value) for each instance of the class. The value is absent if it is not saved.
template <typename Visit>
void ForEachSavedValue(const Document& document, std::string_view class_name,
                       std::string_view property, Visit visit) {
  const ClassSchema schema(class_name);
  for (const Table& table : document.tables) {
    if (table.class_name != class_name) continue;
    const Column* column = ColumnOf(table, schema, property);
    const bool has_values = column != nullptr && column->type != Type::kRef;
    for (uint32_t row = 0; row < table.instances.size(); ++row) {
      visit(table.instances[row], has_values ? (*column)[row] : Value());
    }
  }
}

// The instances that hold the value which over half of their class has, by Boyer and Moore's vote.
HashSet<InstanceId> InstancesWithUsualValue(const Document& document, std::string_view class_name,
                                            std::string_view property) {
  Value usual;
  size_t lead = 0, count = 0;
  const auto is_usual = [&](Value value) { return value && usual && Identical(value, usual); };
  ForEachSavedValue(document, class_name, property, [&](InstanceId, Value value) {
    ++count;
    if (!value) return;
    if (lead == 0) usual = value;
    lead = is_usual(value) ? lead + 1 : lead - 1;
  });
  HashSet<InstanceId> ids;
  ForEachSavedValue(document, class_name, property, [&](InstanceId id, Value value) {
    if (is_usual(value)) ids.insert(id);
  });
  if (2 * ids.size() <= count) ids.clear();
  return ids;
}

}  // namespace

bool ChurnFinder::IsFilledInOnlyBy(const View& view, InstanceId id, std::string_view property) {
  const std::string_view class_name = view.class_name(id);
  auto found = filled_in_.find({&view, class_name, property});
  if (found == filled_in_.end()) {
    found = filled_in_.try_emplace({&view, class_name, names_.Copy(property)}).first;
    const View& other = &view == old_ ? *new_ : *old_;
    if (ShowsThatPropertyIsUnknown(other.document(), class_name, property)) {
      found->second = InstancesWithUsualValue(view.document(), class_name, property);
    }
  }
  return found->second.contains(id);
}

Churn ChurnFinder::Of(InstanceId old_id, InstanceId new_id, std::string_view property,
                      Value old_value, Value new_value) {
  if (old_id == kNoInstance || new_id == kNoInstance || new_->options().raw) return Churn::kNone;
  const std::string_view class_name = new_->class_name(new_id);
  if (class_name != old_->class_name(old_id)) return Churn::kNone;
  if (property.starts_with('@')) {
    const auto is_outside = [](Value value) {
      return HoldsText(value) && !NamesHiddenTarget(value);
    };
    const bool is_renewed =
        property.starts_with(kRojoTargetPrefix) && is_outside(old_value) && is_outside(new_value);
    return is_renewed ? Churn::kRojoTarget : Churn::kNone;
  }
  if (std::ranges::count(kEditorState, std::pair(class_name, property)) > 0 ||
      (class_name == "MaterialService" && IsStockMaterialName(property, old_value) &&
       IsStockMaterialName(property, new_value))) {
    return Churn::kEditorState;
  }
  const Derivation* derivation = FindDerivation(ClassSchema(class_name), property);
  if (derivation != nullptr && derivation->kind == Derivation::kHulls) {
    const bool is_edit = ProvesNewFidelity(TrueFidelity(*old_, old_id, property, old_value),
                                           TrueFidelity(*new_, new_id, property, new_value)) ||
                         !KeepsSources(*derivation, *old_, old_id, *new_, new_id);
    return is_edit ? Churn::kNone : Churn::kHulls;
  }
  if (property == "WorldPivotData" && !old_value && AwaitsPivot(*old_, old_id)) {
    return Churn::kNewProperty;
  }
  if (IsFilledInOnlyBy(*new_, new_id, property)) return Churn::kNewProperty;
  return IsFilledInOnlyBy(*old_, old_id, property) ? Churn::kDroppedProperty : Churn::kNone;
}

}  // namespace gd::inline golden
