// Pairs instances that have another parent now.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/hash_table.h"
#include "diff/match/assignment.h"
#include "diff/match/links.h"
#include "diff/match/passes.h"
#include "diff/match/places.h"
#include "diff/match/thresholds.h"

namespace gd::inline diff {
namespace {

// What leaves a removal for an addition is looked for last, since its parents may yet be paired.
enum class Reach : uint8_t { kFromOrToAPair, kAnywhere };

// How many of the two leave or join a parent that both files have.
int CountPairedParents(const Pairing& pairing, IdPair pair) {
  return (pairing.has_paired_parent(kOld, pair.old_id) ? 1 : 0) +
         (pairing.has_paired_parent(kNew, pair.new_id) ? 1 : 0);
}

bool IsGroupedOrUngrouped(const Pairing& pairing, const MovePool& pool, IdPair pair) {
  return CountPairedParents(pairing, pair) == 1 &&
         pool.entry(kOld, pair.old_id).home == pool.entry(kNew, pair.new_id).home;
}

bool HasChildrenOrCode(const Side& side, InstanceId id) {
  return !side.is_leaf(id) || !SourceOf(side, id).empty();
}

// Whether finding this instance intact in two places is more than chance.
bool IsLikelyMove(MatchState& state, const MovePool& pool, IdPair pair, Reach reach) {
  const Pairing& pairing = state.pairing;
  const Side& old_side = pairing.side(kOld);
  if (pairing.are_siblings(pair)) return false;
  if (old_side.has_place(pair.old_id)) {
    return !state.ids_disagree(pair) || state.meter.CountEditedProperties(pair) == 0;
  }
  const int paired_parent_count = CountPairedParents(pairing, pair);
  if (paired_parent_count == 2) return true;
  if (pool.entry(kNew, pair.new_id).is_inside_copy) return false;
  if (IsGroupedOrUngrouped(pairing, pool, pair)) return true;
  const uint64_t key = IntactKey(old_side, pair.old_id);
  if (state.census().count(kOld, key) != pool.count(kOld, key).all) return false;
  return paired_parent_count == 1 ||
         (reach == Reach::kAnywhere && HasChildrenOrCode(old_side, pair.old_id));
}

// Whether something else in the new file may be what the old instance became.
bool HasAnotherSuccessor(MatchState& state, IdPair pair) {
  const Side& new_side = state.pairing.side(kNew);
  const uint64_t label = new_side.label(pair.new_id);
  // Grouping all of a model's children looks like grouping the model.
  const InstanceId parent = new_side.tree().parent(pair.new_id);
  if (parent != kNoInstance && !state.pairing.paired(kNew, parent) &&
      new_side.label(parent) == label &&
      new_side.tree().end(parent) == new_side.tree().end(pair.new_id) &&
      parent + 1 == pair.new_id) {
    return true;
  }
  // If it was also duplicated, what is intact may be the copy.
  const uint32_t old_count = state.census().count(kOld, label);
  return old_count <= threshold::kFewNamesakes && state.census().count(kNew, label) > old_count;
}

bool HaveOneParent(const Side& side, std::span<const InstanceId> ids) {
  return std::ranges::all_of(
      ids, [&](InstanceId id) { return side.tree().parent(id) == side.tree().parent(ids[0]); });
}

// Pairs equal instances in file order.
void PairMovedEquals(MatchState& state, const MovePool& pool, const Group& bucket, Reach reach) {
  Pairing& pairing = state.pairing;
  // Those that leave or join a paired parent are the likeliest to have moved.
  Group equals = bucket;
  for (const OldOrNew which : kBothSides) {
    std::ranges::stable_partition(
        equals[which], [&](InstanceId id) { return pairing.has_paired_parent(which, id); });
  }
  bool paired_any = false;
  for (size_t i = 0; i < std::min(equals[kOld].size(), equals[kNew].size()); ++i) {
    const IdPair pair = {equals[kOld][i], equals[kNew][i]};
    if (!IsLikelyMove(state, pool, pair, reach)) continue;
    pairing.Pair(pair, pairing.agree_in(&Side::subtree, pair) ? Rule::kContent : Rule::kPlace);
    paired_any = true;
    if (HasAnotherSuccessor(state, pair)) pairing.NoteDoubt(pair);
  }
  const bool moved_together = equals[kOld].size() == equals[kNew].size() &&
                              HaveOneParent(pairing.side(kOld), equals[kOld]) &&
                              HaveOneParent(pairing.side(kNew), equals[kNew]);
  if (paired_any && !moved_together) pairing.NoteDoubt(equals);
}

std::optional<Verdict> JudgeMove(MatchState& state, const MovePool& pool,
                                 const Proposal& proposal) {
  const auto& [pair, likeness, lowest_cost] = proposal;
  const Pairing& pairing = state.pairing;
  const Side& new_side = pairing.side(kNew);
  const KeyCensus& census = state.census();
  if (pairing.are_siblings(pair) || state.ids_disagree(pair)) return std::nullopt;
  const uint64_t label = new_side.label(pair.new_id);
  const bool has_unique_name =
      pairing.agree_in(&Side::label, pair) && census.count(kOld, label) == 1 &&
      census.count(kNew, label) == 1 &&
      new_side.view().name(pair.new_id) != new_side.view().class_name(pair.new_id);

  Verdict verdict{likeness.evidence - likeness.cost};
  if (has_unique_name) verdict.benefit += threshold::kUniqueName;
  const bool keeps_properties = pairing.side(kOld).view().stable_hash(pair.old_id) ==
                                new_side.view().stable_hash(pair.new_id);
  if (pairing.agree_in(&Side::label, pair) &&
      (IsGroupedOrUngrouped(pairing, pool, pair) ||
       (keeps_properties && CountPairedParents(pairing, pair) == 2))) {
    verdict.benefit += threshold::kEdit;
  }
  if (CountPairedParents(pairing, pair) == 0) verdict.benefit -= threshold::kBothParentsGone;
  const uint32_t own_count = pairing.agree_in(&Side::unplaced, pair) ? 1 : 0;
  if (!likeness.is_in_place && census.count(kOld, new_side.unplaced(pair.new_id)) > own_count) {
    verdict.benefit -= threshold::kCommonLook;
  }
  // Any two instances of a class have something in common, so a weak move is not worth a doubt.
  if (verdict.benefit <= 0) return std::nullopt;
  // Where many are built alike, an edited copy of one resembles any other that was removed.
  verdict.is_in_doubt = !likeness.is_in_place && own_count == 0 &&
                        census.count(kOld, pairing.side(kOld).label(pair.old_id)) > 1;
  return verdict;
}

void PairIntact(MatchState& state, Reach reach) {
  const Pairing& pairing = state.pairing;
  const MovePool pool(pairing, state.census());
  const auto pair_by = [&](KeyOf key_of) {
    ForEachBucket(pairing.Unpaired(pool.members()), key_of,
                  [&](const Group& bucket) { PairMovedEquals(state, pool, bucket, reach); });
  };
  const auto with_links = [&](OldOrNew which, InstanceId id) {
    const Side& side = pairing.side(which);
    const uint64_t key = IntactKey(side, id);
    // Only what may be paired is worth reading the links of.
    if (state.census().count(Other(which), key) == 0) return kNoKey;
    return Mix(side.has_place(id) ? side.subtree(id) : key, LinkSignature(pairing, which, id));
  };
  pair_by([&](OldOrNew which, InstanceId id) {
    const uint64_t key = with_links(which, id);
    return key == kNoKey ? kNoKey : Mix(key, pool.entry(which, id).home);
  });
  pair_by(with_links);
  pair_by([&](OldOrNew which, InstanceId id) { return PlaceKey(pairing.side(which), id); });
}

void PairEdited(MatchState& state, Reach reach) {
  Pairing& pairing = state.pairing;
  const MovePool pool(pairing, state.census());
  const uint64_t pair_count = pairing.pair_count();
  const Group members = Filtered(pool.members(), [&](OldOrNew which, InstanceId id) {
    return pairing.has_paired_parent(which, id) || !pool.entry(which, id).is_inside_copy;
  });
  const Group notable = Filtered(members, [&](OldOrNew which, InstanceId id) {
    return HasChildrenOrCode(pairing.side(which), id);
  });
  const Group outermost = Filtered(
      members, [&](OldOrNew which, InstanceId id) { return pairing.has_paired_parent(which, id); });

  const auto pair_among = [&](const Group& group, uint64_t (Side::*fingerprint)(InstanceId) const,
                              absl::FunctionRef<bool(IdPair)> is_allowed) {
    // The children of a new pair have better evidence coming.
    if (pairing.pair_count() != pair_count) return;
    Assignment assignment(pairing, state.meter, group);
    ForEachBucket(group, pairing.by(fingerprint),
                  [&](const Group& bucket) { assignment.ProposeAmong(bucket); });
    assignment.KeepProposals(is_allowed);
    std::move(assignment).Solve([&](const Proposal& proposal) {
      return JudgeMove(state, pool, proposal);
    });
  };
  const auto touches_a_pair = [&](IdPair pair) { return CountPairedParents(pairing, pair) > 0; };
  if (reach == Reach::kFromOrToAPair) {
    pair_among(members, &Side::label, touches_a_pair);
    pair_among(Joined(notable, outermost), &Side::class_hash, touches_a_pair);
    return;
  }
  // If the parents are namesakes, it is they that moved.
  pair_among(notable, &Side::label, [&](IdPair pair) {
    return !touches_a_pair(pair) &&
           !pairing.agree_in(&Side::label, {pairing.side(kOld).tree().parent(pair.old_id),
                                            pairing.side(kNew).tree().parent(pair.new_id)});
  });
}

}  // namespace

void PairMovedIntact(MatchState& state) { PairIntact(state, Reach::kFromOrToAPair); }

void PairMovedAndEdited(MatchState& state) { PairEdited(state, Reach::kFromOrToAPair); }

void PairMovedIntoAdditions(MatchState& state) {
  const uint64_t pair_count = state.pairing.pair_count();
  PairIntact(state, Reach::kAnywhere);
  if (state.pairing.pair_count() == pair_count) PairEdited(state, Reach::kAnywhere);
}

}  // namespace gd::inline diff
