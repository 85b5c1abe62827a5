// Pairs children that have no namesake on either side.

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "base/hash_table.h"
#include "diff/match/passes.h"
#include "diff/match/thresholds.h"

namespace gd::inline diff {
namespace {

// Studio calls every new group "Model", so grouping a model gives its path to another instance.
bool HaveOtherChildren(const Pairing& pairing, IdPair pair) {
  if (pairing.agree_in(&Side::outline, pair)) return false;
  const Group children = pairing.ShownChildren(pair);
  size_t shared_count = 0;
  ForEachBucket(children, pairing.by(&Side::label), [&](const Group& namesakes) {
    shared_count += std::min(namesakes[kOld].size(), namesakes[kNew].size());
  });
  const size_t most = std::min(children[kOld].size(), children[kNew].size());
  return static_cast<double>(shared_count) <
         threshold::kShareOfChildren * static_cast<double>(most);
}

}  // namespace

bool PairUnchangedInOrder(Pairing& pairing, IdPair parents) {
  if (parents.old_id == kNoInstance) return false;
  const Side &old_side = pairing.side(kOld), &new_side = pairing.side(kNew);
  const InstanceId first = parents.old_id, last = old_side.tree().end(first);
  const InstanceId shift = parents.new_id - first;  // It may wrap.
  if (!pairing.agree_in(&Side::body, parents) ||
      last + shift != new_side.tree().end(parents.new_id)) {
    return false;
  }
  // Before the loop, which each ancestor of a subtree with outside links would otherwise repeat.
  const auto references = old_side.outgoing(first, last);
  if (old_side.incoming(first, last).size() != references.size()) return false;
  for (InstanceId id = first + 1; id < last; ++id) {
    if (!pairing.is_free({id, id + shift}) ||
        old_side.subtree(id) != new_side.subtree(id + shift) || !old_side.view().shown(id) ||
        !new_side.view().shown(id + shift)) {
      return false;
    }
  }
  if (!std::ranges::equal(references, new_side.outgoing(first + shift, last + shift),
                          [&](const Reference& a, const Reference& b) {
                            return a.target >= first && a.target < last &&
                                   a.target + shift == b.target;
                          })) {
    return false;
  }
  for (InstanceId id = first + 1; id < last; ++id) {
    pairing.PairAlone({id, id + shift}, Rule::kContent);
  }
  return true;
}

void PairUntouched(Pairing& pairing, IdPair parents) {
  Group children;
  bool any_untouched = false;
  for (const OldOrNew which : kBothSides) {
    const View& view = pairing.side(which).view();
    for (const InstanceId id : view.tree().children(parents[which])) {
      if (pairing.paired(which, id)) continue;
      any_untouched |= view.visibility(id) == Visibility::kUntouched;
      if (view.visibility(id) != Visibility::kHidden) children[which].push_back(id);
    }
  }
  if (!any_untouched) return;
  for (const IdPair pair : UniquePairs(children, pairing.by(&Side::class_hash))) {
    if (!pairing.side(kOld).view().shown(pair.old_id) ||
        !pairing.side(kNew).view().shown(pair.new_id)) {
      pairing.Pair(pair, Rule::kPath);
    }
  }
}

void PairByPath(MatchState& state, SiblingSet& siblings) {
  Pairing& pairing = state.pairing;
  const std::vector<IdPair> paths =
      UniquePairs(pairing.ShownChildren(siblings.parents), pairing.by(&Side::label));
  std::vector<IdPair> changed;
  for (const IdPair pair : paths) {
    if (!pairing.is_free(pair)) continue;
    // A folder that was filled or emptied did not trade names with another.
    if (pairing.agree_in(&Side::body, pair) ||
        pairing.side(kOld).is_leaf(pair.old_id) != pairing.side(kNew).is_leaf(pair.new_id)) {
      pairing.Pair(pair, Rule::kPath);
    } else {
      changed.push_back(pair);
    }
  }
  if (changed.empty()) return;

  // When Level1 and Level2 become Level2 and Level3, the path Level2 has another sibling's body.
  std::array<HashSet<InstanceId>, 2> maybe_renamed;
  ForEachBucket(pairing.Unpaired(siblings.children), pairing.by(&Side::body), [&](Group& alike) {
    for (const OldOrNew which : kBothSides) {
      maybe_renamed[which].insert(alike[which].begin(), alike[which].end());
    }
  });
  for (const IdPair pair : changed) {
    if (maybe_renamed[kOld].contains(pair.old_id) || maybe_renamed[kNew].contains(pair.new_id) ||
        HaveOtherChildren(pairing, pair)) {
      siblings.contested_paths.push_back(pair);
      state.postponed_paths.push_back(pair);
    } else {
      pairing.Pair(pair, Rule::kPath);
    }
  }
  std::ranges::sort(siblings.contested_paths);
  siblings.contested = GroupOf(siblings.contested_paths);
}

void PairByPostponedPaths(MatchState& state) {
  for (const IdPair pair : std::exchange(state.postponed_paths, {})) {
    if (state.pairing.is_free(pair)) state.pairing.Pair(pair, Rule::kPath);
  }
}

}  // namespace gd::inline diff
