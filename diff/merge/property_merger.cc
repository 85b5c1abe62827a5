#include "diff/merge/property_merger.h"

#include <algorithm>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/status.h"
#include "codec/model/attributes.h"
#include "diff/merge/additions.h"
#include "diff/merge/coupled.h"
#include "diff/sequence/line_merge.h"
#include "golden/text/spelling.h"
#include "golden/view/noise.h"

namespace gd {
namespace {

constexpr std::string_view kNameProperty = "Name";
constexpr std::string_view kSourceProperty = "Source";

std::string_view SavedText(const View& view, InstanceId id, std::string_view property) {
  const Value value = id != kNoInstance ? view.document().Find(id, property) : Value();
  return value && IsString(value.type()) ? value.bytes() : std::string_view();
}

bool HoldsText(const PropertyDifference& difference) {
  const auto is_text = [](Value value) { return !value || IsString(value.type()); };
  return is_text(difference.old_value) && is_text(difference.new_value);
}

}  // namespace

PropertyMerger::PropertyMerger(MergeState& state, const Execution& execution)
    : state_(&state),
      execution_(&execution),
      saved_(state),
      comparer_(state.ours.view(), state.theirs.view(), /*tolerance=*/0) {}

PropertyMerger::Edits PropertyMerger::Grouped(std::span<const PropertyDifference> differences,
                                              const ClassSchema& schema) {
  Edits edits;
  for (const PropertyDifference& difference : differences) {
    edits[LeaderOf(schema, StoredName(schema, difference.name))].push_back(difference);
  }
  return edits;
}

PropertyMerger::Edits PropertyMerger::EditsOf(const Branch& branch, const Versions& ids,
                                              const ClassSchema& schema) {
  std::vector<PropertyDifference> differences;
  if (ids.base == kNoInstance) {
    // Both sides added the instance, and nothing says which of two values is the later one. But a
    // service was there all along, so each side changed whatever is not at its default.
    if (!IsSingleton(state_->theirs.view(), ids.theirs)) {
      return Grouped(OursAgainstTheirs(ids), schema);
    }
    const View& view = branch.view();
    const InstanceId id = &branch == &state_->ours ? ids.ours : ids.theirs;
    if (view.name(id) != view.class_name(id) && view.shown(id) &&
        !IsStockInstance({}, view.class_name(id), view.name(id))) {
      differences.push_back(
          {kNameProperty, Value(), Store(scratch_, Type::kString, view.name(id))});
    }
    std::vector<Property> content;
    view.Properties(id, scratch_, content);
    for (const auto& [name, value, enum_name] : content) {
      differences.push_back({name, Value(), value, enum_name});
    }
  }
  for (const Change& change : branch.Edits(ids.base)) {
    if (change.operation == Operation::kSet) {
      differences.push_back(
          {change.property, change.old_value, change.new_value, change.enum_name});
    } else if (change.operation == Operation::kRename) {
      differences.push_back({kNameProperty,
                             Store(scratch_, Type::kString, branch.base().name(change.old_id)),
                             Store(scratch_, Type::kString, branch.view().name(change.new_id))});
    }
  }
  return Grouped(differences, schema);
}

std::vector<PropertyDifference> PropertyMerger::OursAgainstTheirs(const Versions& ids) {
  const View &ours = state_->ours.view(), &theirs = state_->theirs.view();
  std::vector<PropertyDifference> differences;
  const auto compare = [&](std::string_view name, std::string_view a, std::string_view b) {
    if (a == b) return;
    differences.push_back(
        {name, Store(scratch_, Type::kString, a), Store(scratch_, Type::kString, b)});
  };
  compare(kNameProperty, ours.name(ids.ours), theirs.name(ids.theirs));
  compare(kClassNameProperty, ours.class_name(ids.ours), theirs.class_name(ids.theirs));
  comparer_.Compare(
      ids.ours, ids.theirs,
      [&](InstanceId a, InstanceId b) { return !state_->IsLeftOut(b) && a == state_->ResultOf(b); },
      scratch_, differences);
  return differences;
}

void PropertyMerger::MergeTags(const Versions& ids) {
  const auto tags_of = [](const View& view, InstanceId id) {
    return DecodeTags(SavedText(view, id, kTagsProperty));
  };
  const std::vector<std::string_view> base_tags = tags_of(state_->base(), ids.base);
  const std::vector<std::string_view> theirs_tags = tags_of(state_->theirs.view(), ids.theirs);
  const std::set base(base_tags.begin(), base_tags.end());
  const std::set theirs(theirs_tags.begin(), theirs_tags.end());
  std::vector<std::string_view> tags = tags_of(state_->ours.view(), ids.ours);
  std::set present(tags.begin(), tags.end());
  std::erase_if(tags, [&](auto tag) { return base.contains(tag) && !theirs.contains(tag); });
  for (const std::string_view tag : theirs_tags) {
    if (!base.contains(tag) && present.insert(tag).second) tags.push_back(tag);
  }
  saved_.SetString(ids, kTagsProperty, EncodeTags(tags, scratch_));
}

absl::Status PropertyMerger::MergeSource(const Versions& ids) {
  Conflict conflict =
      ConflictLog::At(ConflictKind::kScript, state_->ours.view(), ids.ours, kSourceProperty);
  GD_ASSIGN_OR_RETURN(
      const MergedLines merged,
      MergeLines(SavedText(state_->base(), ids.base, kSourceProperty),
                 SavedText(state_->ours.view(), ids.ours, kSourceProperty),
                 SavedText(state_->theirs.view(), ids.theirs, kSourceProperty),
                 state_->log.WinnerOf(conflict).value_or(ConflictWinner::kOurs), *execution_));
  for (const LineConflict& lines : merged.conflicts) {
    conflict.line = lines.line;
    conflict.base = lines.base;
    conflict.ours = lines.ours;
    conflict.theirs = lines.theirs;
    state_->log.TheirsWins(conflict, ids.ours);
  }
  saved_.SetString(ids, kSourceProperty, merged.text);
  return absl::OkStatus();
}

bool PropertyMerger::TheirsWins(const Versions& ids, const PropertyDifference& between_sides,
                                std::span<const PropertyDifference> ours) {
  const auto spell = [&](const View& view, Value value) {
    return ValueText(view.document(), {between_sides.name, value, between_sides.enum_name});
  };
  Conflict conflict =
      ConflictLog::At(ConflictKind::kProperty, state_->ours.view(), ids.ours, between_sides.name);
  conflict.base = conflict.ours = spell(state_->ours.view(), between_sides.old_value);
  conflict.theirs = spell(state_->theirs.view(), between_sides.new_value);
  const auto edit = std::ranges::find(ours, between_sides.name, &PropertyDifference::name);
  if (ids.base == kNoInstance) {
    conflict.base = "absent";
  } else if (edit != ours.end()) {
    conflict.base = spell(state_->base(), edit->old_value);
  }
  return state_->log.TheirsWins(std::move(conflict), ids.ours);
}

void PropertyMerger::Take(const Versions& ids, std::span<const PropertyDifference> differences,
                          const ClassSchema& schema, std::vector<std::string_view>& names) {
  for (const auto& [name, old_value, value, enum_name] : differences) {
    if (name == kClassNameProperty) {
      state_->editor.SetClass(ids.ours, state_->theirs.view().class_name(ids.theirs));
    } else if (!value || value.type() != Type::kRef || !state_->IsLeftOut(value.as<InstanceId>())) {
      // A target is only left out by a conflict, which speaks for this reference too.
      names.push_back(StoredName(schema, name));
    }
  }
}

absl::Status PropertyMerger::Merge(const Versions& ids) {
  const bool has_base = ids.base != kNoInstance;
  const bool unshown = has_base && (state_->base().noise_hash(ids.base) !=
                                        state_->theirs.view().noise_hash(ids.theirs) ||
                                    state_->theirs.Set(kClassNameProperty, ids.base));
  if (has_base && !unshown && state_->theirs.Edits(ids.base).empty()) return absl::OkStatus();

  const ClassSchema schema(state_->theirs.view().class_name(ids.theirs));
  const Edits ours = EditsOf(state_->ours, ids, schema);
  const Edits theirs = EditsOf(state_->theirs, ids, schema);
  Edits between_sides;
  if (!ours.empty() && !theirs.empty()) between_sides = Grouped(OursAgainstTheirs(ids), schema);

  std::vector<std::string_view> names;
  for (const auto& [leader, edits] : theirs) {
    const auto differences = between_sides.find(leader);
    if (!ours.contains(leader)) {
      Take(ids, edits, schema, names);
    } else if (differences == between_sides.end()) {
      continue;  // Both sides made the same change.
    } else if (leader == kTagsProperty && HoldsText(differences->second[0])) {
      MergeTags(ids);
    } else if (leader == kSourceProperty && HoldsText(differences->second[0])) {
      GD_RETURN_IF_ERROR(MergeSource(ids));
    } else {
      const std::vector<PropertyDifference>& group = differences->second;
      const auto named = std::ranges::find(group, leader, &PropertyDifference::name);
      if (TheirsWins(ids, named != group.end() ? *named : group[0], ours.at(leader))) {
        Take(ids, group, schema, names);
      }
    }
  }
  saved_.Take(ids, names, unshown, [&](std::string_view name) {
    const std::string_view leader = LeaderOf(schema, name);
    return ours.contains(leader) || (leader == name && theirs.contains(name));
  });
  return absl::OkStatus();
}

}  // namespace gd
