#include "diff/merge/doubt.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "base/text.h"
#include "diff/match/side.h"

namespace gd {
namespace {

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

// What became of some instances on a branch, in no order, and of the descendants that left them.
uint64_t Outcome(const Branch& branch, const Side& side, const std::vector<InstanceId>& base_ids) {
  const auto key_of = [&](InstanceId id) -> uint64_t {
    const InstanceId base_id = branch.ToBase(id);
    return id == kNoInstance || base_id != kNoInstance ? base_id : side.subtree(id);
  };
  uint64_t outcome = 0;
  for (const InstanceId member : base_ids) {
    for (InstanceId base_id = member; base_id < branch.base().tree().end(member); ++base_id) {
      const InstanceId id = branch.FromBase(base_id);
      if (id == kNoInstance || (base_id != member && !branch.Did(Operation::kMove, base_id))) {
        continue;
      }
      uint64_t hash = Mix(side.subtree(id), key_of(side.tree().parent(id)));
      for (const Reference& reference : side.outgoing(id, side.tree().end(id))) {
        hash += Mix(HashText(reference.name), key_of(reference.target));
      }
      for (const Reference* reference : side.incoming(id, side.tree().end(id))) {
        hash += Mix(key_of(reference->source), HashText(reference->name));
      }
      outcome += Mix(hash, side.link_count(id));
    }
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
  const size_t ours_set_count = sets.size();
  std::ranges::move(RivalSets(state.theirs), std::back_inserter(sets));
  if (sets.empty()) return;
  const std::vector<bool> ours_changed = ChangedSubtrees(state.ours);
  const std::vector<bool> theirs_changed = ChangedSubtrees(state.theirs);
  std::unique_ptr<Side> ours_side, theirs_side;
  std::vector<bool> reported(state.base().instance_count());
  for (size_t index = 0; index < sets.size(); ++index) {
    const std::vector<InstanceId>& members = sets[index];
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
    if (members.size() == 1) {
      const auto fate = [&](const Branch& branch, bool is_in_doubt) {
        if (branch.FromBase(members[0]) == kNoInstance) return "removed it";
        return is_in_doubt ? "changed it, or put another in its place" : "changed it";
      };
      conflict.base = "present";
      conflict.ours = fate(state.ours, index < ours_set_count);
      conflict.theirs = fate(state.theirs, index >= ours_set_count);
    } else {
      conflict.base = Concat(members.size(), " alike");
      conflict.ours = Concat("changed or removed ", count(ours_changed), " of them");
      conflict.theirs = Concat("changed or removed ", count(theirs_changed), " of them");
    }
    if (!state.log.TheirsWins(std::move(conflict), marked)) Freeze(state, members);
    for (const InstanceId id : members) reported[id] = true;
  }
}

}  // namespace gd
