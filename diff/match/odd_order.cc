// Notes a doubt where the pairs that were made leave namesakes in an order that Studio would only
// save after further edits.

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "base/hash_table.h"
#include "diff/match/file_order.h"
#include "diff/match/passes.h"
#include "diff/match/thresholds.h"

namespace gd::inline diff {
namespace {

void DoubtTransposed(Pairing& pairing, const std::vector<IdPair>& pairs) {
  for (const auto& [a, b] : Transposed(pairing, pairs)) {
    if (pairing.rule(a.old_id) == Rule::kId || pairing.rule(b.old_id) == Rule::kId) continue;
    // Sending the last but one to the end is how a GUI is usually reordered.
    const bool are_last_two = b == pairs.back() && a == pairs[pairs.size() - 2];
    if (pairing.side(kOld).has_place(a.old_id) || !are_last_two) {
      pairing.NoteDoubt(IdPair{a.old_id, b.new_id});
    }
  }
}

// An addition that comes before its namesake may be the original, and the namesake its copy.
void DoubtEarlyAdditions(MatchState& state, std::span<const InstanceId> new_children) {
  Pairing& pairing = state.pairing;
  const Side& side = pairing.side(kNew);
  HashMap<uint64_t, InstanceId> added;
  for (size_t i = 0; i < new_children.size(); ++i) {
    const InstanceId id = new_children[i], old_id = pairing.partner(kNew, id);
    if (old_id == kNoInstance) {
      added[side.label(id)] = id;
    } else if (i + threshold::kRecentlyAppended >= new_children.size()) {
      const auto found = added.find(side.label(id));
      if (found != added.end() && pairing.rule(old_id) != Rule::kId &&
          side.subtree(found->second) != side.subtree(id)) {
        pairing.NoteDoubt(IdPair{old_id, found->second});
      }
    }
  }
}

// The last sibling may have been removed, and a copy of another one put in its place.
void DoubtReplacedLast(MatchState& state, const Group& children) {
  Pairing& pairing = state.pairing;
  const InstanceId new_id = children[kNew].back();
  const IdPair pair = {pairing.partner(kNew, new_id), new_id};
  if (pair.old_id == kNoInstance || pairing.rule(pair.old_id) != Rule::kPlace ||
      state.meter.CountEditedProperties(pair) < 2) {
    return;
  }
  if (std::ranges::any_of(children[kOld], [&](InstanceId id) {
        return pairing.agree_in(&Side::label, {id, new_id}) &&
               state.meter.CountEditedProperties({id, new_id}) == 0;
      })) {
    pairing.NoteDoubt(pair);
  }
}

}  // namespace

void DoubtOddOrder(MatchState& state) {
  for (const IdPair parents : state.parents_of_namesakes) {
    if (state.file_order() == FileOrder::kLost) return;
    DoubtTransposed(state.pairing, PairedChildren(state.pairing, parents));
    const Group children = state.pairing.ShownChildren(parents);
    DoubtEarlyAdditions(state, children[kNew]);
    DoubtReplacedLast(state, children);
  }
}

}  // namespace gd::inline diff
