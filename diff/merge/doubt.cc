#include "diff/merge/doubt.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include "codec/text.h"
#include "diff/tree/side.h"

namespace gd {
namespace {

// The sets of base instances that rivalries connect.
std::vector<std::vector<InstanceId>> RivalSets(const Branch& branch) {
  const auto& rivals = branch.diff().matching.rivals;
  if (rivals.empty()) return {};
  std::vector<InstanceId> leaders(branch.base().instance_count());
  std::iota(leaders.begin(), leaders.end(), 0);
  const auto leader_of = [&](InstanceId id) {
    while (leaders[id] != id) id = leaders[id] = leaders[leaders[id]];
    return id;
  };
  std::vector<bool> is_rival(leaders.size());
  for (const auto& [a, b] : rivals) {
    leaders[leader_of(b)] = leader_of(a);
    is_rival[a] = is_rival[b] = true;
  }
  std::map<InstanceId, std::vector<InstanceId>> by_leader;
  for (InstanceId id = 0; id < leaders.size(); ++id) {
    if (is_rival[id]) by_leader[leader_of(id)].push_back(id);
  }
  std::vector<std::vector<InstanceId>> sets;
  sets.reserve(by_leader.size());
  for (auto& [leader, members] : by_leader) sets.push_back(std::move(members));
  return sets;
}

// By base id: whether the branch did anything to the instance or below it.
std::vector<bool> ChangedSubtrees(const Branch& branch) {
  const View& base = branch.base();
  std::vector<bool> changed(base.instance_count());
  for (InstanceId id = base.instance_count(); id-- > 0;) {
    if (branch.touch(id) != Touch::kNone ||
        (base.shown(id) && branch.FromBase(id) == kNoInstance)) {
      changed[id] = true;
    }
    const InstanceId parent = base.tree().parent(id);
    if (changed[id] && parent != kNoInstance) changed[parent] = true;
  }
  return changed;
}

// What became of some instances on a branch, in no order.
uint64_t Outcome(const Branch& branch, const Side& side, const std::vector<InstanceId>& base_ids) {
  uint64_t outcome = 0;
  for (const InstanceId base_id : base_ids) {
    const InstanceId id = branch.FromBase(base_id);
    if (id == kNoInstance) continue;
    uint64_t hash = Mix(side.subtree(id), branch.ToBase(side.tree().parent(id)));
    for (const Reference& reference : side.outgoing(id, side.tree().end(id))) {
      hash += Mix(HashText(reference.name), branch.ToBase(reference.target));
    }
    outcome += Mix(hash, side.link_count(id));
  }
  return outcome;
}

void Freeze(MergeState& state, const std::vector<InstanceId>& base_ids) {
  for (const InstanceId id : base_ids) {
    std::fill(state.frozen.begin() + id, state.frozen.begin() + state.base().tree().end(id), true);
  }
}

}  // namespace

void FreezeDoubtfulMatches(MergeState& state) {
  if (state.ours.diff().equal() || state.theirs.diff().equal()) return;
  std::vector<std::vector<InstanceId>> sets = RivalSets(state.ours);
  std::ranges::move(RivalSets(state.theirs), std::back_inserter(sets));
  if (sets.empty()) return;
  const std::vector<bool> ours_changed = ChangedSubtrees(state.ours);
  const std::vector<bool> theirs_changed = ChangedSubtrees(state.theirs);
  std::unique_ptr<Side> ours_side, theirs_side;
  std::vector<bool> reported(state.base().instance_count());
  for (const std::vector<InstanceId>& members : sets) {
    const auto count = [&](const std::vector<bool>& marks) {
      return std::ranges::count_if(members, [&](InstanceId id) { return marks[id]; });
    };
    if (count(ours_changed) == 0 || count(theirs_changed) == 0) continue;
    if (count(reported) == std::ssize(members)) continue;
    if (ours_side == nullptr) {
      ours_side = std::make_unique<Side>(state.ours.view());
      theirs_side = std::make_unique<Side>(state.theirs.view());
    }
    if (Outcome(state.ours, *ours_side, members) == Outcome(state.theirs, *theirs_side, members)) {
      // Both did the same, perhaps to different members. Ours has it once already.
      Freeze(state, members);
      continue;
    }
    const auto kept = std::ranges::find_if(
        members, [&](InstanceId id) { return state.ours.FromBase(id) != kNoInstance; });
    const InstanceId marked = kept != members.end() ? state.ours.FromBase(*kept) : kNoInstance;
    Conflict conflict = marked != kNoInstance
                            ? ConflictLog::At(ConflictKind::kNamesake, state.ours.view(), marked)
                            : ConflictLog::At(ConflictKind::kNamesake, state.base(), members[0]);
    conflict.base = Concat(members.size(), " alike");
    conflict.ours = Concat("changed or removed ", count(ours_changed), " of them");
    conflict.theirs = Concat("changed or removed ", count(theirs_changed), " of them");
    if (!state.log.TheirsWins(std::move(conflict), marked)) Freeze(state, members);
    for (const InstanceId id : members) reported[id] = true;
  }
}

}  // namespace gd
