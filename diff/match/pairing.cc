#include "diff/match/pairing.h"

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "base/hash_table.h"

namespace gd::inline diff {

Pairing::Pairing(const Side& old_side, const Side& new_side)
    : sides_{&old_side, &new_side},
      rules_(old_side.tree().size()),
      waiting_parents_{{kNoInstance, kNoInstance}} {
  for (const OldOrNew which : kBothSides) {
    partners_[which].assign(side(which).tree().size(), kNoInstance);
  }
}

bool Pairing::has_paired_parent(OldOrNew which, InstanceId id) const {
  const InstanceId parent = side(which).tree().parent(id);
  return parent == kNoInstance || paired(which, parent);
}

bool Pairing::are_siblings(IdPair pair) const {
  const InstanceId old_parent = side(kOld).tree().parent(pair.old_id);
  const InstanceId new_parent = side(kNew).tree().parent(pair.new_id);
  if (old_parent == kNoInstance || new_parent == kNoInstance) return old_parent == new_parent;
  return partner(kOld, old_parent) == new_parent;
}

void Pairing::Pair(IdPair pair, Rule rule) {
  PairAlone(pair, rule);
  if (!side(kOld).is_leaf(pair.old_id) && !side(kNew).is_leaf(pair.new_id)) {
    waiting_parents_.push_back(pair);
  }
}

std::optional<IdPair> Pairing::TakeParents() {
  if (waiting_parents_.empty()) return std::nullopt;
  const IdPair parents = waiting_parents_.back();
  waiting_parents_.pop_back();
  return parents;
}

void Pairing::NoteDoubt(const Group& group) {
  for (const InstanceId id : group[kOld]) NoteDoubt(IdPair{id, group[kNew][0]});
  for (const InstanceId id : group[kNew]) NoteDoubt(IdPair{group[kOld][0], id});
}

Group Pairing::ShownChildren(IdPair parents) const {
  Group group;
  for (const OldOrNew which : kBothSides) {
    for (const InstanceId id : side(which).tree().children(parents[which])) {
      if (side(which).view().shown(id)) group[which].push_back(id);
    }
  }
  return group;
}

Group Pairing::Unpaired(const Group& group) const {
  return Filtered(group, [&](OldOrNew which, InstanceId id) { return !paired(which, id); });
}

// Doubts that share an instance, or hold the two halves of a pair, become one.
std::vector<Doubt> Pairing::JoinDoubts() const {
  if (doubts_.empty()) return {};
  // New instances are numbered after the old ones.
  const uint32_t old_count = side(kOld).tree().size();
  std::vector<uint32_t> leaders(size_t{old_count} + side(kNew).tree().size());
  std::iota(leaders.begin(), leaders.end(), 0);
  std::vector<bool> is_member(leaders.size());
  const auto leader_of = [&](uint32_t node) {
    while (leaders[node] != node) node = leaders[node] = leaders[leaders[node]];
    return node;
  };
  const auto join = [&](InstanceId old_id, InstanceId new_id) {
    if (old_id == kNoInstance || new_id == kNoInstance) return;
    is_member[old_id] = is_member[old_count + new_id] = true;
    const uint32_t leader = leader_of(old_id);
    leaders[leader_of(old_count + new_id)] = leader;
  };
  for (const auto [old_id, new_id] : doubts_) {
    join(old_id, new_id);
    join(old_id, partner(kOld, old_id));
    join(partner(kNew, new_id), new_id);
  }

  std::vector<Doubt> doubts;
  HashMap<uint32_t, size_t> index_of_leader;
  for (uint32_t node = 0; node < leaders.size(); ++node) {
    if (!is_member[node]) continue;
    const auto [index, is_new] = index_of_leader.try_emplace(leader_of(node), doubts.size());
    Doubt& doubt = is_new ? doubts.emplace_back() : doubts[index->second];
    node < old_count ? doubt.old_ids.push_back(node) : doubt.new_ids.push_back(node - old_count);
  }
  return doubts;
}

Matching Pairing::Finish() && {
  Matching matching{.reasons = std::vector<Reason>(rules_.size()), .doubts = JoinDoubts()};
  for (const Doubt& doubt : matching.doubts) {
    for (const InstanceId id : doubt.old_ids) matching.reasons[id].certainty = Certainty::kInDoubt;
  }
  for (InstanceId id = 0; id < rules_.size(); ++id) {
    Reason& reason = matching.reasons[id];
    reason.rule = paired(kOld, id) ? rules_[id] : Rule::kNone;
    const InstanceId parent = side(kOld).tree().parent(id);
    const Certainty above =
        parent == kNoInstance ? Certainty::kCertain : matching.reasons[parent].certainty;
    if (reason.rule == Rule::kId) {
      reason.certainty = Certainty::kCertain;
    } else if (above == Certainty::kInDoubt) {
      reason.certainty = above;
    } else if (reason.rule == Rule::kPath && reason.certainty != Certainty::kInDoubt) {
      reason.certainty = above;
    }
  }
  matching.old_to_new = std::move(partners_[kOld]);
  matching.new_to_old = std::move(partners_[kNew]);
  return matching;
}

}  // namespace gd::inline diff
