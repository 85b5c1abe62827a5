// Pairs the siblings that stronger evidence left, by weighing likeness against order in the file.
//
// A new sibling is either an old one, edited, or a copy of whatever it resembles most, edited. The
// edits that both stories need cancel out. So a dragged tree is paired with the tree that it most
// resembles, unless copying some other tree explains it as cheaply as a long drag does.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "base/hash_table.h"
#include "diff/match/assignment.h"
#include "diff/match/file_order.h"
#include "diff/match/passes.h"
#include "diff/match/places.h"
#include "diff/match/surroundings.h"
#include "diff/match/thresholds.h"

namespace gd::inline diff {
namespace {

// In a large set, features that were common become rare as their holders find partners.
constexpr int kRoundsInLargeSets = 3;

class SiblingJudge {
 public:
  SiblingJudge(MatchState& state, const SiblingSet& siblings, const SiblingOrder& order)
      : state_(&state), siblings_(&siblings), order_(&order) {
    const Pairing& pairing = state.pairing;
    const Side& old_side = pairing.side(kOld);
    for (const InstanceId id : old_side.tree().children(siblings.parents.old_id)) {
      for (const uint64_t key : {old_side.subtree(id), old_side.body(id), old_side.unplaced(id)}) {
        ++old_counts_[key];
      }
    }
    for (const OldOrNew which : kBothSides) {
      for (const InstanceId id : order.rest()[which]) {
        intact_keys_[which].insert(IntactKey(pairing.side(which), id));
      }
    }
  }

  std::optional<Verdict> operator()(const Proposal& proposal) const {
    const auto& [pair, likeness, lowest_cost] = proposal;
    const Pairing& pairing = state_->pairing;
    const bool is_path = std::ranges::binary_search(siblings_->contested_paths, pair);
    // A change of class makes a new instance, which has a new id and is appended.
    const bool keeps_class = pairing.agree_in(&Side::class_hash, pair);
    if (!is_path && likeness.cost > 0 && keeps_class && state_->ids_disagree(pair)) {
      return std::nullopt;
    }
    // A union that took a model's name has nothing else of the model.
    if (!keeps_class && IsPart(kOld, pair.old_id) != IsPart(kNew, pair.new_id)) return std::nullopt;
    // One edit needs no evidence: a removal and an addition would be two.
    const bool is_one_edit = likeness.cost <= threshold::kClassChange;
    const double excused = std::min(
        {lowest_cost, CostOfCopying(pair), is_one_edit ? likeness.cost : likeness.evidence});
    Verdict verdict{threshold::kRemoveAndAdd + excused - likeness.cost};
    if (likeness.cost == 0 || likeness.is_in_place) verdict.benefit += threshold::kUnchanged;
    if (pairing.agree_in(&Side::body, pair)) verdict.benefit += threshold::kExactOverDrifted;
    const double order_bonus =
        keeps_class ? order_->Bonus(pair) : std::max(order_->Bonus(pair), 0.0);
    if (is_path) {
      // Tools that sort by name insert anywhere, so order does not count against a path.
      const double least = order_->is_evidence() ? threshold::kAmongInsertions : 0;
      verdict.benefit += threshold::kUniquePath + std::max(order_bonus, least);
      verdict.rule = Rule::kPath;
      verdict.is_final = false;
    } else {
      verdict.benefit += order_bonus + (keeps_class ? 0 : threshold::kUniquePath);
      if (order_bonus > 0) verdict.rule = Rule::kOrder;
      // A namesake between the same neighbours is the same instance, however much it changed.
      if (order_bonus >= threshold::kBetweenNeighbours && pairing.agree_in(&Side::label, pair)) {
        verdict.benefit = std::max(verdict.benefit, threshold::kDoubtMargin / 2);
      }
    }
    // A backup of what was edited at its path is no reason to doubt the edit.
    const bool is_plain_edit = is_path && likeness.evidence >= likeness.cost;
    if (likeness.cost > 0 && !is_plain_edit && verdict.benefit > -threshold::kDoubtMargin) {
      if (IsFoundElsewhere(kOld, pair.old_id) || IsFoundElsewhere(kNew, pair.new_id)) {
        verdict.benefit -= threshold::kFoundElsewhere;
      }
      if (IsAGroupOfTheOther(pair)) verdict.benefit -= threshold::kFoundElsewhere;
    }
    return verdict;
  }

 private:
  bool IsPart(OldOrNew which, InstanceId id) const {
    return state_->pairing.side(which).view().placement(id) != nullptr;
  }

  // The edits that a copy of some other sibling would need.
  double CostOfCopying(IdPair pair) const {
    const Pairing& pairing = state_->pairing;
    const auto another_shares = [&](uint64_t (Side::*fingerprint)(InstanceId) const) {
      const auto found = old_counts_.find(pairing.by(fingerprint)(kNew, pair.new_id));
      return found != old_counts_.end() && found->second > pairing.agree_in(fingerprint, pair);
    };
    if (another_shares(&Side::subtree)) return 0;
    if (another_shares(&Side::unplaced)) return threshold::kDrag;
    if (another_shares(&Side::body)) return threshold::kEdit;
    return std::numeric_limits<double>::infinity();
  }

  // Whether one of the two has a child that fits the other better than it does itself.
  bool IsAGroupOfTheOther(IdPair pair) const {
    const Pairing& pairing = state_->pairing;
    if (pairing.agree_in(&Side::outline, pair)) return false;
    // A part that was given a namesake for a child is no group.
    if (pairing.agree_in(&Side::label, pair) &&
        (pairing.side(kOld).is_leaf(pair.old_id) || pairing.side(kNew).is_leaf(pair.new_id))) {
      return false;
    }
    const auto fingerprint = pairing.agree_in(&Side::label, pair) ? &Side::outline : &Side::label;
    return std::ranges::any_of(kBothSides, [&](OldOrNew which) {
      const uint64_t wanted = pairing.by(fingerprint)(Other(which), pair[Other(which)]);
      return std::ranges::any_of(pairing.side(which).tree().children(pair[which]), [&](auto id) {
        return !pairing.paired(which, id) && pairing.by(fingerprint)(which, id) == wanted;
      });
    });
  }

  // Whether it is intact under another parent on the other side.
  bool IsFoundElsewhere(OldOrNew which, InstanceId id) const {
    const uint64_t key = IntactKey(state_->pairing.side(which), id);
    if (intact_keys_[Other(which)].contains(key)) return false;
    const MovePool& pool = state_->first_pool();
    return pool.count(Other(which), key).outside_copies >= std::max(pool.count(which, key).all, 1U);
  }

  MatchState* state_;
  const SiblingSet* siblings_;
  const SiblingOrder* order_;
  HashMap<uint64_t, uint32_t> old_counts_;  // Of fingerprints, among all old siblings.
  std::array<HashSet<uint64_t>, 2> intact_keys_;
};

// Proposes the first for the first, the last for the last, and so on inwards.
void ProposeByRank(Assignment& assignment, const Group& group) {
  const size_t old_count = group[kOld].size(), new_count = group[kNew].size();
  for (size_t i = 0; i < std::min(old_count, new_count); ++i) {
    assignment.Propose({group[kOld][i], group[kNew][i]});
    assignment.Propose({group[kOld][old_count - 1 - i], group[kNew][new_count - 1 - i]});
  }
}

// Returns whether every pair that could be made was looked at.
bool PairSimilarOnce(MatchState& state, const SiblingSet& siblings, const Group& members,
                     bool is_last_round) {
  Pairing& pairing = state.pairing;
  const SiblingOrder order(pairing, siblings.parents, state.trusts_order());
  const bool has_places = std::ranges::any_of(
      members[kOld], [&](InstanceId id) { return pairing.side(kOld).has_place(id); });
  const std::optional<Motion> carry =
      has_places ? MotionOfSurroundings(pairing, siblings.parents.old_id) : std::nullopt;
  Assignment assignment(pairing, state.meter, members, carry.value_or(Motion()));
  bool is_complete = true;
  std::vector<Group> guessed;
  ForEachBucket(members, pairing.by(&Side::class_hash), [&](const Group& classmates) {
    if (assignment.ProposeAmong(classmates)) return;
    is_complete = false;
    ForEachBucket(classmates, pairing.by(&Side::label), [&](const Group& namesakes) {
      if (namesakes != classmates) assignment.ProposeAmong(namesakes);
      if (!is_last_round) return;
      ProposeByRank(assignment, namesakes);
      if (!IsOneToOne(namesakes)) guessed.push_back(namesakes);
    });
    if (!order.is_evidence()) return;
    ForEachBucket(
        classmates, [&](OldOrNew which, InstanceId id) { return Mix(order.gap(which, id), 1); },
        [&](const Group& gap) { ProposeByRank(assignment, gap); });
  });
  const auto by_name = [&](OldOrNew which, InstanceId id) {
    return HashText(pairing.side(which).view().name(id));
  };
  ForEachBucket(members, by_name, [&](const Group& same_name) {
    const uint64_t first_class = pairing.side(kOld).class_hash(same_name[kOld][0]);
    const Group of_other_classes = Filtered(same_name, [&](OldOrNew which, InstanceId id) {
      return pairing.side(which).class_hash(id) != first_class;
    });
    if (!of_other_classes[kOld].empty() || !of_other_classes[kNew].empty()) {
      assignment.ProposeAmong(same_name);
    }
  });
  if (!assignment.has_proposals()) return is_complete;
  std::move(assignment).Solve(SiblingJudge(state, siblings, order));
  for (const Group& namesakes : guessed) pairing.NoteDoubt(namesakes);
  return is_complete;
}

// When one instance has several namesakes to choose from, Studio's order says the first, however
// much it was changed.
void DoubtUnlessFirst(MatchState& state, const Group& members) {
  ForEachBucket(members, state.pairing.by(&Side::label), [&](const Group& namesakes) {
    const IdPair first = FirstPair(namesakes);
    if (namesakes[kOld].size() == 1 && state.pairing.paired(kOld, first.old_id) &&
        !state.pairing.paired(kNew, first.new_id) && !state.ids_disagree(first)) {
      state.pairing.NoteDoubt(first);
    }
  });
}

}  // namespace

void PairSimilar(MatchState& state, SiblingSet& siblings) {
  const Group all = Joined(siblings.children, siblings.contested);
  Group members = all;
  for (int round = 0; round <= kRoundsInLargeSets && HasBothSides(members); ++round) {
    const uint64_t pair_count = state.pairing.pair_count();
    if (PairSimilarOnce(state, siblings, members, round == kRoundsInLargeSets)) break;
    if (state.pairing.pair_count() == pair_count) round = std::max(round, kRoundsInLargeSets - 1);
    members = state.pairing.Unpaired(members);
  }
  DoubtUnlessFirst(state, all);
}

}  // namespace gd::inline diff
