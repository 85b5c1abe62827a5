// Notes a doubt where the pairs that were made leave siblings in an order that Studio would only
// save after further edits.

#include <algorithm>
#include <cstddef>
#include <vector>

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

// The last sibling may have been removed, and a copy of a namesake put in its place in the world.
void DoubtLastIfLikeANamesake(MatchState& state, IdPair parents, IdPair last) {
  Pairing& pairing = state.pairing;
  if (pairing.rule(last.old_id) != Rule::kPlace || state.meter.CountEditedProperties(last) < 2) {
    return;
  }
  if (std::ranges::any_of(pairing.side(kOld).tree().children(parents.old_id), [&](InstanceId id) {
        return pairing.agree_in(&Side::label, {id, last.new_id}) &&
               state.meter.CountEditedProperties({id, last.new_id}) == 0;
      })) {
    pairing.NoteDoubt(last);
  }
}

// Studio only ever sends a child to the end. Namesakes that seem to have gone elsewhere in the file
// may rather have taken each other's places in the world.
void DoubtStrays(MatchState& state, IdPair parents, const std::vector<IdPair>& pairs) {
  Pairing& pairing = state.pairing;
  if (std::ranges::is_sorted(pairs, {}, &IdPair::new_id)) return;
  const SiblingOrder order(pairing, parents, /*file_keeps_order=*/true);
  if (!order.is_evidence()) return;
  const InstanceId first_insertion = order.FirstInsertion();
  const Group strays = Filtered(pairing.ShownChildren(parents), [&](OldOrNew which, InstanceId id) {
    const InstanceId partner = pairing.partner(which, id);
    if (!pairing.side(which).has_place(id)) return false;
    if (partner == kNoInstance) return which == kNew && id == first_insertion;
    const IdPair pair = which == kOld ? IdPair{id, partner} : IdPair{partner, id};
    return pairing.rule(pair.old_id) != Rule::kId && pairing.are_siblings(pair) &&
           !order.is_anchor(pair);
  });
  ForEachBucket(strays, pairing.by(&Side::label), [&](const Group& namesakes) {
    const size_t count = namesakes[kNew].size();
    if (count > 1 && count <= threshold::kFewNamesakes) pairing.NoteDoubt(namesakes);
  });
}

// Two namesakes that seem to have traded their properties have more likely traded places.
void DoubtTradedLooks(MatchState& state, const std::vector<IdPair>& pairs) {
  constexpr size_t kMostToCompare = 64, kMostEdited = 8;
  Pairing& pairing = state.pairing;
  std::vector<IdPair> edited;
  for (const IdPair pair : pairs) {
    if (pairing.rule(pair.old_id) == Rule::kId || pairing.agree_in(&Side::own, pair)) continue;
    edited.push_back(pair);
    if (edited.size() > kMostToCompare) return;
  }
  if (edited.size() < 2) return;
  std::erase_if(edited, [&](IdPair pair) { return state.meter.CountEditedProperties(pair) == 0; });
  if (edited.size() > kMostEdited) return;
  const auto fits = [&](IdPair pair) {
    return pairing.agree_in(&Side::label, pair) && pairing.side(kOld).has_place(pair.old_id) &&
           state.meter.CountEditedProperties(pair) == 0;
  };
  for (const IdPair a : edited) {
    for (const IdPair b : edited) {
      if (a < b && fits({a.old_id, b.new_id}) && fits({b.old_id, a.new_id})) {
        pairing.NoteDoubt(IdPair{a.old_id, b.new_id});
      }
    }
  }
}

}  // namespace

void DoubtOddOrder(MatchState& state) {
  for (const IdPair parents : state.parents_of_namesakes) {
    if (state.file_order() == FileOrder::kLost) return;
    const std::vector<IdPair> pairs = PairedChildren(state.pairing, parents);
    DoubtTransposed(state, pairs);
    DoubtStrays(state, parents, pairs);
    DoubtTradedLooks(state, pairs);
    if (!pairs.empty()) DoubtLastIfLikeANamesake(state, parents, pairs.back());
  }
}

}  // namespace gd::inline diff
