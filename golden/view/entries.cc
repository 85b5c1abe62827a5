#include "golden/view/entries.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/text.h"
#include "golden/path/path.h"
#include "golden/view/direct.h"
#include "golden/view/hulls.h"
#include "golden/view/noise.h"

namespace gd::inline golden {
namespace {

Treatment InRole(Treatment treatment, Role role) {
  if (role == Role::kScaffold) return Treatment::kHidden;
  if (treatment != Treatment::kCameraState) return treatment;
  return role == Role::kEditorCamera ? Treatment::kHidden : Treatment::kShown;
}

bool IsTarget(Value value) {
  return value && value.type() == Type::kRef && value.as<InstanceId>() != kNoInstance;
}

// For a time Studio saved a FontFace that it had not filled in, beside the Font that counted.
bool IsBlankFont(Value value) {
  return value && value.type() == Type::kFont && value.as<Font>().family.empty();
}

// Luau's numbers are doubles, and its colour keypoints have no envelope.
Value AsScriptsSeeIt(Value value, Arena& arena) {
  if (value.type() == Type::kInt64) {
    const auto real = static_cast<double>(value.as<int64_t>());
    const int64_t rounded = real >= 0x1p63 ? INT64_MAX : static_cast<int64_t>(real);
    return rounded == value.as<int64_t>() ? value : Store(arena, Type::kInt64, rounded);
  }
  if (value.type() != Type::kColorSequence) return value;
  const ColorSequence keypoints = value.as<ColorSequence>();
  if (std::ranges::all_of(keypoints, [](const auto& point) { return point.envelope == 0; }))
    return value;
  const std::span<ColorKeypoint> plain = arena.Allocate<ColorKeypoint>(keypoints.size());
  for (size_t i = 0; i < plain.size(); ++i) plain[i] = {keypoints[i].time, keypoints[i].color, 0};
  return Store(arena, Type::kColorSequence, ColorSequence(plain));
}

std::string_view AttributeName(std::string_view name, Arena& arena) {
  const std::span<char> text = arena.Allocate<char>(name.size() + 1);
  text[0] = '@';
  std::ranges::copy(name, text.begin() + 1);
  return {text.data(), text.size()};
}

}  // namespace

Value EntryReader::Read(Source source, uint32_t row) {
  const Value cell = (*source.column)[row];
  return source.migration == Migration::kNone ? cell : Migrate(source.migration, cell, arena_);
}

Value EntryReader::CanonicalOf(Value value, Slot slot) {
  return Canonical(value, slot, plan_.blobs, arena_);
}

Value EntryReader::Forgiven(Value value, Slot slot) {
  if (value && plan_.scriptable_only) value = AsScriptsSeeIt(value, arena_);
  return plan_.Denoised(value, slot, arena_);
}

// The canonical value of a property, shown or not. It is absent at the default.
Value EntryReader::FieldValue(Location location, std::string_view name) {
  const std::vector<Field>& fields = plan_.tables[location.table].fields;
  const auto field = std::ranges::find(fields, name, &Field::name);
  if (field == fields.end() || field->kind != Field::kPlain) return {};
  const Value value = CanonicalOf(Read(field->source, location.row), field->slot);
  return !value || Same(value, field->default_value) || IsUnfilled(value, field->slot) ? Value()
                                                                                       : value;
}

void EntryReader::ShortenDerived(Entry& entry, Location location) {
  const Derivation& derivation = *entry.field->derivation;
  entry.depends_on_instance = true;
  const auto is_saved = [&](std::string_view name) {
    return static_cast<bool>(FieldValue(location, name));
  };
  if (std::ranges::none_of(derivation.sources, is_saved)) return;
  entry.in_full = entry.shown;
  entry.shown = derivation.kind == Derivation::kHulls ? HullSummary(entry.shown) : Value();
}

void EntryReader::ResolveRojoTarget(Entry& entry, Location location) {
  const std::string_view rojo_id = entry.shown.bytes();
  entry.depends_on_instance = true;
  const std::string_view property = entry.name.substr(kRojoTargetPrefix.size());
  Value reference = FieldValue(location, property);
  if (!reference) {
    // Rojo may use the saved name, such as `Part0Internal`.
    const ClassSchema schema(plan_.document->tables[location.table].class_name);
    if (const auto found = schema.Find(property)) reference = FieldValue(location, found->name);
  }
  // Asking the property first also settles which of several copies with one id is meant.
  if (IsTarget(reference) && plan_.rojo_ids.Of(reference.as<InstanceId>()) == rojo_id) {
    entry.in_full = reference;
    entry.shown = {};
  } else if (const InstanceId target = plan_.rojo_ids.Find(rojo_id); target != kNoInstance) {
    entry.shown = Store(arena_, Type::kRef, target);
  } else {
    entry.is_unstable = true;
  }
}

// A golden has no block for a hidden instance, so a reference to one becomes text.
void EntryReader::NameHiddenTarget(Entry& entry) {
  const Value reference = entry.shown ? entry.shown : entry.in_full;
  if (!IsTarget(reference) || plan_.roles[reference.as<InstanceId>()] != Role::kHidden) return;
  entry.hidden_target = reference.as<InstanceId>();
  entry.depends_on_instance = true;
  const HiddenPaths::Position& position = plan_.hidden_paths->Of(plan_, entry.hidden_target);
  const std::string path =
      Concat(kHiddenTargetPrefix, PathText(*plan_.document, entry.hidden_target));
  // A lone target has a number too, or a golden would miss a change to a copy that is made later.
  const std::string_view text = arena_.Copy(Concat(path, " #", position.number));
  const Value numbered = Store(arena_, Type::kString, text);
  const Value plain = Store(arena_, Type::kString, text.substr(0, path.size()));
  if (entry.exact.type() == Type::kRef) entry.exact = plain;
  if (entry.shown) entry.shown = numbered;
  entry.in_full = position.count == 1 ? plain : numbered;
}

void EntryReader::Add(Entry entry, Location location, Slot slot, Value default_value,
                      Treatment treatment, Entries& entries) {
  if (!entry.exact || Same(entry.exact, default_value)) return;
  if (treatment != Treatment::kHidden) {
    const Value value = Forgiven(entry.exact, slot);
    const bool is_default = (value.cell() != entry.exact.cell() && Same(value, default_value)) ||
                            (!plan_.raw && default_value && IsUnfilled(value, slot));
    if (!is_default && treatment == Treatment::kUnchecked) {
      entry.is_unchecked = true;
    } else if (!is_default) {
      entry.shown = value;
      entry.is_unstable = entry.field->is_unstable;
      if (entry.field->derivation != nullptr) ShortenDerived(entry, location);
      if (slot.kind == Slot::kAttribute && !plan_.raw && value.type() == Type::kString &&
          entry.name.starts_with(kRojoTargetPrefix) && !value.bytes().empty()) {
        ResolveRojoTarget(entry, location);
      }
      NameHiddenTarget(entry);
      // Its number depends on hidden instances, and goldens of the first release have none.
      if (entry.shown && NamesHiddenTarget(entry.shown)) entry.is_unstable = true;
    }
  }
  entries.push_back(entry);
}

void EntryReader::AppendAttributes(const Field& field, Location location, Role role,
                                   Entries& entries) {
  const std::string_view blob = (*field.source.column)[location.row].bytes();
  if (blob.empty()) return;
  DecodeAttributes(blob, arena_, attributes_);
  if (!attributes_.unread.empty() || attributes_.unread_count != 0) {
    // As a blob of their own, the unread entries read back from a golden as the same.
    const Attributes rest{.unread = attributes_.unread, .unread_count = attributes_.unread_count};
    const std::string_view bytes =
        attributes_.entries.empty() ? blob : EncodeAttributes(rest, arena_);
    const bool is_unchecked = plan_.scriptable_only && field.treatment == Treatment::kShown;
    Add({&field, field.name, Store(arena_, Type::kString, bytes)}, location, {}, {},
        InRole(is_unchecked ? Treatment::kUnchecked : field.treatment, role), entries);
  }
  auto& decoded = attributes_.entries;
  if (!std::ranges::is_sorted(decoded, {}, &NamedValue::name)) {
    std::ranges::stable_sort(decoded, {}, &NamedValue::name);
  }
  const std::string_view class_name = plan_.document->tables[location.table].class_name;
  for (size_t i = 0; i < decoded.size(); ++i) {
    if (i + 1 < decoded.size() && decoded[i + 1].name == decoded[i].name) continue;
    const std::string_view name = AttributeName(decoded[i].name, arena_);
    const Slot slot{Slot::kAttribute};
    Add({&field, name, CanonicalOf(decoded[i].value, slot)}, location, slot, {},
        InRole(TreatmentOfAttribute(plan_, class_name, name), role), entries);
  }
}

void EntryReader::AppendSuperseded(const Field& field, Location location, Treatment treatment,
                                   Entries& entries) {
  const uint32_t row = location.row;
  const Value cell = (*field.source.column)[row];
  const Value migrated = Read(field.source, row), winner = Read(field.other, row);
  if (IsBlankFont(winner) && field.source.migration == Migration::kFontToFontFace) {
    if (migrated) return;
  } else if (!plan_.raw && IsApproximation(field.source.migration)) {
    treatment = Treatment::kHidden;
  }
  if (migrated) {
    const Value value = Forgiven(CanonicalOf(migrated, field.slot), field.slot);
    if (Same(value, Forgiven(CanonicalOf(winner, field.slot), field.slot))) return;
    // A binary column covers every instance, so writers fill the unused spelling with its default.
    if (!plan_.raw && Same(value, field.default_value)) treatment = Treatment::kHidden;
  }
  Add({&field, field.name, CanonicalOf(cell, {})}, location, {}, {}, treatment, entries);
}

void EntryReader::Append(const Field& field, Location location, Role role, Entries& entries) {
  const Treatment treatment = InRole(field.treatment, role);
  if (!field.is_direct) return AppendInFull(field, location, treatment, role, entries);
  VisitDirectValue(field, location.row, [&](const auto& cell) {
    Value value = (*field.source.column)[location.row];
    if (!SameBits<sizeof(cell)>(&cell, value.cell())) value = Store(arena_, value.type(), cell);
    Entry& entry = entries.emplace_back(Entry{&field, field.name, value});
    if (treatment == Treatment::kHidden) return;
    entry.shown = value;
    entry.is_unstable = field.is_unstable;
  });
}

void EntryReader::AppendInFull(const Field& field, Location location, Treatment treatment,
                               Role role, Entries& entries) {
  switch (field.kind) {
    case Field::kPlain: {
      Value value = Read(field.source, location.row);
      if (field.other.column != nullptr && IsBlankFont(value))
        value = Read(field.other, location.row);
      return Add({&field, field.name, CanonicalOf(value, field.slot)}, location, field.slot,
                 field.default_value, treatment, entries);
    }
    case Field::kAttributes:
      return AppendAttributes(field, location, role, entries);
    case Field::kUnmigrated:
      if (Read(field.source, location.row)) return;
      return Add(
          {&field, field.name, CanonicalOf((*field.source.column)[location.row], field.slot)},
          location, field.slot, {}, treatment, entries);
    case Field::kSuperseded:
      return AppendSuperseded(field, location, treatment, entries);
  }
}

void EntryReader::AppendAll(InstanceId id, Entries& entries) {
  const Location location = plan_.document->locations[id];
  for (const Field& field : plan_.tables[location.table].fields) {
    Append(field, location, plan_.roles[id], entries);
  }
}

void EntryReader::AppendShown(InstanceId id, Entries& entries) {
  const Location location = plan_.document->locations[id];
  for (const Field& field : plan_.tables[location.table].fields) {
    if (field.treatment != Treatment::kHidden) Append(field, location, plan_.roles[id], entries);
  }
}

void DropFieldsWithoutEntries(ViewPlan& plan) {
  Arena scratch;
  EntryReader reader(plan, scratch);
  Entries entries;
  std::vector<Field> kept;
  for (uint32_t table = 0; table < plan.tables.size(); ++table) {
    std::vector<Field>& fields = plan.tables[table].fields;
    kept.clear();
    for (const Field& field : fields) {
      entries.clear();
      const bool has_one_value = field.source.column->uniform() && field.other.column == nullptr;
      if (has_one_value) reader.Append(field, {table, 0}, Role::kOrdinary, entries);
      if (!has_one_value || !entries.empty()) kept.push_back(field);
    }
    fields = std::vector(kept);
  }
}

void SortByName(Entries& entries) {
  if (!std::ranges::is_sorted(entries, NameOrder(), &Entry::name)) {
    std::ranges::stable_sort(entries, NameOrder(), &Entry::name);
  }
}

}  // namespace gd::inline golden
