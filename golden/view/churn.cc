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

// Studio saves every property that it knows. Goldens, Rojo and people leave out the defaults, so
// there a missing property says nothing about the release.
bool ShowsThatPropertyIsUnknown(const SavedColumns::Class& saved, std::string_view class_name,
                                std::string_view property) {
  return !saved.columns.contains(property) &&
         (saved.is_full || !ClassSchema(class_name).Find(property));
}

// The instances that hold the value which over half of their class has, by Boyer and Moore's vote.
HashSet<InstanceId> InstancesWithUsualValue(const SavedColumns::Class& saved,
                                            std::string_view property) {
  const auto found = saved.columns.find(property);
  if (found == saved.columns.end()) return {};
  const auto for_each_value = [&](const auto& visit) {
    for (const auto& [table, column] : found->second) {
      if (column->type == Type::kRef) continue;
      for (uint32_t row = 0; row < table->instances.size(); ++row) {
        visit(table->instances[row], (*column)[row]);
      }
    }
  };
  Value usual;
  size_t lead = 0;
  for_each_value([&](InstanceId, Value value) {
    if (lead == 0) usual = value;
    lead = Identical(value, usual) ? lead + 1 : lead - 1;
  });
  HashSet<InstanceId> ids;
  for_each_value([&](InstanceId id, Value value) {
    if (Identical(value, usual)) ids.insert(id);
  });
  if (2 * ids.size() <= saved.instance_count) ids.clear();
  return ids;
}

}  // namespace

const SavedColumns::Class& ChurnFinder::SavedIn(const View& view, std::string_view class_name) {
  std::optional<SavedColumns>& saved = &view == old_ ? old_columns_ : new_columns_;
  return (saved ? *saved : saved.emplace(view.document())).Of(class_name);
}

bool ChurnFinder::IsFilledInOnlyBy(const View& view, InstanceId id, std::string_view property) {
  const std::string_view class_name = view.class_name(id);
  const View& other = &view == old_ ? *new_ : *old_;
  if (!ShowsThatPropertyIsUnknown(SavedIn(other, class_name), class_name, property)) return false;
  auto found = filled_in_.find({&view, class_name, property});
  if (found == filled_in_.end()) {
    found = filled_in_.try_emplace({&view, class_name, names_.Copy(property)}).first;
    found->second = InstancesWithUsualValue(SavedIn(view, class_name), property);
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
