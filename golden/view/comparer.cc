#include "golden/view/comparer.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/hash_table.h"
#include "base/text.h"
#include "golden/view/entries.h"
#include "golden/view/plan.h"

namespace gd::inline golden {

// The fields of one name in two tables. Either may be null.
struct FieldPair {
  const Field *old_field, *new_field;
  bool goes_by_cells;  // Identical cells mean identical entries, so most rows need no reading.
};

namespace {

// Calls visit(old item or null, new item or null) for each name of two lists in NameOrder.
template <typename List, typename Visit>
void ForEachName(const List& old_items, const List& new_items, Visit visit) {
  auto a = old_items.begin(), b = new_items.begin();
  while (a != old_items.end() || b != new_items.end()) {
    const bool has_both = a != old_items.end() && b != new_items.end();
    if (has_both && a->name == b->name) {
      visit(&*a++, &*b++);
    } else if (has_both ? NameOrder()(a->name, b->name) : a != old_items.end()) {
      visit(&*a++, nullptr);
    } else {
      visit(nullptr, &*b++);
    }
  }
}

bool GoesByCells(const Field& a, const Field& b) {
  const Type type = a.source.column->type;
  const Type other = b.source.column->type;
  // What a Rojo target means depends on which instance has its id.
  return !a.name.starts_with(kRojoTargetPrefix) && a.kind == b.kind && a.other.column == nullptr &&
         b.other.column == nullptr && a.source.migration == b.source.migration &&
         (type == other || (IsString(type) && IsString(other))) && type != Type::kRef &&
         type != Type::kUnknownBinary;
}

// A quick test. It also returns false for references and long strings, which need a closer look.
bool AreSameCells(const Field& field, Value a, Value b) {
  if (IsString(a.type())) {
    const size_t limit = field.kind == Field::kAttributes ? 1 : BlobHashes::kMinSize;
    return a.bytes().size() < limit && a.bytes() == b.bytes();
  }
  if (a.type() == Type::kContent && a.as<Content>().kind == Content::kObject) return false;
  return Identical(a, b);
}

bool IsRef(Value value) { return value && value.type() == Type::kRef; }

// The target, if the value is a reference or what remains of one whose target is gone.
std::optional<InstanceId> TargetOf(Value value, std::string_view name) {
  if (IsRef(value)) return value.as<InstanceId>();
  if (name.starts_with('@')) return std::nullopt;
  const bool is_none = !value || (value.type() == Type::kString && value.bytes().empty());
  return is_none ? std::optional(kNoInstance) : std::nullopt;
}

}  // namespace

class PropertyComparer::Impl {
 public:
  Impl(const View& old_view, const View& new_view, double tolerance)
      : old_{*old_view.plan_, old_view.content_hashes_},
        new_{*new_view.plan_, new_view.content_hashes_},
        tolerance_(tolerance) {}

  uint32_t Compare(InstanceId old_id, InstanceId new_id, SameTarget same_target, Arena& arena,
                   std::vector<PropertyDifference>& differences) {
    old_.Start(old_id);
    new_.Start(new_id);
    is_same_class_ = old_.class_name == new_.class_name;
    ReadEntries(old_id, new_id, arena);
    uint32_t hidden_count = 0;
    ForEachName(old_.entries, new_.entries, [&](const Entry* a, const Entry* b) {
      if (IsStoredForm(old_, a, b) || IsStoredForm(new_, b, a)) return;
      const Entry& either = a != nullptr ? *a : *b;
      PropertyDifference difference{either.name, a ? a->shown : Value(), b ? b->shown : Value(),
                                    either.field->enum_name};
      if (difference.old_value || difference.new_value) {
        if (!difference.old_value) difference.old_value = DefaultIn(old_, either, arena);
        if (!difference.new_value) difference.new_value = DefaultIn(new_, either, arena);
      }
      if (Settle(a, b, same_target, arena, difference)) {
        hidden_count += DiffersInWhatIsHidden(a, b) ? 1 : 0;
      } else if (IsTolerated(difference)) {
        ++hidden_count;
      } else {
        NameMissingTarget(difference);
        differences.push_back(difference);
      }
    });
    return hidden_count;
  }

 private:
  struct Side {
    const ViewPlan& plan;
    std::span<const Hash128> content_hashes;
    std::optional<HiddenTargetIndex> hidden_targets;
    Location location{};
    Role role = Role::kOrdinary;
    std::string_view class_name;
    Entries entries;

    void Start(InstanceId id) {
      location = plan.document->locations[id];
      role = plan.roles[id];
      class_name = plan.document->tables[location.table].class_name;
      entries.clear();
    }
    Value Cell(const Field& field) const { return (*field.source.column)[location.row]; }
    bool is_golden() const { return plan.document->encoding == Encoding::kGolden; }
    // A golden was written without noise, so it says nothing about the noise of the other side.
    bool IsSilent(const Entry* entry) const {
      return is_golden() && (entry == nullptr || !entry->hides());
    }
    Value Shown(std::string_view name) const {
      const auto entry = std::ranges::find(entries, name, &Entry::name);
      return entry != entries.end() ? entry->shown : Value();
    }
    const HiddenTargetIndex& HiddenTargets() {
      return hidden_targets ? *hidden_targets : hidden_targets.emplace(plan, content_hashes);
    }
  };

  bool Equal(Value old_value, Value new_value) const {
    return SameValue(old_value, old_.plan.blobs, new_value, new_.plan.blobs);
  }

  // An earlier release may have stored a value whole that we now shorten or hide. Such a golden
  // still matches the file that it was written from.
  bool IsStoredForm(const Side& side, const Entry* stored, const Entry* other) const {
    if (!side.is_golden() || stored == nullptr || stored->hides() || IsRef(stored->shown) ||
        other == nullptr || !other->hides() || IsRef(other->shown)) {
      return false;
    }
    return &side == &old_ ? Equal(stored->exact, other->exact) : Equal(other->exact, stored->exact);
  }

  // Returns whether the entries mean the same. If not, leaves in `difference` what to report.
  bool Settle(const Entry* a, const Entry* b, SameTarget same_target, Arena& arena,
              PropertyDifference& difference) {
    const bool has_both = a != nullptr && b != nullptr;
    const bool has_hidden_targets = has_both && (a->shown || b->shown) &&
                                    a->hidden_target != kNoInstance &&
                                    b->hidden_target != kNoInstance;
    if (has_hidden_targets) {
      if (old_.HiddenTargets().IsSame(a->hidden_target, new_.HiddenTargets(), b->hidden_target)) {
        return true;
      }
    } else if (Same(difference, same_target) && !(has_both && HasHullsOfNewMesh(*a, *b))) {
      return true;
    }
    if (a != nullptr && a->in_full) difference.old_value = a->in_full;
    if (b != nullptr && b->in_full) difference.new_value = b->in_full;
    if (!Same(difference, same_target)) {
      return has_both && LostRojoTarget(*a, *b, difference, same_target);
    }
    if (!has_hidden_targets) return true;
    const std::string text = Concat(difference.new_value.bytes(), " (another instance)");
    difference.new_value = Store(arena, Type::kString, arena.Copy(text));
    return false;
  }

  // The hulls are often all that a file holds of a new shape, so a report needs them.
  bool HasHullsOfNewMesh(const Entry& a, const Entry& b) const {
    const Derivation* derivation = b.field->derivation;
    if (derivation == nullptr || derivation->kind != Derivation::kHulls || !a.shown || !b.shown ||
        old_.is_golden() || new_.is_golden()) {
      return false;
    }
    return std::ranges::any_of(derivation->sources, [&](std::string_view name) {
      return !Equal(old_.Shown(name), new_.Shown(name));
    });
  }

  // Removing an instance clears the references to it, but leaves its id in Rojo's attributes.
  bool LostRojoTarget(const Entry& a, const Entry& b, const PropertyDifference& difference,
                      SameTarget same_target) const {
    return IsRef(difference.old_value) && !IsRef(a.exact) && Equal(a.exact, b.exact) &&
           same_target(difference.old_value.as<InstanceId>(), kNoInstance);
  }

  const std::vector<FieldPair>& PairsThatCanDiffer() {
    const uint32_t old_table = old_.location.table, new_table = new_.location.table;
    const auto [found, is_new] = pairs_.try_emplace({old_table, new_table});
    std::vector<FieldPair>& pairs = found->second;
    if (!is_new) return pairs;
    ForEachName(old_.plan.tables[old_table].fields, new_.plan.tables[new_table].fields,
                [&](const Field* a, const Field* b) {
                  const bool goes_by_cells = a != nullptr && b != nullptr && GoesByCells(*a, *b);
                  if (goes_by_cells && a->source.column->uniform() && b->source.column->uniform() &&
                      AreSameCells(*a, old_.Cell(*a), new_.Cell(*b))) {
                    return;
                  }
                  pairs.push_back({a, b, goes_by_cells});
                });
    return pairs;
  }

  void ReadEntries(InstanceId old_id, InstanceId new_id, Arena& arena) {
    EntryReader old_reader(old_.plan, arena), new_reader(new_.plan, arena);
    if (is_same_class_ && old_.role == new_.role) {
      for (const auto& [a, b, goes_by_cells] : PairsThatCanDiffer()) {
        if (goes_by_cells && AreSameCells(*a, old_.Cell(*a), new_.Cell(*b))) continue;
        if (a != nullptr) old_reader.Append(*a, old_.location, old_.role, old_.entries);
        if (b != nullptr) new_reader.Append(*b, new_.location, new_.role, new_.entries);
      }
    } else {
      old_reader.AppendAll(old_id, old_.entries);
      new_reader.AppendAll(new_id, new_.entries);
      if (!is_same_class_ && old_.role != Role::kScaffold) AddDifferingDefaults(arena);
    }
    SortByName(old_.entries);
    SortByName(new_.entries);
  }

  // A property that neither content holds still changes if the two classes' defaults differ.
  void AddDifferingDefaults(Arena& arena) {
    const auto [found, is_new] =
        differing_defaults_.try_emplace({old_.class_name, new_.class_name});
    if (is_new) found->second = DifferingDefaults();
    for (const Field& field : found->second) {
      if (std::ranges::count(old_.entries, field.name, &Entry::name) > 0) continue;
      const Value value = CopyDeep(arena, field.default_value);
      old_.entries.push_back({&field, field.name, value, value});
    }
  }

  std::vector<Field> DifferingDefaults() {
    const ClassSchema old_schema(old_.class_name), new_schema(new_.class_name);
    std::vector<Field> fields;
    for (const PropertySchema& property : old_schema.Properties()) {
      const std::optional<PropertySchema> other = new_schema.Find(property.name);
      if (!other || TreatmentOf(old_.plan, old_.class_name, old_schema, property.name, &property) !=
                        Treatment::kShown) {
        continue;
      }
      const Value a = DefaultOf(old_.plan, old_.class_name, old_schema, property, defaults_arena_);
      const Value b = DefaultOf(new_.plan, new_.class_name, new_schema, *other, defaults_arena_);
      if (a && b && !Identical(a, b)) {
        fields.push_back(
            {.name = property.name, .enum_name = property.enum_name, .default_value = a});
      }
    }
    return fields;
  }

  Value DefaultIn(const Side& side, const Entry& entry, Arena& arena) const {
    if (entry.field->kind != Field::kPlain) return {};
    if (is_same_class_) return entry.field->default_value;
    const ClassSchema schema(side.class_name);
    const std::optional<PropertySchema> property = schema.Find(entry.name);
    return property ? DefaultOf(side.plan, side.class_name, schema, *property, arena) : Value();
  }

  bool Same(const PropertyDifference& difference, SameTarget same_target) const {
    const auto& [name, a, b, enum_name] = difference;
    if (!IsRef(a) && !IsRef(b)) return Equal(a, b);
    const std::optional<InstanceId> x = TargetOf(a, name), y = TargetOf(b, name);
    return x && y && ((*x == kNoInstance && *y == kNoInstance) || same_target(*x, *y));
  }

  bool IsTolerated(const PropertyDifference& difference) const {
    return tolerance_ > 0 &&
           WithinTolerance(difference.old_value, difference.new_value, tolerance_);
  }

  bool DiffersInWhatIsHidden(const Entry* a, const Entry* b) const {
    const Value x = a != nullptr && a->hides() ? a->exact : Value();
    const Value y = b != nullptr && b->hides() ? b->exact : Value();
    if (old_.IsSilent(a) || new_.IsSilent(b)) return false;
    // As in the noise hash, references differ only in whether they have a target.
    return !(IsRef(x) && IsRef(y)) && !Equal(x, y);
  }

  static void NameMissingTarget(PropertyDifference& difference) {
    auto& [name, a, b, enum_name] = difference;
    if (name.starts_with('@')) return;
    if (!a && IsRef(b)) a = ZeroValue(Type::kRef);
    if (!b && IsRef(a)) b = ZeroValue(Type::kRef);
  }

  Side old_, new_;
  const double tolerance_;
  bool is_same_class_ = true;
  HashMap<std::pair<uint32_t, uint32_t>, std::vector<FieldPair>> pairs_;
  HashMap<std::pair<std::string_view, std::string_view>, std::vector<Field>> differing_defaults_;
  Arena defaults_arena_;
};

PropertyComparer::PropertyComparer(const View& old_view, const View& new_view, double tolerance)
    : impl_(std::make_unique<Impl>(old_view, new_view, tolerance)) {}

PropertyComparer::PropertyComparer(PropertyComparer&&) noexcept = default;
PropertyComparer& PropertyComparer::operator=(PropertyComparer&&) noexcept = default;
PropertyComparer::~PropertyComparer() = default;

uint32_t PropertyComparer::Compare(InstanceId old_id, InstanceId new_id, SameTarget same_target,
                                   Arena& arena, std::vector<PropertyDifference>& differences) {
  return impl_->Compare(old_id, new_id, same_target, arena, differences);
}

}  // namespace gd::inline golden
