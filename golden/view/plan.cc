#include "golden/view/plan.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "base/text.h"
#include "codec/model/attributes.h"
#include "golden/view/direct.h"
#include "golden/view/noise.h"
#include "golden/view/unknown_names.h"

namespace gd::inline golden {
namespace {

// The plugin lists under `ignore` the properties that it failed to read, so they count as
// unchecked.
Treatment Ignored(const ViewPlan& plan) {
  return plan.scriptable_only ? Treatment::kUnchecked : Treatment::kHidden;
}

Slot SlotOf(std::string_view class_name, const PropertySchema& property) {
  return {property.name == kTagsProperty ? Slot::kTags : Slot::kTyped, property.type,
          IsString(property.type) ? FindBlobKind(class_name, property.name) : BlobKind::kNone};
}

class TablePlanner {
 public:
  TablePlanner(const Table& table, const ViewPlan& plan, Arena& arena)
      : table_(table), plan_(plan), arena_(arena), schema_(table.class_name) {}

  TablePlan Run() && {
    result_.is_part = schema_.IsA("BasePart");
    if (const Value size = result_.is_part ? schema_.Default("Size", arena_) : Value()) {
      result_.default_size = size.as<Vector3>();
    }
    result_.fields.reserve(table_.columns.size());
    spellings_.reserve(table_.columns.size());
    for (const Column& column : table_.columns) AddColumn(column);
    ChooseSpellings();
    for (Field& field : result_.fields) field.is_direct = CanBeReadDirectly(field);
    if (!std::ranges::is_sorted(result_.fields, NameOrder(), &Field::name)) {
      std::ranges::stable_sort(result_.fields, NameOrder(), &Field::name);
    }
    return std::move(result_);
  }

 private:
  // A column that gives a property of the schema. Of several, Studio goes by the lowest rank.
  struct Spelling {
    PropertySchema property;
    Source source;
    int rank;
  };

  bool is_golden() const { return plan_.document->encoding == Encoding::kGolden; }

  Field& AddField(std::string_view name, Source source, Treatment treatment) {
    return result_.fields.emplace_back(Field{
        .name = name, .name_hash = HashBytes(name), .source = source, .treatment = treatment});
  }

  Treatment Treat(std::string_view name, const PropertySchema* described) const {
    return TreatmentOf(plan_, table_.class_name, schema_, name, described);
  }

  void AddUnknown(std::string_view name, const Column& column) {
    // A newer Studio may add it to every instance of the class at once.
    AddField(name, {&column}, Treat(name, nullptr)).is_unstable = schema_.known();
  }

  void AddColumn(const Column& column) {
    if (column.name == "Name") {
      if (IsString(column.type)) {
        result_.names = &column;
      } else {
        AddUnknown("\\Name", column);
      }
    } else if (is_golden() && column.name.starts_with('@')) {
      const Treatment treatment = TreatmentOfAttribute(plan_, table_.class_name, column.name);
      AddField(column.name, {&column}, treatment).slot = {Slot::kAttribute};
    } else {
      AddProperty(column);
    }
  }

  void AddProperty(const Column& column) {
    std::optional<PropertySchema> property = schema_.Find(column.name);
    if (!property) {
      return AddUnknown(is_golden() ? column.name : ViewNameOfUnknown(column.name, arena_), column);
    }
    const int rank = column.name == property->saved_name ? 0
                     : column.name == property->name     ? 1
                                                         : 2;
    if (property->migration == Migration::kNone) {
      spellings_.push_back({*std::move(property), {&column}, rank});
      return;
    }
    for (const std::string_view name : property->successors) {
      if (std::optional<PropertySchema> successor = schema_.Find(name)) {
        spellings_.push_back({*std::move(successor), {&column, property->migration}, 3 + rank});
      }
    }
  }

  void ChooseSpellings() {
    std::ranges::sort(spellings_, {}, [](const Spelling& spelling) {
      return std::tie(spelling.property.name, spelling.rank, spelling.source.column);
    });
    const Spelling* winner = nullptr;
    for (const Spelling& spelling : spellings_) {
      if (winner != nullptr && winner->property.name == spelling.property.name) {
        AddSuperseded(spelling, *winner);
      } else {
        winner = &spelling;
        AddWinner(spelling);
      }
    }
  }

  void AddWinner(const Spelling& spelling) {
    const auto& [property, source, rank] = spelling;
    const Treatment treatment = Treat(property.name, &property);
    Field& field = AddField(property.name, source, treatment);
    field.enum_name = property.enum_name;
    field.slot = SlotOf(table_.class_name, property);
    field.default_value = DefaultOf(plan_, table_.class_name, schema_, property, arena_);
    const Derivation* derivation = plan_.raw ? nullptr : FindDerivation(schema_, property.name);
    if (derivation != nullptr && (derivation->kind == Derivation::kHulls ||
                                  derivation->kind == Derivation::kHiddenBesideSource)) {
      field.derivation = derivation;
      field.is_unstable = true;
    }
    const Type type = source.column->type;
    if (property.name == kAttributesProperty && IsString(type)) field.kind = Field::kAttributes;
    if (property.name == "UniqueId" && type == Type::kUniqueId) result_.unique_ids = source.column;
    const bool is_frame = result_.is_part && property.name == "CFrame";
    if (is_frame && type == Type::kCFrame) result_.placements = source.column;
    if (result_.is_part && property.name == "Size" && type == Type::kVector3) {
      result_.sizes = source.column;
    }
    field.is_placement = is_frame || property.name == "WorldPivotData";

    if (source.migration == Migration::kNone || source.migration == Migration::kSameValue) return;
    if (const std::optional<PropertySchema> retired = schema_.Find(source.column->name)) {
      Field& rest = AddField(retired->name, source, treatment);
      rest.kind = Field::kUnmigrated;
      rest.enum_name = retired->enum_name;
      rest.slot = SlotOf(table_.class_name, *retired);
    }
  }

  // Nobody has published which spelling Studio goes by, so a contradiction is content.
  void AddSuperseded(const Spelling& spelling, const Spelling& winner) {
    const PropertySchema& property = winner.property;
    const std::string_view name =
        arena_.Copy(Concat(property.name, "_as_", spelling.source.column->name));
    Treatment treatment = Treat(property.name, &property);
    if (treatment == Treatment::kShown) treatment = Treat(name, nullptr);
    if (spelling.source.migration == Migration::kFontToFontFace) {
      std::ranges::find(result_.fields, property.name, &Field::name)->other = spelling.source;
    }
    Field& field = AddField(name, spelling.source, treatment);
    field.kind = Field::kSuperseded;
    field.other = winner.source;
    field.slot = SlotOf(table_.class_name, property);
    field.default_value = DefaultOf(plan_, table_.class_name, schema_, property, arena_);
  }

  const Table& table_;
  const ViewPlan& plan_;
  Arena& arena_;
  const ClassSchema schema_;
  std::vector<Spelling> spellings_;
  TablePlan result_;
};

}  // namespace

const UniqueId* ViewPlan::unique_id(InstanceId id) const {
  const Location location = document->locations[id];
  const Column* column = tables[location.table].unique_ids;
  if (column == nullptr) return nullptr;
  const UniqueId& found = (*column)[location.row].as<UniqueId>();
  return (found.random | found.time | found.index) != 0 ? &found : nullptr;
}

Value ViewPlan::Denoised(Value value, Slot slot, Arena& scratch) const {
  if (raw || !value) return value;
  return WithoutNoise(normal_blobs->Of(value, slot.blob, blobs, scratch), slot, scratch);
}

TablePlan PlanTable(const Table& table, const ViewPlan& plan, Arena& arena) {
  return TablePlanner(table, plan, arena).Run();
}

Treatment TreatmentOf(const ViewPlan& plan, std::string_view class_name, const ClassSchema& schema,
                      std::string_view name, const PropertySchema* described) {
  const bool is_ignored = plan.rules.Ignores(class_name, name);
  if (const NoiseRule* rule = plan.raw ? nullptr : FindNoiseRule(schema, name)) {
    if (rule->scope == NoiseRule::kEveryInstance) return Treatment::kHidden;
    if (!is_ignored) return Treatment::kCameraState;
  }
  const Derivation* derivation = plan.raw ? nullptr : FindDerivation(schema, name);
  if (derivation != nullptr && derivation->kind == Derivation::kHidden) return Treatment::kHidden;
  if (is_ignored) return Ignored(plan);
  const bool is_readable = described != nullptr && described->readable && described->saved;
  return plan.scriptable_only && !is_readable ? Treatment::kUnchecked : Treatment::kShown;
}

Treatment TreatmentOfAttribute(const ViewPlan& plan, std::string_view class_name,
                               std::string_view name) {
  if (!plan.raw && IsNoiseAttribute(name)) return Treatment::kHidden;
  const bool is_ignored =
      plan.rules.Ignores(class_name, name) || plan.rules.Ignores(class_name, kAttributesProperty);
  return is_ignored ? Ignored(plan) : Treatment::kShown;
}

Value DefaultOf(const ViewPlan& plan, std::string_view class_name, const ClassSchema& schema,
                const PropertySchema& property, Arena& arena) {
  const Slot slot = SlotOf(class_name, property);
  const Value value = Canonical(schema.Default(property.name, arena), slot, plan.blobs, arena);
  return plan.Denoised(value, slot, arena);
}

}  // namespace gd::inline golden
