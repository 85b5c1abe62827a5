// Pairs siblings that are equal to each other, so that only the order in the file tells them apart.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "base/hash_table.h"
#include "diff/match/file_order.h"
#include "diff/match/links.h"
#include "diff/match/passes.h"
#include "diff/sequence/myers.h"

namespace gd::inline diff {
namespace {

class EqualsPairer {
 public:
  // `key_of` says which siblings are equal.
  EqualsPairer(MatchState& state, SiblingSet& siblings, KeyOf key_of)
      : state_(&state), pairing_(&state.pairing), siblings_(&siblings) {
    ForEachBucket(siblings.children, key_of, [&](const Group& equals) {
      ++set_count_;
      for (const OldOrNew which : kBothSides) {
        for (const InstanceId id : equals[which]) sets_[which][id] = set_count_;
      }
    });
  }

  void Run() {
    if (set_count_ == 0) return;
    if (pairing_->side(kOld).view().options().ordered) PairCommonSubsequence();
    const SiblingOrder order(*pairing_, siblings_->parents, state_->trusts_order());
    if (order.is_evidence()) {
      order.ForEachGap([&](const Group& gap, bool is_last) {
        const size_t old_count = gap[kOld].size(), new_count = gap[kNew].size();
        const bool may_line_up = is_last ? old_count <= new_count : old_count == new_count;
        if (!may_line_up || !PairByRank(gap)) PairEachSet(gap);
      });
      siblings_->contested = Joined(siblings_->contested, edited_);
    }
    PairEachSet(Without(siblings_->children, edited_));
  }

 private:
  // Numbers from 1 the sets of equal siblings that both sides have.
  uint64_t SetOf(OldOrNew which, InstanceId id) const {
    const auto found = sets_[which].find(id);
    return found != sets_[which].end() ? found->second : kNoKey;
  }

  // Pairs the first with the first and so on, if each is either unchanged or an edited namesake.
  bool PairByRank(const Group& gap) {
    for (size_t i = 0; i < gap[kOld].size(); ++i) {
      const IdPair pair = {gap[kOld][i], gap[kNew][i]};
      const uint64_t new_set = SetOf(kNew, pair.new_id);
      if (new_set == kNoKey ? !pairing_->agree_in(&Side::class_hash, pair)
                            : new_set != SetOf(kOld, pair.old_id)) {
        return false;
      }
    }
    for (size_t i = 0; i < gap[kOld].size(); ++i) {
      const IdPair pair = {gap[kOld][i], gap[kNew][i]};
      if (SetOf(kNew, pair.new_id) != kNoKey) {
        Choose(pair);
      } else if (SetOf(kOld, pair.old_id) != kNoKey) {
        edited_[kOld].push_back(pair.old_id);  // A copy further on must not take its place.
      }
    }
    return true;
  }

  void PairEachSet(const Group& group) {
    std::vector<Group> sets;
    ForEachBucket(
        pairing_->Unpaired(group),
        [&](OldOrNew which, InstanceId id) {
          const uint64_t set = SetOf(which, id);
          return set == kNoKey ? kNoKey : Mix(set, 0);
        },
        [&](Group& equals) { sets.push_back(std::move(equals)); });
    // The ends of a chain of references are rarer than its middle, and settle it.
    std::ranges::stable_sort(sets, {}, [](const Group& equals) { return equals[kOld].size(); });
    for (const Group& set : sets) {
      const Group equals = pairing_->Unpaired(set);
      if (!HasBothSides(equals)) continue;
      // Nothing says which of them was removed or edited.
      if (equals[kOld].size() > equals[kNew].size()) pairing_->NoteDoubt(equals);
      const InstanceId* new_id = equals[kNew].begin();
      for (const InstanceId old_id : equals[kOld]) {
        while (new_id != equals[kNew].end() && pairing_->paired(kNew, *new_id)) ++new_id;
        if (new_id != equals[kNew].end()) Choose({old_id, *new_id});
      }
    }
  }

  // When order counts as content, equal siblings must pair so that the fewest change positions.
  void PairCommonSubsequence() {
    const Group children = pairing_->ShownChildren(siblings_->parents);
    HashMap<std::pair<int, uint64_t>, Token> token_of;
    std::array<std::vector<Token>, 2> tokens;
    for (const OldOrNew which : kBothSides) {
      for (const InstanceId id : children[which]) {
        // A kind of token, and a number within that kind.
        std::pair<int, uint64_t> key = {2, SetOf(which, id)};
        if (key.second == kNoKey) key = {which, id};
        if (pairing_->paired(which, id)) key = {3, pairing_->identity(which, id)};
        tokens[which].push_back(token_of.try_emplace(key, token_of.size()).first->second);
      }
    }
    absl::StatusOr<EditScript> edits = ShortestEditScript(tokens[kOld], tokens[kNew]);
    if (!edits.ok()) return;  // Past its limit, the later steps still give a sound matching.
    edits->push_back({.old_begin = static_cast<uint32_t>(tokens[kOld].size())});
    uint32_t i = 0, j = 0;
    for (const Edit& edit : *edits) {
      while (i < edit.old_begin) Choose({children[kOld][i++], children[kNew][j++]});
      i = edit.old_end;
      j = edit.new_end;
    }
  }

  // Any choice among equals will do, if all that is linked to it follows before the next choice.
  void Choose(IdPair chosen) {
    if (!pairing_->is_free(chosen)) return;
    pairing_->Pair(chosen, Rule::kOrder);
    if (pairing_->side(kOld).link_count(chosen.old_id) == 0) return;
    std::vector<IdPair> pending = {chosen};
    while (!pending.empty()) {
      const IdPair parents = pending.back();
      pending.pop_back();
      FollowLinks(*pairing_, parents);
      for (const IdPair pair :
           UniquePairs(pairing_->ShownChildren(parents), pairing_->by(&Side::subtree))) {
        if (pairing_->side(kOld).link_count(pair.old_id) == 0) continue;
        if (pairing_->is_free(pair)) pairing_->Pair(pair, Rule::kContent);
        if (pairing_->partner(kOld, pair.old_id) == pair.new_id) pending.push_back(pair);
      }
    }
  }

  MatchState* state_;
  Pairing* pairing_;
  SiblingSet* siblings_;
  uint64_t set_count_ = 0;
  std::array<HashMap<InstanceId, uint64_t>, 2> sets_;
  Group edited_;
};

}  // namespace

void PairEqualsInOrder(MatchState& state, SiblingSet& siblings) {
  const Pairing& pairing = state.pairing;
  HashSet<uint64_t> on_both_sides;
  ForEachBucket(siblings.children, pairing.by(&Side::subtree), [&](const Group& equals) {
    on_both_sides.insert(pairing.side(kOld).subtree(equals[kOld][0]));
  });
  EqualsPairer(state, siblings, [&](OldOrNew which, InstanceId id) {
    const uint64_t subtree = pairing.side(which).subtree(id);
    return on_both_sides.contains(subtree) ? Mix(subtree, LinkSignature(pairing, which, id))
                                           : kNoKey;
  }).Run();
}

}  // namespace gd::inline diff
