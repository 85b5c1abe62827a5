#include "diff/merge/property_merger.h"

#include <algorithm>
#include <cstddef>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/status.h"
#include "base/text.h"
#include "codec/model/attributes.h"
#include "diff/merge/additions.h"
#include "diff/merge/blob_merger.h"
#include "diff/merge/coupled.h"
#include "diff/merge/result_values.h"
#include "diff/merge/script_merger.h"
#include "golden/text/spelling.h"
#include "golden/view/derived.h"
#include "golden/view/noise.h"

namespace gd::inline diff {
namespace {

using DifferenceList = std::span<const PropertyDifference>;

bool HoldsText(const PropertyDifference& difference) {
  const auto is_text = [](Value value) { return !value || IsString(value.type()); };
  return is_text(difference.old_value) && is_text(difference.new_value);
}

const PropertyDifference* FindDifference(DifferenceList differences, std::string_view name) {
  const auto found = std::ranges::find(differences, name, &PropertyDifference::name);
  return found != differences.end() ? &*found : nullptr;
}

// Whether one side made all of the other's edits to a group, and then went further.
bool IncludesEdits(DifferenceList further, DifferenceList other, DifferenceList between) {
  // A class that drops a property does not make the other side's edit to it.
  if (FindDifference(further, kClassNameProperty) && !FindDifference(other, kClassNameProperty)) {
    return other.empty();
  }
  return std::ranges::all_of(other, [&](const PropertyDifference& edit) {
    return FindDifference(further, edit.name) && !FindDifference(between, edit.name);
  });
}

// Whether theirs pointed one end of a joint elsewhere, and a conflict leaves out its other end.
bool NeedsLeftOutEnd(const MergeState& state, InstanceId theirs_id, std::string_view group,
                     const GroupChange& change, const PropertyGrouping& grouping) {
  const auto sets_a_target = [](const PropertyDifference& edit) {
    return edit.new_value && edit.new_value.type() == Type::kRef &&
           edit.new_value.as<InstanceId>() != kNoInstance;
  };
  const auto is_left_out = [&](const Reference& end) {
    return state.IsLeftOut(end.target) && grouping.GroupFor(end.name) == group;
  };
  return std::ranges::any_of(change.edits, sets_a_target) &&
         std::ranges::any_of(std::ranges::equal_range(state.theirs.view().references(), theirs_id,
                                                      {}, &Reference::source),
                             is_left_out);
}

std::string SpelledValue(const View& view, const PropertyDifference& difference, Value value) {
  return ValueText(view.document(), {difference.name, value, difference.enum_name});
}

// "C0 = ..., Part1 = ...", with the new values.
std::string ListOfValues(const View& view, DifferenceList differences) {
  std::string text;
  for (const PropertyDifference& difference : differences) {
    Append(text, text.empty() ? "" : ", ", difference.name, " = ",
           SpelledValue(view, difference, difference.new_value));
  }
  return text;
}

}  // namespace

PropertyMerger::PropertyMerger(MergeState& state, const Execution& execution)
    : state_(&state),
      execution_(&execution),
      saved_(state),
      comparer_(state.ours.view(), state.theirs.view(), /*tolerance=*/0),
      churn_{ChurnFinder(state.base(), state.ours.view()),
             ChurnFinder(state.base(), state.theirs.view())} {}

// A newer Studio gives a new property the same default on both sides. If they differ, someone
// edited it, and nothing says who. A pivot is no such property, since Studio computes it from the
// parts.
bool PropertyMerger::IsNewOnBothSidesAndDiffers(Version side, const Change& change) {
  const Branch& other = side == Version::kOurs ? state_->theirs : state_->ours;
  const auto differs = [&](const Change& rival) {
    return rival.property == change.property && other.IsMinor(rival) &&
           !Identical(rival.new_value, change.new_value) &&
           !state_->minor.Include(state_->base().class_name(change.old_id),
                                  {change.property, rival.new_value, change.new_value});
  };
  return change.property != "WorldPivotData" &&
         std::ranges::any_of(other.ChangesOf(change.old_id), differs) &&
         churn_[static_cast<size_t>(side)].Of(change.old_id, change.new_id, change.property,
                                              change.old_value,
                                              change.new_value) == Churn::kNewProperty;
}

GroupChanges PropertyMerger::ChangesOf(Version side, const Versions& ids,
                                       const PropertyGrouping& grouping) {
  const Branch& branch = side == Version::kOurs ? state_->ours : state_->theirs;
  const View& view = branch.view();
  const InstanceId id = side == Version::kOurs ? ids.ours : ids.theirs;
  const auto name_in = [&](const View& in, InstanceId of) {
    return Store(scratch_, Type::kString, in.name(of));
  };
  GroupChanges changes;
  if (ids.base == kNoInstance) {
    // Both sides added the instance, and nothing says which of two values is the later one. But a
    // service or a folder starts out blank, so each side set whatever is not at its default.
    const View& theirs = state_->theirs.view();
    if (!IsStudiosOwn(theirs, ids.theirs) && !IsPlainContainer(theirs, ids.theirs)) {
      for (const PropertyDifference& difference : DifferencesBetween(ids)) {
        const bool is_minor = state_->DifferLittle(ids.ours, ids.theirs, difference);
        // A property from a newer Studio comes from the side that has it.
        if (!is_minor || (side == Version::kOurs ? difference.old_value : difference.new_value)) {
          grouping.Add(changes, difference, is_minor);
        }
      }
      return changes;
    }
    if (view.name(id) != view.class_name(id) && view.shown(id) &&
        !IsStockInstance({}, view.class_name(id), view.name(id))) {
      grouping.Add(changes, {kNameProperty, Value(), name_in(view, id)}, /*is_minor=*/false);
    }
    std::vector<Property> content;
    view.Properties(id, scratch_, content);
    for (const auto& [name, value, enum_name] : content) {
      grouping.Add(changes, {name, Value(), value, enum_name}, /*is_minor=*/false);
    }
    return changes;
  }
  for (const Change& change : branch.ChangesOf(ids.base)) {
    if (change.operation == Operation::kSet) {
      grouping.Add(changes, {change.property, change.old_value, change.new_value, change.enum_name},
                   branch.IsMinor(change) && !IsNewOnBothSidesAndDiffers(side, change));
    } else if (change.operation == Operation::kRename) {
      grouping.Add(changes, {kNameProperty, name_in(branch.base(), ids.base), name_in(view, id)},
                   /*is_minor=*/false);
    }
  }
  // Without a change in theirs' noise, a difference in its bytes is only another spelling.
  if (side == Version::kOurs || branch.base().noise_hash(ids.base) != view.noise_hash(id) ||
      branch.Edited(ids.base, kClassNameProperty)) {
    for (const std::string_view name : saved_.ChangedNames(branch, ids.base)) {
      grouping.AddHidden(changes, name, branch.ChangedWithin(ids.base));
    }
  }
  return changes;
}

std::vector<PropertyDifference> PropertyMerger::DifferencesBetween(const Versions& ids) {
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

GroupChanges PropertyMerger::OursAgainstTheirs(const Versions& ids,
                                               const PropertyGrouping& grouping) {
  const View& theirs = state_->theirs.view();
  GroupChanges changes;
  for (const PropertyDifference& difference : DifferencesBetween(ids)) {
    // Where both sides edited a property, two values that differ are no churn.
    const bool is_minor = ids.base == kNoInstance
                              ? state_->DifferLittle(ids.ours, ids.theirs, difference)
                              : state_->minor.Include(theirs.class_name(ids.theirs), difference);
    grouping.Add(changes, difference, is_minor);
  }
  return changes;
}

// Where the base has no value that both sides started from, any difference is an edit on both.
void PropertyMerger::AddDisputes(const Versions& ids, const GroupChanges& between,
                                 GroupChanges& changes) const {
  for (const auto& [group, difference] : between) {
    if (difference.weight != ChangeWeight::kEdit ||
        !state_->disputes.Cover(ids.base, ConflictKind::kProperty, group)) {
      continue;
    }
    GroupChange& change = changes[group];
    change.weight = ChangeWeight::kEdit;
    change.names.insert(change.names.end(), difference.names.begin(), difference.names.end());
    change.edits.clear();
    for (const PropertyDifference& edit : difference.edits) change.edits.push_back({edit.name});
  }
}

// Only a conflict leaves a target out, and that conflict speaks for the reference too.
bool PropertyMerger::NeedsLeftOutTarget(const GroupChange& theirs) const {
  return std::ranges::any_of(theirs.edits, [&](const PropertyDifference& edit) {
    return edit.new_value && edit.new_value.type() == Type::kRef &&
           state_->IsLeftOut(edit.new_value.as<InstanceId>());
  });
}

void PropertyMerger::MergeTags(const Versions& ids) {
  const auto tags_of = [](const View& view, InstanceId id) {
    return DecodeTags(id != kNoInstance ? TextOf(view.document().Find(id, kTagsProperty)) : "");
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

bool PropertyMerger::AskWhoWins(const Versions& ids, const Contest& contest) {
  const auto& [group, ours, theirs, between] = contest;
  const auto is_edited_by_both = [&](const PropertyDifference& difference) {
    return FindDifference(contest.ours.edits, difference.name) &&
           FindDifference(contest.theirs.edits, difference.name);
  };
  const PropertyDifference* named = FindDifference(between, group);
  if (named == nullptr) {
    const auto shared = std::ranges::find_if(between, is_edited_by_both);
    named = shared != between.end() ? &*shared : &between[0];
  }
  LoggedConflict entry =
      state_->log.At(ConflictKind::kProperty, Version::kOurs, ids.ours, named->name);
  Conflict& conflict = entry.conflict;
  if (is_edited_by_both(*named)) {
    if (ids.base != kNoInstance) {
      conflict.base =
          SpelledValue(state_->base(), *named, FindDifference(ours.edits, named->name)->old_value);
    }
    conflict.ours = SpelledValue(state_->ours.view(), *named, named->old_value);
    conflict.theirs = SpelledValue(state_->theirs.view(), *named, named->new_value);
  } else {
    conflict.base = "other values, which only make sense together";
    conflict.ours = ListOfValues(state_->ours.view(), ours.edits);
    conflict.theirs = ListOfValues(state_->theirs.view(), theirs.edits);
  }
  if (ids.base == kNoInstance) conflict.base = "absent";
  if (state_->disputes.Cover(ids.base, ConflictKind::kProperty, group)) {
    conflict.base = "in conflict since an earlier merge";
  }
  entry.disputed_property = group;
  entry.copied = {ids.theirs};
  entry.copies_descendants = false;
  return state_->log.TheirsWins(std::move(entry));
}

absl::StatusOr<bool> PropertyMerger::Settle(const Versions& ids, const Contest& contest) {
  const auto& [group, ours, theirs, between] = contest;
  if (between.empty() || IncludesEdits(ours.edits, theirs.edits, between)) return false;
  if (IncludesEdits(theirs.edits, ours.edits, between)) return true;
  if (HoldsText(between[0]) && !state_->disputes.CoverAllOf(ids.base)) {
    if (group == kTagsProperty) {
      MergeTags(ids);
      return false;
    }
    if (group == kSourceProperty) {
      GD_ASSIGN_OR_RETURN(const std::string source, MergeScript(*state_, ids, *execution_));
      saved_.SetString(ids, kSourceProperty, source);
      return false;
    }
  }
  if (!state_->disputes.Cover(ids.base, ConflictKind::kProperty, group) &&
      MergeInsideBlob(*state_, ids, ours, theirs, saved_)) {
    return false;
  }
  return AskWhoWins(ids, contest);
}

// Data that Studio derives from several properties comes from the side whose values they all have.
// If each side set some, neither side's data fits, and Studio has to derive it anew.
void PropertyMerger::FollowSources(const Versions& ids, const ClassSchema& schema,
                                   const GroupChanges& between,
                                   std::vector<std::string_view>& taken) {
  for (const Derivation& derivation : Derivations()) {
    bool has_ours = false, has_theirs = false;
    for (const std::string_view source : derivation.sources) {
      const auto difference = between.find(source);
      if (difference == between.end() || difference->second.edits.empty()) continue;
      (std::ranges::count(taken, source) > 0 ? has_theirs : has_ours) = true;
    }
    const std::string_view name = derivation.property;
    if ((!has_ours && !has_theirs) || !schema.IsA(derivation.class_name) ||
        GroupOf(schema, name) != name) {
      continue;
    }
    std::erase(taken, name);
    if (!has_ours) taken.push_back(name);
    if (has_ours && has_theirs) saved_.Clear(ids, name);
  }
}

absl::Status PropertyMerger::Merge(const Versions& ids) {
  const Branch& branch = state_->theirs;
  const bool is_disputed = state_->disputes.CoverAnythingOf(ids.base);
  if (ids.base != kNoInstance && !is_disputed && branch.ChangesOf(ids.base).empty() &&
      branch.base().noise_hash(ids.base) == branch.view().noise_hash(ids.theirs)) {
    return absl::OkStatus();
  }
  const PropertyGrouping grouping(*state_, ids);
  GroupChanges ours = ChangesOf(Version::kOurs, ids, grouping);
  GroupChanges theirs = ChangesOf(Version::kTheirs, ids, grouping);
  const auto has_edit = [](const GroupChanges& changes) {
    return std::ranges::any_of(changes,
                               [](const auto& entry) { return !entry.second.edits.empty(); });
  };
  GroupChanges between;
  if (is_disputed || has_edit(ours) || has_edit(theirs)) between = OursAgainstTheirs(ids, grouping);
  if (is_disputed) {
    AddDisputes(ids, between, ours);
    AddDisputes(ids, between, theirs);
  }

  std::vector<std::string_view> taken;
  for (const auto& [group, theirs_change] : theirs) {
    const GroupChange& ours_change = ours[group];
    bool takes = theirs_change.weight > ours_change.weight;
    if (!takes && theirs_change.weight == ChangeWeight::kEdit) {
      GD_ASSIGN_OR_RETURN(takes,
                          Settle(ids, {group, ours_change, theirs_change, between[group].edits}));
    }
    if (!takes || NeedsLeftOutTarget(theirs_change) ||
        NeedsLeftOutEnd(*state_, ids.theirs, group, theirs_change, grouping)) {
      continue;
    }
    // Taking ours' names as well undoes what ours changed in the group.
    for (const GroupChange* change : {&theirs_change, &ours_change}) {
      taken.insert(taken.end(), change->names.begin(), change->names.end());
    }
  }
  std::ranges::sort(taken);
  taken.erase(std::unique(taken.begin(), taken.end()), taken.end());
  if (std::erase(taken, kClassNameProperty) > 0) {
    state_->editor.SetClass(ids.ours, branch.view().class_name(ids.theirs));
  }
  if (!between.empty()) FollowSources(ids, grouping.schema(), between, taken);
  saved_.Take(ids, taken);
  return absl::OkStatus();
}

}  // namespace gd::inline diff
