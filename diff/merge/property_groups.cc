#include "diff/merge/property_groups.h"

#include <algorithm>
#include <optional>
#include <string_view>

#include "diff/merge/coupled.h"
#include "golden/view/derived.h"

namespace gd::inline diff {

PropertyGrouping::PropertyGrouping(const MergeState& state, const Versions& ids)
    : ours_(state.ours.view().class_name(ids.ours)),
      theirs_(state.theirs.view().class_name(ids.theirs)),
      classes_differ_(state.ours.view().class_name(ids.ours) !=
                      state.theirs.view().class_name(ids.theirs)) {}

std::string_view PropertyGrouping::GroupFor(std::string_view property) const {
  const std::string_view group = GroupOf(theirs_, StoredName(theirs_, property));
  if (!classes_differ_ || !ours_.known() || !theirs_.known()) return group;
  const auto is_in_one_class = [&](std::string_view name) {
    name = name.substr(0, name.find("_as_"));
    const std::optional<PropertySchema> ours = ours_.Find(name), theirs = theirs_.Find(name);
    // An IntValue's `Value` is not a StringValue's.
    return ours && theirs ? ours->type != theirs->type : ours || theirs;
  };
  return is_in_one_class(property) || is_in_one_class(group) ||
                 group != GroupOf(ours_, StoredName(ours_, property))
             ? kClassNameProperty
             : group;
}

void PropertyGrouping::Add(GroupChanges& changes, const PropertyDifference& difference,
                           bool is_minor) const {
  GroupChange& change = changes[GroupFor(difference.name)];
  change.weight = std::max(change.weight, is_minor ? ChangeWeight::kMinor : ChangeWeight::kEdit);
  change.names.push_back(StoredName(theirs_, difference.name));
  if (!is_minor) change.edits.push_back(difference);
}

void PropertyGrouping::AddHidden(GroupChanges& changes, std::string_view stored_name,
                                 bool changed_within) const {
  const Derivation* derivation = changed_within ? FindDerivation(theirs_, stored_name) : nullptr;
  GroupChange& change = changes[GroupFor(stored_name)];
  change.weight = std::max(change.weight, derivation != nullptr && derivation->sources.empty()
                                              ? ChangeWeight::kRederived
                                              : ChangeWeight::kHidden);
  change.names.push_back(stored_name);
}

}  // namespace gd::inline diff
