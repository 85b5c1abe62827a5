#include "diff/merge/doubt.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/hash_table.h"
#include "base/text.h"
#include "diff/match/side.h"
#include "diff/merge/conflict_report.h"
#include "golden/schema/schema.h"

namespace gd::inline diff {
namespace {

// What became of some instances on a branch, in no order, and of the descendants that left them.
uint64_t OutcomeHash(const Branch& branch, const Side& side,
                     const std::vector<InstanceId>& base_ids) {
  // A new instance is known by its content, and by the way down to it from an old one.
  const auto key_of = [&](InstanceId id) {
    constexpr int kMostLevels = 16;
    uint64_t key = 0;
    for (int level = 0; level < kMostLevels; ++level, id = side.tree().parent(id)) {
      if (id == kNoInstance || branch.ToBase(id) != kNoInstance) return Mix(key, branch.ToBase(id));
      key = Mix(key, level == 0 ? side.subtree(id) : side.label(id));
    }
    return key;
  };
  uint64_t outcome = 0;
  for (const InstanceId member : base_ids) {
    for (InstanceId base_id = member; base_id < branch.base().tree().end(member); ++base_id) {
      const InstanceId id = branch.FromBase(base_id);
      if (id == kNoInstance || (base_id != member && !branch.Moved(base_id))) {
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

// Whether a branch made one edit to each of the instances, so that which is which does not matter.
bool EditedAlike(const Branch& branch, const std::vector<InstanceId>& base_ids) {
  const auto same_change = [&](const Change& a, const Change& b) {
    const Tree& tree = branch.view().tree();
    if (a.operation != b.operation || a.property != b.property) return false;
    if (a.operation == Operation::kMove) return tree.parent(a.new_id) == tree.parent(b.new_id);
    if (a.operation == Operation::kSet) return Identical(a.new_value, b.new_value);
    return branch.view().name(a.new_id) == branch.view().name(b.new_id);
  };
  return base_ids.size() > 1 && std::ranges::all_of(base_ids, [&](InstanceId id) {
           const auto changed = [&](InstanceId child) { return branch.ChangedWithin(child); };
           return branch.touch(id) == Touch::kEdited && !branch.IsUsed(id) &&
                  std::ranges::none_of(branch.base().tree().children(id), changed) &&
                  std::ranges::equal(branch.ChangesOf(id), branch.ChangesOf(base_ids[0]),
                                     same_change);
         });
}

// By base id: whether the instance and a sibling changed their order on the branch.
std::vector<bool> FindReordered(const Branch& branch) {
  const Tree& tree = branch.base().tree();
  std::vector<bool> is_reordered(tree.size());
  const auto visit = [&](InstanceId id, std::vector<InstanceId>& bounds, auto is_beyond) {
    const InstanceId new_id = branch.FromBase(id), parent = tree.parent(id);
    if (new_id == kNoInstance || branch.Moved(id)) return;
    InstanceId& bound = bounds[parent == kNoInstance ? tree.size() : parent];
    if (is_beyond(bound, new_id)) {
      is_reordered[id] = true;
    } else {
      bound = new_id;
    }
  };
  std::vector<InstanceId> latest(tree.size() + 1, 0), earliest(tree.size() + 1, kNoInstance);
  for (InstanceId id = 0; id < tree.size(); ++id) visit(id, latest, std::greater());
  for (InstanceId id = tree.size(); id-- > 0;) visit(id, earliest, std::less());
  return is_reordered;
}

InstanceId PreviousSibling(const Tree& tree, InstanceId id) {
  InstanceId before = id - 1;  // It wraps to kNoInstance.
  while (before != tree.parent(id) && tree.parent(before) != tree.parent(id)) {
    before = tree.parent(before);
  }
  return before != tree.parent(id) ? before : kNoInstance;
}

class DoubtReviewer {
 public:
  explicit DoubtReviewer(MergeState& state)
      : state_(state),
        branches_{&state.ours, &state.theirs},
        sides_{Side(state.ours.view()), Side(state.theirs.view())},
        reordered_{FindReordered(state.ours), FindReordered(state.theirs)},
        reported_(state.base().instance_count()) {}

  // `side` is the one whose matching has the doubt.
  void Review(size_t side, const Doubt& doubt) {
    const std::vector<InstanceId>& members = doubt.old_ids;
    const bool orders_clash = OrdersClash(side, doubt);
    if ((!orders_clash && !Matters(side, doubt)) ||
        std::ranges::all_of(members, [&](InstanceId id) { return reported_[id]; })) {
      return;
    }
    if (orders_clash || !DidTheSame(side, doubt)) {
      for (const InstanceId id : members) reported_[id] = true;
      if (state_.log.TheirsWins(ConflictFor(side, members))) return;
    }
    const Tree& tree = state_.base().tree();
    for (const InstanceId member : members) {
      for (InstanceId id = member; id < tree.end(member); ++id) {
        if (SharesDoubt(side, member, id)) state_.frozen[id] = true;
      }
    }
  }

 private:
  // Other code finds a script by its path, so whatever stands at a unique path is that script.
  // That ends where the other side renames or moves it.
  bool IsScriptAtUniquePath(size_t side, InstanceId base_id) const {
    const Branch& other = *branches_[1 - side];
    const InstanceId id = branches_[side]->FromBase(base_id), other_id = other.FromBase(base_id);
    return id != kNoInstance && other_id != kNoInstance && !other.Moved(base_id) &&
           other.view().name(other_id) == state_.base().name(base_id) &&
           ClassSchema(state_.base().class_name(base_id)).IsA("LuaSourceContainer") &&
           state_.log.HasUniquePath(Version::kBase, base_id) &&
           state_.log.PathOf(Version::kBase, base_id) ==
               state_.log.PathOf(static_cast<Version>(side), id);
  }

  bool SharesDoubt(size_t side, InstanceId member, InstanceId id) const {
    return (id == member || branches_[side]->certainty(id) != Certainty::kCertain) &&
           !IsScriptAtUniquePath(side, id);
  }

  // Whether `by` changed the member, or something below it that shares the doubt of `side`.
  bool Changed(size_t by, size_t side, InstanceId member) const {
    const Branch& branch = *branches_[by];
    if (by == side || !branch.ChangedWithin(member)) return branch.ChangedWithin(member);
    for (InstanceId id = member; id < state_.base().tree().end(member); ++id) {
      const bool is_changed =
          branch.touch(id) != Touch::kNone || branch.FromBase(id) == kNoInstance;
      if (is_changed && SharesDoubt(side, member, id)) return true;
    }
    return false;
  }

  size_t ChangedCount(size_t by, size_t side, const std::vector<InstanceId>& members) const {
    return std::ranges::count_if(members, [&](InstanceId id) { return Changed(by, side, id); });
  }

  // Whether the side has a new instance that could be an edited member. An exact copy could be a
  // member too, but then it makes no difference which of the two is taken for it.
  bool HasOtherCandidate(size_t side, const Doubt& doubt) const {
    const Branch& branch = *branches_[side];
    const auto key_of = [&](InstanceId id) {
      return Mix(sides_[side].subtree(id) + sides_[side].link_count(id),
                 branch.view().tree().parent(id));
    };
    HashSet<uint64_t> paired;
    for (const InstanceId id : doubt.new_ids) {
      if (branch.ToBase(id) != kNoInstance) paired.insert(key_of(id));
    }
    return std::ranges::any_of(doubt.new_ids,
                               [&](InstanceId id) { return !paired.contains(key_of(id)); });
  }

  bool OtherDoubtsToo(size_t side, InstanceId member) const {
    const Certainty other = branches_[1 - side]->certainty(member);
    return other == Certainty::kInDoubt || other == branches_[side]->certainty(member);
  }

  // A member may only seem to be reordered. It may be a copy, or have traded places in the world
  // with a namesake.
  bool SeemsReordered(size_t side, const Doubt& doubt) const {
    const auto is_reordered = [&](InstanceId id) {
      return reordered_[side][id] && !IsScriptAtUniquePath(side, id);
    };
    return std::ranges::any_of(doubt.old_ids, is_reordered) &&
           (HasOtherCandidate(side, doubt) ||
            (doubt.old_ids.size() > 1 && sides_[side].has_place(doubt.new_ids[0])));
  }

  // Then its order must not win over another order that the other side gave it.
  bool OrdersClash(size_t side, const Doubt& doubt) const {
    const auto previous = [&](size_t on, InstanceId id) {
      const Branch& branch = *branches_[on];
      return branch.ToBase(PreviousSibling(branch.view().tree(), branch.FromBase(id)));
    };
    const auto clashes = [&](InstanceId id) {
      if (!reordered_[0][id] || !reordered_[1][id]) return false;
      // With a doubt of its own, the other side may have done just the same.
      return previous(1 - side, id) != (OtherDoubtsToo(side, id)
                                            ? previous(side, id)
                                            : PreviousSibling(state_.base().tree(), id));
    };
    return std::ranges::any_of(doubt.old_ids, clashes) && SeemsReordered(side, doubt);
  }

  // If both did the same, perhaps to different members, ours has it once already. That does not
  // hold if only this side has an addition that may be a member.
  bool DidTheSame(size_t side, const Doubt& doubt) const {
    const auto is_settled_for_other = [&](InstanceId id) { return !OtherDoubtsToo(side, id); };
    return OutcomeHash(state_.ours, sides_[0], doubt.old_ids) ==
               OutcomeHash(state_.theirs, sides_[1], doubt.old_ids) &&
           !(std::ranges::all_of(doubt.old_ids, is_settled_for_other) &&
             HasOtherCandidate(side, doubt));
  }

  bool Matters(size_t side, const Doubt& doubt) const {
    const std::vector<InstanceId>& members = doubt.old_ids;
    const Branch &branch = *branches_[side], &other = *branches_[1 - side];
    if (ChangedCount(1 - side, side, members) == 0) return false;
    if (ChangedCount(side, side, members) == 0 && !HasOtherCandidate(side, doubt) &&
        !SeemsReordered(side, doubt)) {
      return false;
    }
    const auto is_paired = [&](InstanceId id) { return branch.ToBase(id) != kNoInstance; };
    const auto is_kept = [&](InstanceId id) { return branch.FromBase(id) != kNoInstance; };
    const bool pairs_all = std::ranges::all_of(doubt.new_ids, is_paired);
    // If the other side removed them all, each one that is left conflicts with that or goes too.
    if (std::ranges::all_of(members,
                            [&](InstanceId id) { return other.FromBase(id) == kNoInstance; })) {
      return (!pairs_all || SeemsReordered(side, doubt)) &&
             !std::ranges::all_of(members, [&](InstanceId id) {
               const InstanceId parent = state_.base().tree().parent(id);
               return parent != kNoInstance && other.FromBase(parent) == kNoInstance;
             });
    }
    return !(pairs_all && std::ranges::all_of(members, is_kept) && EditedAlike(other, members));
  }

  std::string FateText(size_t by, size_t side, const std::vector<InstanceId>& members) const {
    const size_t count = ChangedCount(by, side, members);
    if (members.size() > 1) {
      if (count > 0) return Concat("changed or removed ", count, " of them");
      const auto is_reordered = [&](InstanceId id) { return reordered_[by][id]; };
      return std::ranges::any_of(members, is_reordered) ? "reordered them, or swapped their places"
                                                        : "added one like them";
    }
    if (branches_[by]->FromBase(members[0]) == kNoInstance) {
      return by == side ? "removed it, or changed it a lot" : std::string(kRemovedText);
    }
    if (by != side) return count == 0 ? "changed the order around it" : "changed it";
    return count == 0 ? "copied it, and changed the copy or the original"
                      : "changed it, or put another in its place";
  }

  LoggedConflict ConflictFor(size_t side, const std::vector<InstanceId>& members) const {
    // The member that the other side changed is the one that the user will recognize.
    const auto changed =
        std::ranges::find_if(members, [&](InstanceId id) { return Changed(1 - side, side, id); });
    const InstanceId named = changed != members.end() ? *changed : members[0];
    const InstanceId ours_id = state_.ours.FromBase(named);
    LoggedConflict entry = ours_id != kNoInstance
                               ? state_.log.At(ConflictKind::kNamesake, Version::kOurs, ours_id)
                               : state_.log.At(ConflictKind::kNamesake, Version::kBase, named);
    entry.conflict.base = members.size() == 1 ? "present" : Concat(members.size(), " alike");
    entry.conflict.ours = FateText(0, side, members);
    entry.conflict.theirs = FateText(1, side, members);
    entry.disputed = members;
    for (const InstanceId id : members) {
      if (state_.theirs.ChangedWithin(id) && state_.theirs.FromBase(id) != kNoInstance) {
        entry.copied.push_back(state_.theirs.FromBase(id));
      }
    }
    return entry;
  }

  MergeState& state_;
  std::array<const Branch*, 2> branches_;
  std::array<Side, 2> sides_;
  std::array<std::vector<bool>, 2> reordered_;
  std::vector<bool> reported_;  // By base id.
};

}  // namespace

void FreezeDoubtfulMatches(MergeState& state) {
  const std::array diffs = {&state.ours.diff(), &state.theirs.diff()};
  if (diffs[0]->matching.doubts.empty() && diffs[1]->matching.doubts.empty()) return;
  DoubtReviewer reviewer(state);
  for (size_t side = 0; side < diffs.size(); ++side) {
    for (const Doubt& doubt : diffs[side]->matching.doubts) reviewer.Review(side, doubt);
  }
}

}  // namespace gd::inline diff
