// Notes a doubt where the pairs that were made leave siblings in an order that Studio would only
// save after further edits.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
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

// A sibling may have been removed, and a copy of one of its namesakes appended in its stead.
void DoubtReplacedByCopies(MatchState& state, const Group& children) {
  Pairing& pairing = state.pairing;
  const size_t count = children[kNew].size();
  for (size_t i = count - std::min(count, threshold::kRecentlyAppended); i < count; ++i) {
    const IdPair pair = {pairing.partner(kNew, children[kNew][i]), children[kNew][i]};
    if (pair.old_id == kNoInstance) continue;
    const Rule rule = pairing.rule(pair.old_id);
    if (rule != Rule::kPlace && rule != Rule::kSimilarity) continue;
    const InstanceId previous = i == 0 ? kNoInstance : pairing.partner(kNew, children[kNew][i - 1]);
    const bool went_to_the_end = previous != kNoInstance && previous > pair.old_id;
    if (!went_to_the_end && (i + 1 < count || rule != Rule::kPlace)) continue;
    if (state.meter.CountEditedProperties(pair) < (went_to_the_end ? 1 : 2)) continue;
    if (std::ranges::any_of(children[kOld], [&](InstanceId id) {
          return pairing.agree_in(&Side::label, {id, pair.new_id}) &&
                 state.meter.CountEditedProperties({id, pair.new_id}) == 0;
        })) {
      pairing.NoteDoubt(pair);
    }
  }
}

// An addition beside instances that were grouped may have been grouped with them. Then a copy, or
// the group itself, took its path. A script's path is what runs, so there the path decides.
void DoubtAdditionsAmongGrouped(MatchState& state) {
  Pairing& pairing = state.pairing;
  const Side &old_side = pairing.side(kOld), &new_side = pairing.side(kNew);
  std::vector<InstanceId> old_parents;
  HashMap<std::pair<InstanceId, uint64_t>, InstanceId> additions;  // By old parent and label.
  for (InstanceId id = 0; id < new_side.tree().size(); ++id) {
    if (pairing.paired(kNew, id) || !new_side.view().shown(id)) continue;
    const InstanceId parent = new_side.tree().parent(id);
    if (parent == kNoInstance) continue;
    for (const InstanceId sibling : {parent + 1, new_side.tree().end(id)}) {
      if (sibling >= new_side.tree().end(parent) || !pairing.paired(kNew, sibling)) continue;
      const IdPair moved = {pairing.partner(kNew, sibling), sibling};
      if (pairing.are_siblings(moved)) continue;
      old_parents.push_back(old_side.tree().parent(moved.old_id));
      additions[{old_parents.back(), new_side.label(id)}] = id;
    }
  }
  std::ranges::sort(old_parents);
  old_parents.erase(std::unique(old_parents.begin(), old_parents.end()), old_parents.end());
  for (const InstanceId parent : old_parents) {
    for (const InstanceId id : old_side.tree().children(parent)) {
      const auto found = additions.find({parent, old_side.label(id)});
      if (found == additions.end() || !pairing.paired(kOld, id)) continue;
      const bool stands_there = pairing.rule(id) != Rule::kId && old_side.has_place(id) &&
                                old_side.centre(id) == new_side.centre(found->second);
      if ((pairing.rule(id) == Rule::kPath || stands_there) && SourceOf(old_side, id).empty() &&
          !state.ids_disagree({id, found->second})) {
        pairing.NoteDoubt(IdPair{id, found->second});
      }
    }
  }
}

// What looks like a rename may be a new group around the old instance, or a copy of a sibling.
void DoubtRenames(MatchState& state) {
  Pairing& pairing = state.pairing;
  const Side &old_side = pairing.side(kOld), &new_side = pairing.side(kNew);
  const auto look_of = [](const Side& side, InstanceId id) {
    return Mix(side.label(id), side.view().unplaced_hash(id));
  };
  HashSet<InstanceId> indexed_parents;
  HashSet<std::pair<InstanceId, uint64_t>> old_siblings;  // By parent.
  for (InstanceId id = 0; id < old_side.tree().size(); ++id) {
    const IdPair pair = {id, pairing.partner(kOld, id)};
    if (pair.new_id == kNoInstance || pairing.rule(id) == Rule::kId ||
        pairing.agree_in(&Side::label, pair) || pairing.agree_in(&Side::body, pair)) {
      continue;
    }
    for (const InstanceId child : new_side.tree().children(pair.new_id)) {
      if (!pairing.paired(kNew, child) && new_side.body(child) == old_side.body(id)) {
        pairing.NoteDoubt(IdPair{id, child});
      }
    }
    const InstanceId parent = old_side.tree().parent(id);
    if (indexed_parents.insert(parent).second) {
      for (const InstanceId sibling : old_side.tree().children(parent)) {
        old_siblings.emplace(parent, look_of(old_side, sibling));
      }
    }
    const uint64_t look = look_of(new_side, pair.new_id);
    if (old_siblings.contains(std::pair(parent, look))) pairing.NoteDoubt(pair);
  }
}

}  // namespace

void DoubtOddOrder(MatchState& state) {
  DoubtRenames(state);
  DoubtAdditionsAmongGrouped(state);
  for (const IdPair parents : state.parents_of_namesakes) {
    if (state.file_order() == FileOrder::kLost) return;
    DoubtTransposed(state, PairedChildren(state.pairing, parents));
    DoubtReplacedByCopies(state, state.pairing.ShownChildren(parents));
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
