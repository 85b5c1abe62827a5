#include "diff/merge/saved_properties.h"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"
#include "codec/model/editor.h"
#include "diff/merge/result_values.h"
#include "golden/view/unknown_names.h"

namespace gd::inline diff {
namespace {

bool SameWhateverTheEncoding(Value a, Value b) {
  return a && b && IsString(a.type()) && IsString(b.type()) ? a.bytes() == b.bytes()
                                                            : Identical(a, b);
}

// An instance's attributes by name. Of two with one name, the last counts.
struct AttributeSet {
  Attributes attributes;
  std::map<std::string_view, Value> by_name;

  AttributeSet(const Document& document, InstanceId id, Arena& arena) {
    if (id == kNoInstance) return;
    DecodeAttributes(TextOf(document.Find(id, kAttributesProperty)), arena, attributes);
    for (const auto& [name, value] : attributes.entries) by_name[name] = value;
  }

  Value Find(std::string_view name) const {
    const auto entry = by_name.find(name);
    return entry != by_name.end() ? entry->second : Value();
  }
};

}  // namespace

std::string_view StoredName(const ClassSchema& schema, std::string_view view_name) {
  if (view_name.starts_with('@')) return view_name;
  std::optional<PropertySchema> property = schema.Find(view_name);
  if (!property) property = schema.Find(view_name.substr(0, view_name.find("_as_")));
  if (!property) return view_name == "\\Name" ? "Name" : view_name;
  return property->successors.empty() ? property->name : property->successors[0];
}

const SavedProperties::Layout& SavedProperties::LayoutOf(const Table& table) {
  const auto [entry, is_new] = layouts_.try_emplace(&table);
  if (!is_new) return entry->second;
  const ClassSchema schema(table.class_name);
  for (const Column& column : table.columns) {
    const std::optional<PropertySchema> property = schema.Find(column.name);
    if (!property || property->successors.empty()) {
      const std::string_view name =
          property ? property->name : ViewNameOfUnknown(column.name, state_->editor.arena());
      entry->second[name].push_back({&column, Migration::kNone});
      continue;
    }
    for (const std::string_view name : property->successors) {
      entry->second[name].push_back({&column, property->migration, property->successors});
    }
  }
  return entry->second;
}

std::span<const SavedProperties::SavedColumn> SavedProperties::SourcesOf(const Document& document,
                                                                         InstanceId id,
                                                                         std::string_view name) {
  const Layout& layout = LayoutOf(document.table_of(id));
  const auto sources = layout.find(name);
  return sources != layout.end() ? std::span<const SavedColumn>(sources->second)
                                 : std::span<const SavedColumn>();
}

const std::vector<std::string_view>& SavedProperties::VaryingNames(const Table& a, const Table& b) {
  const auto [entry, is_new] = varying_names_.try_emplace({&a, &b});
  if (!is_new) return entry->second;
  std::set<std::string_view> names;
  for (const auto& [table, other] : {std::pair(&a, &b), std::pair(&b, &a)}) {
    for (const auto& [name, sources] : LayoutOf(*table)) {
      for (const SavedColumn& source : sources) {
        const Column &column = *source.column, *counterpart = other->Find(column.name);
        if (counterpart == nullptr || !column.uniform() ||
            CanHoldReferences(column.name, column.type) ||
            !SameWhateverTheEncoding(column[0], (*counterpart)[0])) {
          names.insert(name);
        }
      }
    }
  }
  names.erase(kAttributesProperty);
  return entry->second = {names.begin(), names.end()};
}

bool SavedProperties::KeptAsInBase(const Branch& branch, std::string_view name, Value base_value,
                                   Value value) {
  const Value expected = MapReferences(
      name, base_value, [&](InstanceId id) { return branch.FromBase(id); }, state_->editor.arena());
  return SameWhateverTheEncoding(expected, value);
}

bool SavedProperties::KeptAsInBase(const Branch& branch, InstanceId base_id,
                                   std::string_view name) {
  const Document &base = branch.base().document(), &document = branch.view().document();
  const InstanceId id = branch.FromBase(base_id);
  return std::ranges::equal(SourcesOf(base, base_id, name), SourcesOf(document, id, name),
                            [&](const SavedColumn& before, const SavedColumn& after) {
                              return before.column->name == after.column->name &&
                                     KeptAsInBase(branch, before.column->name,
                                                  (*before.column)[base.locations[base_id].row],
                                                  (*after.column)[document.locations[id].row]);
                            });
}

Value SavedProperties::ForResult(std::string_view name, Value theirs_value) {
  return MapReferences(
      name, theirs_value, [&](InstanceId id) { return state_->ResultOf(id); },
      state_->editor.arena());
}

void SavedProperties::TakeAll(InstanceId theirs_id) {
  const Document& theirs = state_->theirs.view().document();
  for (const Column& column : theirs.table_of(theirs_id).columns) {
    state_->editor.Set(state_->ResultOf(theirs_id), column.name,
                       ForResult(column.name, column[theirs.locations[theirs_id].row]));
  }
}

// A retired property such as CornerRadius sets several others. Before it is erased, each of those
// needs a value of its own.
void SavedProperties::SplitSharedSource(InstanceId ours_id, const Column& column) {
  DocumentEditor& editor = state_->editor;
  const ClassSchema schema(state_->ours.view().class_name(ours_id));
  const std::optional<PropertySchema> retired = schema.Find(column.name);
  const Value value = editor.Find(ours_id, column.name);
  if (!retired || !value) return;
  for (const std::string_view name : retired->successors) {
    const std::optional<PropertySchema> successor = schema.Find(name);
    if (!successor || editor.Find(ours_id, successor->saved_name)) continue;
    editor.Set(ours_id, successor->saved_name, Migrate(retired->migration, value, editor.arena()));
  }
}

void SavedProperties::TakeProperty(const Versions& ids, std::string_view name,
                                   std::span<const std::string_view> all_taken) {
  // Whether the column also gives a property that stays as ours has it.
  const auto is_shared = [&](const SavedColumn& source) {
    return std::ranges::any_of(source.successors, [&](std::string_view successor) {
      return std::ranges::count(all_taken, successor) == 0;
    });
  };
  DocumentEditor& editor = state_->editor;
  const Document& theirs = state_->theirs.view().document();
  const std::optional<PropertySchema> property =
      ClassSchema(theirs.class_name(ids.theirs)).Find(name);
  for (const SavedColumn& source : SourcesOf(state_->ours.view().document(), ids.ours, name)) {
    if (is_shared(source)) {
      // If theirs has the same retired value, it can stay for the other properties that it sets.
      const Value held = editor.Find(ids.ours, source.column->name);
      if (held && Identical(held, theirs.Find(ids.theirs, source.column->name))) continue;
      SplitSharedSource(ids.ours, *source.column);
      if (property) editor.Set(ids.ours, property->saved_name, Value());
    }
    // If the class changed, theirs can hold the column as another property.
    const Value value = is_shared(source) ? Value() : theirs.Find(ids.theirs, source.column->name);
    editor.Set(ids.ours, source.column->name, ForResult(source.column->name, value));
  }
  const std::span<const SavedColumn> sources = SourcesOf(theirs, ids.theirs, name);
  for (const SavedColumn& source : sources) {
    const Value value = (*source.column)[theirs.locations[ids.theirs].row];
    if (!is_shared(source)) {
      editor.Set(ids.ours, source.column->name, ForResult(source.column->name, value));
    } else if (sources.size() == 1 && property) {
      editor.Set(ids.ours, property->saved_name, Migrate(source.migration, value, editor.arena()));
    }
  }
}

void SavedProperties::TakeAttributes(const Versions& ids, std::span<const std::string_view> names) {
  Arena& arena = state_->editor.arena();
  const AttributeSet theirs(state_->theirs.view().document(), ids.theirs, arena);
  std::set<std::string_view> taken;
  for (const std::string_view name : names) {
    if (name.starts_with('@')) taken.insert(name.substr(1));
  }
  const bool takes_unread = std::ranges::count(names, kAttributesProperty) > 0;

  Attributes current;  // Ours, with what an earlier step has taken.
  DecodeAttributes(TextOf(state_->editor.Find(ids.ours, kAttributesProperty)), arena, current);
  const Attributes& unread = takes_unread ? theirs.attributes : current;
  Attributes result{.unread = unread.unread, .unread_count = unread.unread_count};
  // Ours' order first, so that its text changes as little as possible.
  std::set<std::string_view> pending = taken;
  const auto add_theirs = [&](std::string_view name) {
    if (const Value value = theirs.Find(name)) {
      result.entries.push_back({name, ForResult({}, value)});
    }
  };
  for (const NamedValue& entry : current.entries) {
    if (!taken.contains(entry.name)) result.entries.push_back(entry);
    if (pending.erase(entry.name) > 0) add_theirs(entry.name);
  }
  std::ranges::for_each(pending, add_theirs);
  SetString(ids, kAttributesProperty, EncodeAttributes(result, arena));
}

std::vector<std::string_view> SavedProperties::ChangedNames(const Branch& branch,
                                                            InstanceId base_id) {
  const Document &base = branch.base().document(), &document = branch.view().document();
  const InstanceId id = branch.FromBase(base_id);
  std::vector<std::string_view> names = VaryingNames(base.table_of(base_id), document.table_of(id));
  std::erase_if(names, [&](std::string_view name) { return KeptAsInBase(branch, base_id, name); });
  if (KeptAsInBase(branch, base_id, kAttributesProperty)) return names;
  Arena& arena = state_->editor.arena();
  const AttributeSet before(base, base_id, arena), after(document, id, arena);
  for (const AttributeSet* side : {&before, &after}) {
    for (const auto& [name, value] : side->by_name) {
      if ((side == &before || !before.Find(name)) &&
          !KeptAsInBase(branch, {}, before.Find(name), after.Find(name))) {
        names.push_back(arena.Copy(Concat("@", name)));
      }
    }
  }
  return names;
}

void SavedProperties::Take(const Versions& ids, std::span<const std::string_view> names) {
  bool takes_attributes = false;
  for (const std::string_view name : names) {
    if (name.starts_with('@') || name == kAttributesProperty) {
      takes_attributes = true;
    } else {
      TakeProperty(ids, name, names);
    }
  }
  if (takes_attributes) TakeAttributes(ids, names);
}

void SavedProperties::Clear(const Versions& ids, std::string_view name) {
  for (const Version side : {Version::kOurs, Version::kTheirs}) {
    const InstanceId id = side == Version::kOurs ? ids.ours : ids.theirs;
    for (const SavedColumn& source : SourcesOf(state_->view(side).document(), id, name)) {
      if (const Value value = state_->editor.Find(ids.ours, source.column->name)) {
        state_->editor.Set(ids.ours, source.column->name, ZeroValue(value.type()));
      }
    }
  }
}

void SavedProperties::SetString(const Versions& ids, std::string_view name,
                                std::string_view bytes) {
  DocumentEditor& editor = state_->editor;
  const std::optional<PropertySchema> property =
      ClassSchema(editor.class_name(ids.ours)).Find(name);
  const std::string_view saved_name = property ? property->saved_name : name;
  Value spelling = editor.Find(ids.ours, saved_name);
  if (!spelling) spelling = state_->theirs.view().document().Find(ids.theirs, saved_name);
  Type type = spelling ? spelling.type() : property ? property->type : Type::kString;
  if (!IsString(type)) type = Type::kString;
  for (const SavedColumn& source : SourcesOf(state_->ours.view().document(), ids.ours, name)) {
    if (source.column->name != saved_name) editor.Set(ids.ours, source.column->name, Value());
  }
  editor.Set(ids.ours, saved_name, type, bytes);
}

}  // namespace gd::inline diff
