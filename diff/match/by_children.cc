// Pairs two instances because most of their children are paired with each other.

#include <algorithm>
#include <vector>

#include "absl/functional/function_ref.h"
#include "diff/match/passes.h"
#include "diff/match/thresholds.h"

namespace gd::inline diff {
namespace {

void PairByChildren(Pairing& pairing, absl::FunctionRef<bool(IdPair)> is_allowed) {
  const Side &old_side = pairing.side(kOld), &new_side = pairing.side(kNew);
  std::vector<InstanceId> new_parents;
  // Children come first, so that a new pair counts for its own parents.
  for (InstanceId id = old_side.tree().size(); id-- > 0;) {
    if (pairing.paired(kOld, id) || !old_side.view().shown(id)) continue;
    new_parents.clear();
    for (const InstanceId child : old_side.tree().children(id)) {
      if (!pairing.paired(kOld, child)) continue;
      new_parents.push_back(new_side.tree().parent(pairing.partner(kOld, child)));
    }
    if (new_parents.empty()) continue;
    // If most children share a parent, it is the median.
    std::ranges::sort(new_parents);
    const IdPair pair = {id, new_parents[new_parents.size() / 2]};
    if (pair.new_id == kNoInstance || !pairing.is_free(pair) ||
        !new_side.view().shown(pair.new_id) || !is_allowed(pair)) {
      continue;
    }
    const Group children = pairing.ShownChildren(pair);
    const auto most = static_cast<double>(std::max(children[kOld].size(), children[kNew].size()));
    const auto shared = static_cast<double>(std::ranges::count(new_parents, pair.new_id));
    if (shared < threshold::kShareOfChildren * most) continue;
    pairing.Pair(pair, Rule::kChildren);
    // The children may as well have left one parent for another.
    if (!pairing.agree_in(&Side::label, pair) && !pairing.are_siblings(pair) &&
        pairing.agree_in(&Side::class_hash, pair)) {
      pairing.NoteDoubt(pair);
    }
  }
}

bool ChangedOnlyClass(const Pairing& pairing, IdPair pair) {
  return !pairing.agree_in(&Side::class_hash, pair) &&
         pairing.side(kOld).view().name(pair.old_id) == pairing.side(kNew).view().name(pair.new_id);
}

}  // namespace

void PairNewClassesByChildren(MatchState& state) {
  if (state.is_near_lasting_id.empty()) return;
  PairByChildren(state.pairing, [&](IdPair pair) { return ChangedOnlyClass(state.pairing, pair); });
}

void PairParentsOfPairs(MatchState& state) {
  PairByChildren(state.pairing, [&](IdPair pair) {
    return ChangedOnlyClass(state.pairing, pair) ||
           (state.pairing.agree_in(&Side::class_hash, pair) && !state.ids_disagree(pair));
  });
}

}  // namespace gd::inline diff
