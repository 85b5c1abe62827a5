#include "testing/oracles/identity_oracle.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <numeric>
#include <utility>
#include <vector>

#include "testing/oracles/likeness.h"
#include "testing/oracles/step_counter.h"

namespace gd::inline harness {
namespace {

bool IsAloneAtItsPath(const View& view, InstanceId id) {
  return std::ranges::none_of(view.tree().children(view.tree().parent(id)), [&](InstanceId other) {
    return other != id && view.name(other) == view.name(id) &&
           view.class_name(other) == view.class_name(id);
  });
}

void AcceptReplacements(const TrueHistory& truth, const std::vector<InstanceId>& found,
                        std::vector<InstanceId>& accepted) {
  const View &old_view = truth.old_view, &new_view = truth.new_view;
  const std::vector<InstanceId> old_ids = OldIdsFrom(accepted, new_view.instance_count());
  const auto joins_removed_to_added = [&](InstanceId id) {
    // A change of class leaves the same traces as a removal and an addition.
    const bool is_gone =
        accepted[id] == kNoInstance || old_view.class_name(id) != new_view.class_name(accepted[id]);
    return is_gone && found[id] != kNoInstance && old_ids[found[id]] == kNoInstance;
  };
  StepCounter counter(old_view, new_view, /*drifted=*/true);
  for (InstanceId root = 0; root < found.size(); ++root) {
    if (!joins_removed_to_added(root)) continue;
    const InstanceId new_root = found[root];
    const bool has_its_path =
        IdThrough(accepted, old_view.tree().parent(root)) == new_view.tree().parent(new_root) &&
        old_view.name(root) == new_view.name(new_root) &&
        old_view.class_name(root) == new_view.class_name(new_root) &&
        IsAloneAtItsPath(old_view, root) && IsAloneAtItsPath(new_view, new_root);
    if (!has_its_path && counter.StepsBetween(root, new_root, /*limit=*/1) > 0) continue;
    for (InstanceId id = root; id < old_view.tree().end(root); ++id) {
      if (joins_removed_to_added(id) && new_view.tree().Contains(new_root, found[id])) {
        accepted[id] = found[id];
      }
    }
  }
}

// Groups the old ids on which two pairings differ. Two are in one group if they compete for a
// partner, or if one is the other's parent.
std::vector<std::vector<InstanceId>> DependentGroups(const TrueHistory& truth,
                                                     const std::vector<InstanceId>& found,
                                                     const std::vector<InstanceId>& accepted) {
  std::vector<InstanceId> leaders(found.size());
  std::iota(leaders.begin(), leaders.end(), 0);
  const auto leader_of = [&](InstanceId id) {
    while (leaders[id] != id) id = leaders[id] = leaders[leaders[id]];
    return id;
  };
  const auto differs = [&](InstanceId id) {
    return id != kNoInstance && found[id] != accepted[id];
  };
  const std::vector<InstanceId> old_ids = OldIdsFrom(accepted, truth.new_view.instance_count());
  for (InstanceId id = 0; id < found.size(); ++id) {
    if (!differs(id)) continue;
    for (const InstanceId other :
         {IdThrough(old_ids, found[id]), truth.old_view.tree().parent(id)}) {
      if (!differs(other)) continue;
      const InstanceId leader = leader_of(other);
      leaders[leader_of(id)] = leader;
    }
  }
  std::map<InstanceId, std::vector<InstanceId>> by_leader;
  for (InstanceId id = 0; id < found.size(); ++id) {
    if (differs(id)) by_leader[leader_of(id)].push_back(id);
  }
  std::vector<std::vector<InstanceId>> groups;
  groups.reserve(by_leader.size());
  for (auto& [leader, group] : by_leader) groups.push_back(std::move(group));
  return groups;
}

void AcceptHistoriesAsShort(const TrueHistory& truth, const std::vector<InstanceId>& found,
                            std::vector<InstanceId>& accepted) {
  constexpr size_t kMostGroupsToTry = 20;
  std::vector<std::vector<InstanceId>> groups = DependentGroups(truth, found, accepted);
  groups.resize(std::min(groups.size(), kMostGroupsToTry));
  StepCounter counter(truth.old_view, truth.new_view, truth.drifted);
  uint32_t steps = counter.Count(accepted);
  for (const std::vector<InstanceId>& group : groups) {
    std::vector<InstanceId> other = accepted;
    for (const InstanceId id : group) other[id] = found[id];
    if (const uint32_t other_steps = counter.Count(other, steps); other_steps <= steps) {
      accepted = std::move(other);
      steps = other_steps;
    }
  }
  // Groups can also depend on each other through references and order.
  if (groups.size() > 1 && accepted != found && counter.Count(found, steps) <= steps)
    accepted = found;
}

}  // namespace

PairingVerdict JudgePairs(const TrueHistory& truth, std::vector<InstanceId> found) {
  for (InstanceId id = 0; id < found.size(); ++id) {
    const InstanceId new_id = truth.new_ids[id];
    if (!truth.old_view.shown(id) || (new_id != kNoInstance && !truth.new_view.shown(new_id))) {
      found[id] = new_id;
    }
  }
  PairingVerdict verdict{.new_ids = truth.new_ids};
  if (found != verdict.new_ids) AcceptReplacements(truth, found, verdict.new_ids);
  if (found != verdict.new_ids && !truth.ids_last) {
    AcceptHistoriesAsShort(truth, found, verdict.new_ids);
  }
  for (InstanceId id = 0; id < found.size(); ++id) {
    if (found[id] == verdict.new_ids[id]) continue;
    (found[id] == kNoInstance ? verdict.missed : verdict.wrong).push_back(id);
  }
  return verdict;
}

}  // namespace gd::inline harness
