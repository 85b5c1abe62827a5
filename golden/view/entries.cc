#include "golden/view/entries.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "base/text.h"
#include "golden/path/path.h"
#include "golden/view/noise.h"

namespace gd {
namespace {

Treatment InRole(Treatment treatment, Role role) {
  if (role == Role::kScaffold) return Treatment::kHidden;
  if (treatment != Treatment::kCameraState) return treatment;
  return role == Role::kEditorCamera ? Treatment::kHidden : Treatment::kShown;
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
  return plan_.raw || !value ? value : WithoutNoise(value, slot, arena_);
}

void EntryReader::Add(Entry entry, Slot slot, Value default_value, Treatment treatment,
                      Entries& entries) {
  if (!entry.exact || Same(entry.exact, default_value)) return;
  if (treatment != Treatment::kHidden) {
    Value value = Forgiven(entry.exact, slot);
    const bool is_default = (value.cell() != entry.exact.cell() && Same(value, default_value)) ||
                            (!plan_.raw && default_value && IsUnfilled(value, slot));
    if (is_default) value = {};
    if (value && value.type() == Type::kRef) {
      // A golden has no block for a hidden target, so only its path can be compared.
      const InstanceId target = value.as<InstanceId>();
      if (target != kNoInstance && plan_.roles[target] == Role::kHidden) {
        const auto text = arena_.Copy(Concat("(hidden) ", PathText(*plan_.document, target)));
        entry.exact = value = Store(arena_, Type::kString, text);
      }
    }
    if (treatment == Treatment::kUnchecked) {
      entry.is_unchecked = static_cast<bool>(value);
    } else {
      entry.shown = value;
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
    Add({&field, field.name, Store(arena_, Type::kString, bytes)}, {}, {},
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
    Add({&field, name, CanonicalOf(decoded[i].value, slot)}, slot, {},
        InRole(TreatmentOfAttribute(plan_, class_name, name), role), entries);
  }
}

void EntryReader::AppendSuperseded(const Field& field, uint32_t row, Treatment treatment,
                                   Entries& entries) {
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
  Add({&field, field.name, CanonicalOf(cell, {})}, {}, {}, treatment, entries);
}

void EntryReader::Append(const Field& field, Location location, Role role, Entries& entries) {
  const Treatment treatment = InRole(field.treatment, role);
  switch (field.kind) {
    case Field::kPlain: {
      Value value = Read(field.source, location.row);
      if (field.other.column != nullptr && IsBlankFont(value))
        value = Read(field.other, location.row);
      return Add({&field, field.name, CanonicalOf(value, field.slot)}, field.slot,
                 field.default_value, treatment, entries);
    }
    case Field::kAttributes:
      return AppendAttributes(field, location, role, entries);
    case Field::kUnmigrated:
      if (Read(field.source, location.row)) return;
      return Add(
          {&field, field.name, CanonicalOf((*field.source.column)[location.row], field.slot)},
          field.slot, {}, treatment, entries);
    case Field::kSuperseded:
      return AppendSuperseded(field, location.row, treatment, entries);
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
  for (uint32_t table = 0; table < plan.tables.size(); ++table) {
    std::vector<Field>& fields = plan.tables[table].fields;
    std::erase_if(fields, [&](const Field& field) {
      if (!field.source.column->uniform() || field.other.column != nullptr) return false;
      entries.clear();
      reader.Append(field, {table, 0}, Role::kOrdinary, entries);
      return entries.empty();
    });
    fields.shrink_to_fit();
  }
}

void SortByName(Entries& entries) {
  if (!std::ranges::is_sorted(entries, NameOrder(), &Entry::name)) {
    std::ranges::sort(entries, NameOrder(), &Entry::name);
  }
}

}  // namespace gd
