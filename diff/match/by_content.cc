// Pairs siblings that are equal, or that stand in one place.
//
// Equal content can mislead. Duplicate a part and drag the original, and it is the copy that equals
// the old part. The order in the file gives that away, since the copy comes last.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "base/hash_table.h"
#include "diff/match/file_order.h"
#include "diff/match/key_filter.h"
#include "diff/match/passes.h"
#include "diff/match/places.h"

namespace gd::inline diff {
namespace {

// The siblings of one class that no pair accounts for.
struct Unaccounted {
  ptrdiff_t surplus = 0;  // How many more new ones there are than old ones.
  InstanceId first_new_id = kNoInstance;
};

HashMap<uint64_t, Unaccounted> UnaccountedByClass(const Pairing& pairing, const Group& children,
                                                  const Group& rest) {
  HashMap<uint64_t, Unaccounted> classes;
  if (rest[kNew].empty()) return classes;
  // An exact copy accounts for itself.
  std::array<HashSet<uint64_t>, 2> subtrees;
  for (const OldOrNew which : kBothSides) {
    KeyFilter wanted(rest[Other(which)].size());
    for (const InstanceId id : rest[Other(which)])
      wanted.Add(pairing.side(Other(which)).subtree(id));
    for (const InstanceId id : children[which]) {
      const uint64_t subtree = pairing.side(which).subtree(id);
      if (wanted.MayHold(subtree)) subtrees[which].insert(subtree);
    }
  }
  for (const OldOrNew which : kBothSides) {
    for (const InstanceId id : rest[which]) {
      if (subtrees[Other(which)].contains(pairing.side(which).subtree(id))) continue;
      Unaccounted& unaccounted = classes[pairing.side(which).class_hash(id)];
      unaccounted.surplus += which == kNew ? 1 : -1;
      if (which == kNew) unaccounted.first_new_id = std::min(unaccounted.first_new_id, id);
    }
  }
  return classes;
}

// Without order to go by, either of two namesakes may be the original of the other.
bool HadNoNamesake(const Pairing& pairing, const Group& children, IdPair pair) {
  const auto count = [&](OldOrNew which) {
    return std::ranges::count(children[which], pairing.side(kOld).label(pair.old_id),
                              [&](InstanceId id) { return pairing.side(which).label(id); });
  };
  return count(kOld) == 1 && count(kNew) > 1;
}

}  // namespace

void PairUnlessContested(MatchState& state, SiblingSet& siblings, std::vector<IdPair> pairs,
                         Rule rule_if_changed) {
  constexpr size_t kFewPairs = 16;
  if (pairs.empty()) return;
  Pairing& pairing = state.pairing;
  std::ranges::sort(pairs, {}, &IdPair::old_id);
  const SiblingOrder order(pairing, siblings.parents, state.trusts_order(), pairs);
  const Group children = pairing.ShownChildren(siblings.parents);
  const HashMap<uint64_t, Unaccounted> classes =
      UnaccountedByClass(pairing, children, order.rest());
  const auto is_equal = [&](IdPair pair) { return pairing.agree_in(&Side::subtree, pair); };

  // If something was inserted, some of the last siblings may be copies that only look like anchors.
  InstanceId first_appended = order.FirstInsertion();
  if (first_appended != kNoInstance) {
    first_appended = std::max(first_appended, *(children[kNew].end() - order.rest()[kNew].size()));
  }
  // Equal content must stay paired, so that siblings which were only reordered show no change.
  HashSet<InstanceId> traded;
  if (order.is_evidence()) {
    for (const auto& [a, b] : Transposed(pairing, pairs)) {
      if (is_equal(a) && is_equal(b)) continue;
      traded.insert(a.old_id);
      traded.insert(b.old_id);
    }
  }

  std::vector<IdPair> contested;
  for (const IdPair pair : pairs) {
    const auto found = classes.find(pairing.side(kOld).class_hash(pair.old_id));
    const Unaccounted others = found != classes.end() ? found->second : Unaccounted();
    const bool follows_another = others.first_new_id < pair.new_id;
    bool is_contested = traded.contains(pair.old_id);
    if (!order.is_evidence()) {
      is_contested = others.surplus > 0 && pairs.size() <= kFewPairs &&
                     HadNoNamesake(pairing, siblings.children, pair);
    } else if (order.is_anchor(pair)) {
      is_contested |= others.surplus > 0 && follows_another && pair.new_id >= first_appended;
    } else {
      is_contested |= !is_equal(pair) || (others.surplus > 0 && follows_another);
      if (!is_contested && others.first_new_id != kNoInstance) {
        pairing.NoteDoubt(IdPair{pair.old_id, others.first_new_id});
      }
    }
    if (is_contested) {
      contested.push_back(pair);
    } else {
      pairing.Pair(pair, is_equal(pair) ? Rule::kContent : rule_if_changed);
    }
  }
  siblings.contested = Joined(siblings.contested, GroupOf(contested));
}

void PairByContentAndPlace(MatchState& state, SiblingSet& siblings) {
  const Pairing& pairing = state.pairing;
  state.parents_of_namesakes.push_back(siblings.parents);
  std::vector<IdPair> pairs = UniquePairs(siblings.children, pairing.by(&Side::subtree));
  const Group changed = Without(siblings.children, GroupOf(pairs));
  for (const IdPair pair : UniquePairs(changed, [&](OldOrNew which, InstanceId id) {
         return PlaceKey(pairing.side(which), id);
       })) {
    if (!state.ids_disagree(pair) || state.meter.CountEditedProperties(pair) == 0) {
      pairs.push_back(pair);
    }
  }
  PairUnlessContested(state, siblings, std::move(pairs), Rule::kPlace);
}

}  // namespace gd::inline diff
