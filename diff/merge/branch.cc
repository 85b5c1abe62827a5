#include "diff/merge/branch.h"

#include <algorithm>
#include <map>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "base/hash_table.h"
#include "diff/match/side.h"
#include "diff/merge/coupled.h"
#include "diff/merge/joints.h"
#include "diff/script/script.h"
#include "golden/schema/schema.h"
#include "golden/view/churn.h"

namespace gd::inline diff {

Branch::Branch(Diff diff, const MinorChanges& minor, const Disputes& disputes)
    : diff_(std::move(diff)),
      from_base_(diff_.matching.old_to_new),
      to_base_(diff_.matching.new_to_old),
      touches_(base().instance_count()),
      is_used_(base().instance_count()),
      changed_within_(base().instance_count()) {
  PairHiddenInstances();
  IndexChanges(minor);
  NoteReferences();
  for (InstanceId id = base().instance_count(); id-- > 0;) {
    const bool is_kept = FromBase(id) != kNoInstance;
    if (is_kept && disputes.CoverAnythingOf(id)) NoteTouch(id, Touch::kDisputed);
    if (touches_[id] != Touch::kNone || (!is_kept && base().shown(id))) changed_within_[id] = true;
    const InstanceId parent = base().tree().parent(id);
    if (changed_within_[id] && parent != kNoInstance) changed_within_[parent] = true;
  }
}

void Branch::PairHiddenInstances() {
  HashSet<InstanceId> parents;
  for (InstanceId id = 0; id < base().instance_count(); ++id) {
    if (base().shown(id) || FromBase(id) != kNoInstance) continue;
    const InstanceId parent = base().tree().parent(id);
    if (parents.insert(parent).second) PairHiddenChildren(parent);
  }
}

void Branch::PairHiddenChildren(InstanceId base_parent) {
  const InstanceId parent = FromBase(base_parent);
  if (parent == kNoInstance && base_parent != kNoInstance) return;
  std::multimap<std::pair<std::string_view, std::string_view>, InstanceId> candidates;
  for (const InstanceId id : view().tree().children(parent)) {
    if (view().shown(id) || ToBase(id) != kNoInstance) continue;
    candidates.emplace(std::pair(view().class_name(id), view().name(id)), id);
  }
  for (const InstanceId base_id : base().tree().children(base_parent)) {
    if (base().shown(base_id) || FromBase(base_id) != kNoInstance) continue;
    const auto [first, last] =
        candidates.equal_range({base().class_name(base_id), base().name(base_id)});
    if (first == last) continue;
    from_base_[base_id] = first->second;
    to_base_[first->second] = base_id;
    candidates.erase(first);
  }
}

void Branch::NoteTouch(InstanceId base_id, Touch touch) {
  if (base_id == kNoInstance) return;
  if (touches_[base_id] == Touch::kNone) touches_[base_id] = touch;
  if (touch == Touch::kGivenChild || touch == Touch::kReferenced) is_used_[base_id] = true;
}

void Branch::IndexChanges(const MinorChanges& minor) {
  ChurnFinder churn(base(), view());
  is_minor_.reserve(diff_.changes.size());
  for (const Change& change : diff_.changes) {
    is_minor_.push_back(
        change.operation == Operation::kSet && !change.is_about_file() &&
        (minor.Include(view().class_name(change.new_id),
                       {change.property, change.old_value, change.new_value}) ||
         churn.Of(change.old_id, change.new_id, change.property, change.old_value,
                  change.new_value) != Churn::kNone ||
         (change.property == "CFrame0" && HasMeasuredOffset(view().document(), change.new_id))));
  }
  const std::vector<bool> is_filled_in = FindFilledInValues();
  for (size_t i = 0; i < diff_.changes.size(); ++i) {
    const Change& change = diff_.changes[i];
    const Operation operation = change.operation;
    const bool is_paired = change.old_id != kNoInstance && change.new_id != kNoInstance;
    if (operation == Operation::kAdd || operation == Operation::kMove) {
      NoteTouch(ToBase(view().tree().parent(change.new_id)), Touch::kGivenChild);
    }
    if (!is_paired) continue;
    std::span<const Change>& changes = changes_[change.old_id];
    changes = {changes.empty() ? &change : changes.data(), changes.size() + 1};
    if (is_minor_[i] || is_filled_in[i]) continue;
    NoteTouch(change.old_id, operation == Operation::kMove ? Touch::kMoved : Touch::kEdited);
  }
}

// A newer Studio may give each instance of a class its own value of a new property. No value is
// then the usual one, so none counts as minor. But none is a reason to keep a removed instance
// either.
std::vector<bool> Branch::FindFilledInValues() const {
  HashMap<std::pair<std::string_view, std::string_view>, std::vector<size_t>> new_values;
  for (size_t i = 0; i < diff_.changes.size(); ++i) {
    const Change& change = diff_.changes[i];
    if (change.operation == Operation::kSet && !change.is_about_file() && !change.old_value &&
        !is_minor_[i] && !change.property.starts_with('@')) {
      new_values[{view().class_name(change.new_id), change.property}].push_back(i);
    }
  }
  std::vector<bool> is_filled_in(diff_.changes.size());
  HashMap<std::string_view, size_t> kept_counts;
  for (const auto& [key, indexes] : new_values) {
    if (indexes.size() < 2 || ClassSchema(key.first).Find(key.second)) continue;
    if (kept_counts.empty()) {
      for (const InstanceId id : from_base_) {
        if (id != kNoInstance) ++kept_counts[view().class_name(id)];
      }
    }
    for (const size_t i : indexes) is_filled_in[i] = indexes.size() == kept_counts[key.first];
  }
  return is_filled_in;
}

// Someone who points one end of a joint elsewhere relies on its other end too.
void Branch::NoteReferences() {
  for (const auto& [name, source, target] : view().references()) {
    const InstanceId base_source = ToBase(source);
    const auto sets_it = [&, name = name, source = source](const Change& change) {
      if (IsMinor(change) || !change.new_value || change.new_value.type() != Type::kRef ||
          change.new_value.as<InstanceId>() == kNoInstance) {
        return false;
      }
      const ClassSchema schema(view().class_name(source));
      return GroupOf(schema, change.property) == GroupOf(schema, name);
    };
    if (base_source == kNoInstance || std::ranges::any_of(ChangesOf(base_source), sets_it)) {
      NoteTouch(ToBase(target), Touch::kReferenced);
    }
  }
}

std::span<const Change> Branch::ChangesOf(InstanceId base_id) const {
  const auto changes = changes_.find(base_id);
  return changes != changes_.end() ? changes->second : std::span<const Change>();
}

bool Branch::Moved(InstanceId base_id) const {
  return std::ranges::count(ChangesOf(base_id), Operation::kMove, &Change::operation) > 0;
}

bool Branch::Edited(InstanceId base_id, std::string_view property) const {
  return std::ranges::any_of(ChangesOf(base_id), [&](const Change& change) {
    return change.property == property && !IsMinor(change);
  });
}

std::vector<InstanceId> Branch::RemovedWith(InstanceId base_root) const {
  std::vector<InstanceId> removed;
  for (InstanceId id = base_root; id < base().tree().end(base_root);) {
    if (FromBase(id) == kNoInstance) {
      removed.push_back(id++);
    } else {
      id = base().tree().end(id);
    }
  }
  return removed;
}

absl::Status RewriteChanges(Diff& diff, const Execution& execution) {
  std::vector<Change> about_file = std::exchange(diff.changes, {});
  std::erase_if(about_file, [](const Change& change) { return !change.is_about_file(); });
  const absl::Status status =
      WriteScript(Side(*diff.old_view), Side(*diff.new_view), {.execution = execution}, diff);
  diff.changes.insert(diff.changes.end(), about_file.begin(), about_file.end());
  return status;
}

}  // namespace gd::inline diff
