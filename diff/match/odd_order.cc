// Notes a doubt where the pairs that were made leave siblings in an order that Studio would only
// save after further edits.

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "base/hash_table.h"
#include "codec/model/value.h"
#include "diff/match/file_order.h"
#include "diff/match/passes.h"
#include "diff/match/thresholds.h"

namespace gd::inline diff {
namespace {

// Whether two GUI elements are alike apart from where they are on the screen.
bool DifferOnlyInPosition(MatchState& state, IdPair pair) {
  const auto position = [&](OldOrNew which) {
    return state.pairing.side(which).view().document().Find(pair[which], "Position");
  };
  return position(kOld) && position(kNew) && !Identical(position(kOld), position(kNew)) &&
         state.meter.CountEditedProperties(pair) == 1;
}

void DoubtTransposed(MatchState& state, const std::vector<IdPair>& pairs) {
  Pairing& pairing = state.pairing;
  for (const auto& [a, b] : Transposed(pairing, pairs)) {
    if (pairing.rule(a.old_id) == Rule::kId || pairing.rule(b.old_id) == Rule::kId) continue;
    // Sending the last but one to the end is how a GUI is usually reordered.
    const bool are_last_two = b == pairs.back() && a == pairs[pairs.size() - 2];
    if (pairing.side(kOld).has_place(a.old_id) || !are_last_two ||
        DifferOnlyInPosition(state, {a.old_id, b.new_id})) {
      pairing.NoteDoubt(IdPair{a.old_id, b.new_id});
    }
  }
}

// Whether `added` could be what the pair's old instance became, and the pair's new one its copy.
bool MayBeOriginal(MatchState& state, IdPair pair, InstanceId added) {
  const Pairing& pairing = state.pairing;
  const Side& side = pairing.side(kNew);
  const IdPair other = {pair.old_id, added};
  if (pairing.rule(pair.old_id) == Rule::kId || side.subtree(added) == side.subtree(pair.new_id)) {
    return false;
  }
  if (side.label(added) == side.label(pair.new_id)) return true;
  // The original was renamed. A script's path is what runs, so there the path decides.
  return SourceOf(side, pair.new_id).empty() &&
         side.tree().descendant_count(added) == side.tree().descendant_count(pair.new_id) &&
         !state.ids_disagree(other) && state.meter.CountEditedProperties(other) <= 1;
}

// Studio appends a copy, so an addition that comes before a recent sibling may be its original.
void DoubtEarlyAdditions(MatchState& state, std::span<const InstanceId> new_children) {
  Pairing& pairing = state.pairing;
  const Side& side = pairing.side(kNew);
  // Tools that sort by name insert anywhere. Two names are in order half of the time by chance.
  const bool is_sorted =
      new_children.size() > 2 &&
      std::ranges::is_sorted(new_children, {}, [&](auto id) { return side.view().name(id); });
  HashMap<uint64_t, InstanceId> added;
  for (size_t i = 0; i < new_children.size(); ++i) {
    const InstanceId id = new_children[i], old_id = pairing.partner(kNew, id);
    for (const uint64_t key : {side.label(id), is_sorted ? side.label(id) : side.class_hash(id)}) {
      if (old_id == kNoInstance) {
        added[key] = id;
      } else if (i + threshold::kRecentlyAppended >= new_children.size()) {
        const auto found = added.find(key);
        if (found != added.end() && MayBeOriginal(state, {old_id, id}, found->second)) {
          pairing.NoteDoubt(IdPair{old_id, found->second});
        }
      }
    }
  }
}

// The parents, in the new file, of additions that have a paired sibling after them.
std::vector<InstanceId> ParentsOfEarlyAdditions(const Pairing& pairing) {
  const View& view = pairing.side(kNew).view();
  const Tree& tree = view.tree();
  std::vector<InstanceId> parents;
  for (InstanceId id = 0; id < tree.size(); ++id) {
    if (pairing.paired(kNew, id) || !view.shown(id)) continue;
    const InstanceId next = tree.end(id);
    if (next < tree.size() && tree.parent(next) == tree.parent(id) && pairing.paired(kNew, next)) {
      parents.push_back(tree.parent(id));
    }
  }
  std::ranges::sort(parents);
  parents.erase(std::unique(parents.begin(), parents.end()), parents.end());
  return parents;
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
    DoubtTransposed(state, PairedChildren(state.pairing, parents));
    DoubtReplacedLast(state, state.pairing.ShownChildren(parents));
  }
  const View& view = state.pairing.side(kNew).view();
  for (const InstanceId parent : ParentsOfEarlyAdditions(state.pairing)) {
    if (state.file_order() == FileOrder::kLost) return;
    std::vector<InstanceId> children;
    for (const InstanceId id : view.tree().children(parent)) {
      if (view.shown(id)) children.push_back(id);
    }
    DoubtEarlyAdditions(state, children);
  }
}

}  // namespace gd::inline diff
