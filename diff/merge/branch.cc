#include "diff/merge/branch.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "base/hash_table.h"
#include "diff/match/side.h"

namespace gd {

uint64_t IdentityOf(const View& view, InstanceId id) {
  const UniqueId* unique = id != kNoInstance ? view.unique_id(id) : nullptr;
  return unique != nullptr ? Mix(unique->random, uint64_t{unique->time} << 32 | unique->index) : 0;
}

Branch::Branch(Diff diff) : diff_(std::move(diff)), touches_(base().instance_count()) {
  HashSet<InstanceId> parents_of_hidden;
  for (InstanceId id = 0; id < base().instance_count(); ++id) {
    if (base().shown(id) || FromBase(id) != kNoInstance) continue;
    const InstanceId parent = base().tree().parent(id);
    if (parents_of_hidden.insert(parent).second) MatchHiddenChildren(parent);
  }

  for (const Change& change : diff_.changes) {
    const Operation operation = change.operation;
    if (operation == Operation::kAdd || operation == Operation::kMove) {
      NoteTouch(ToBase(view().tree().parent(change.new_id)), Touch::kGivenChild);
    }
    if (change.old_id == kNoInstance || change.new_id == kNoInstance) continue;
    std::span<const Change>& edits = edits_[change.old_id];
    edits = {edits.empty() ? &change : edits.data(), edits.size() + 1};
    NoteTouch(change.old_id, operation == Operation::kMove ? Touch::kMoved : Touch::kEdited);
    if (change.new_value && change.new_value.type() == Type::kRef) {
      NoteTouch(ToBase(change.new_value.as<InstanceId>()), Touch::kReferenced);
    }
  }
  for (const Reference& reference : view().references()) {
    if (ToBase(reference.source) != kNoInstance) continue;
    NoteTouch(ToBase(reference.target), Touch::kReferenced);
  }
}

void Branch::MatchHiddenChildren(InstanceId base_parent) {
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
    diff_.matching.old_to_new[base_id] = first->second;
    diff_.matching.new_to_old[first->second] = base_id;
    candidates.erase(first);
  }
}

void Branch::NoteTouch(InstanceId base_id, Touch touch) {
  if (base_id != kNoInstance && touches_[base_id] == Touch::kNone) touches_[base_id] = touch;
}

std::span<const Change> Branch::Edits(InstanceId base_id) const {
  if (base_id == kNoInstance || touches_[base_id] == Touch::kNone) return {};
  const auto edits = edits_.find(base_id);
  return edits != edits_.end() ? edits->second : std::span<const Change>();
}

bool Branch::Did(Operation operation, InstanceId base_id) const {
  return std::ranges::count(Edits(base_id), operation, &Change::operation) > 0;
}

bool Branch::Set(std::string_view property, InstanceId base_id) const {
  return std::ranges::count(Edits(base_id), property, &Change::property) > 0;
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

}  // namespace gd
