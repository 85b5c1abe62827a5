#include "diff/match/repair.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "base/hash_table.h"
#include "base/status.h"
#include "diff/match/placement.h"
#include "diff/match/profile.h"
#include "diff/match/trial.h"

namespace gd {
namespace {

constexpr uint32_t kLargestSubtree = 200;
constexpr size_t kMostHoldersPerKey = 128;
constexpr size_t kMostCandidatesPerKey = 5;
constexpr size_t kMostLooseEnds = 12;
constexpr size_t kMostSuspects = 3'000;
constexpr uint64_t kMostWork = 200'000;
constexpr int kMostRepairRounds = 4;

class Repairer {
 public:
  Repairer(Pairing& pairing, const Twins& twins)
      : pairing_(&pairing), twins_(&twins), trial_(pairing) {}

  absl::Status Run(const Execution& execution) {
    bool improved = true;
    for (int round = 0; round < kMostRepairRounds && improved; ++round) {
      GD_RETURN_IF_ERROR(execution.Report("matching", round, kMostRepairRounds));
      improved = false;
      const Group suspects = FindSuspects();
      Index(suspects);
      for (const InstanceId old_id : suspects[kOld]) {
        if (trial_.work() + compared_count_ / 2 > kMostWork) return absl::OkStatus();
        improved |= Improve(old_id);
      }
    }
    return absl::OkStatus();
  }

 private:
  using Candidates = absl::InlinedVector<InstanceId, 4>;

  const Side& side(Age age) const { return pairing_->side(age); }

  bool IsSmall(Age age, InstanceId id) const {
    return side(age).tree().descendant_count(id) <= kLargestSubtree &&
           side(age).link_count(id) <= kLargestSubtree;
  }

  // A candidate differs in just one way: it moved, it was renamed, or it was edited in place.
  std::array<uint64_t, 3> Keys(Age age, InstanceId id) const {
    const InstanceId parent = side(age).tree().parent(id);
    uint64_t place = parent;
    if (parent != kNoInstance) {
      place = pairing_->paired(age, parent) ? pairing_->identity(age, parent) : Mix(age, parent);
    }
    const uint64_t label = side(age).label(id), own = side(age).own(id);
    return {Mix(label, own), Mix(own, place), Mix(label, place)};
  }

  // A pair that its UniqueIds vouch for stays as it is, and so does a part edited where it stood.
  void AddPair(Age age, InstanceId id, Group& suspects) const {
    if (id == kNoInstance || !pairing_->paired(age, id)) return;
    const InstanceId other = pairing_->partner(age, id);
    const uint64_t hint = pairing_->Hint(age, id);
    if (hint != Pairing::kNoKey && hint == pairing_->Hint(Other(age), other)) return;
    if (!IsSmall(age, id) || !IsSmall(Other(age), other)) return;
    const IdPair pair = age == kOld ? IdPair{id, other} : IdPair{other, id};
    if (side(age).own(id) != side(Other(age)).own(other) &&
        Keys(age, id).back() == Keys(Other(age), other).back() &&
        HaveSamePlacement(*pairing_, pair)) {
      return;
    }
    suspects[age].push_back(id);
    suspects[Other(age)].push_back(other);
  }

  // The unpaired instances, and the pairs that hold or cost an operation. A changed reference may
  // also mean that its target was taken for a double.
  void AddSuspects(Age age, InstanceId id, Group& suspects) {
    if (!pairing_->paired(age, id)) {
      if (IsSmall(age, id)) suspects[age].push_back(id);
      return;
    }
    if (age == kNew) return;
    const IdPair pair = {id, pairing_->partner(kOld, id)};
    const bool costs = trial_.Cost(kOld, id) > 0;
    if (costs || side(kOld).body(id) != side(kNew).body(pair.new_id)) AddPair(kOld, id, suspects);
    if (!costs) return;
    for (const Age end : kAges) {
      for (const Reference& reference : side(end).outgoing(pair[end])) {
        AddPair(end, reference.target, suspects);
      }
    }
  }

  // None if there are too many.
  Group FindSuspects() {
    Group suspects;
    for (const Age age : kAges) {
      for (InstanceId id = 0; id < side(age).tree().size(); ++id) {
        if (side(age).view().shown(id)) AddSuspects(age, id, suspects);
        if (suspects[age].size() > kMostSuspects) return {};
      }
    }
    for (auto& ids : suspects) {
      std::ranges::sort(ids);
      ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    }
    return suspects;
  }

  void Index(const Group& suspects) {
    for (const Age age : kAges) {
      index_[age].clear();
      for (const InstanceId id : suspects[age]) {
        for (const uint64_t key : Keys(age, id)) {
          Candidates& holders = index_[age][key];
          if (holders.size() < kMostHoldersPerKey) holders.push_back(id);
        }
      }
    }
  }

  // The own properties and the children of a suspect. Unlike links, no trial changes them.
  Profile ProfileOf(Age age, InstanceId id) {
    const auto [entry, is_new] = profiles_[age].try_emplace(id);
    std::vector<uint64_t>& features = entry->second;
    if (!is_new) return features;
    side(age).view().AppendFeatures(id, features);
    for (const InstanceId child : side(age).tree().children(id))
      features.push_back(side(age).body(child));
    std::ranges::sort(features);
    return features;
  }

  // For each key, the few that are most alike.
  Candidates CandidatesFor(Age age, InstanceId id, bool only_unpaired) {
    Candidates candidates;
    std::vector<std::pair<size_t, InstanceId>> ranked;
    for (const uint64_t key : Keys(age, id)) {
      const auto found = index_[Other(age)].find(key);
      if (found == index_[Other(age)].end()) continue;
      ranked.clear();
      for (const InstanceId other : found->second) {
        if (other == pairing_->partner(age, id) || std::ranges::count(candidates, other) > 0)
          continue;
        if (only_unpaired && pairing_->paired(Other(age), other)) continue;
        // One that is inside an added or removed subtree costs nothing yet, so it has least to
        // gain.
        const size_t handicap = pairing_->has_paired_parent(Other(age), other) ? 0 : 1;
        ranked.emplace_back(
            Compare(ProfileOf(age, id), ProfileOf(Other(age), other)).distance + handicap, other);
      }
      compared_count_ += ranked.size();
      std::ranges::sort(ranked);
      ranked.resize(std::min(ranked.size(), kMostCandidatesPerKey));
      for (const auto& [distance, other] : ranked) candidates.push_back(other);
    }
    return candidates;
  }

  // Gives an instance that the trial left without a partner the best free one, if any helps.
  void TieLooseEnd(Age age, InstanceId id) {
    const size_t mark = trial_.steps().size();
    std::optional<IdPair> best;
    int best_price = 0;
    for (const InstanceId other : CandidatesFor(age, id, /*only_unpaired=*/true)) {
      const IdPair pair = age == kOld ? IdPair{id, other} : IdPair{other, id};
      trial_.Join(pair);
      const int price = trial_.Price(mark);
      trial_.UndoTo(mark);
      if (price < best_price) std::tie(best, best_price) = std::pair(pair, price);
    }
    if (best) trial_.Join(*best);
  }

  void TieLooseEnds() {
    size_t count = 0;
    const auto tie = [&](Age age, InstanceId id) {
      if (pairing_->paired(age, id) || !side(age).view().shown(id)) return;
      if (pairing_->has_paired_parent(age, id) && ++count <= kMostLooseEnds) TieLooseEnd(age, id);
    };
    for (size_t i = 0; i < trial_.steps().size() && count < kMostLooseEnds; ++i) {
      const Trial::Step step = trial_.steps()[i];
      for (const Age age : kAges) {
        tie(age, step.pair[age]);
        if (!step.pairs) continue;
        for (const InstanceId child : side(age).tree().children(step.pair[age])) tie(age, child);
      }
    }
  }

  bool IsCopy(InstanceId new_id) const { return twins_->occurs_on_other_side(kNew, new_id); }

  // An instance edited in many ways is still an edit, though an addition would be shorter.
  bool AbandonsAnEdit(InstanceId displaced_new) const {
    return displaced_new != kNoInstance && !pairing_->paired(kNew, displaced_new) &&
           !IsCopy(displaced_new);
  }

  // At the same price, a rename or a move says more than a removal and an addition, if something
  // bears it out.
  bool IsWorthATie(IdPair pair) const {
    const View& view = side(kOld).view();
    return side(kOld).own(pair.old_id) == side(kNew).own(pair.new_id) &&
           pairing_->has_paired_parent(kOld, pair.old_id) &&
           pairing_->has_paired_parent(kNew, pair.new_id) &&
           (view.content_hash(pair.old_id) != Hash128() ||
            side(kOld).label(pair.old_id) == side(kNew).label(pair.new_id));
  }

  // Returns the price, in halves so that a worthy tie is below zero.
  int Try(IdPair pair) {
    const InstanceId displaced_new = pairing_->partner(kOld, pair.old_id);
    const bool both_free = displaced_new == kNoInstance && !pairing_->paired(kNew, pair.new_id);
    for (const Age age : kAges) trial_.Release(age, pair[age]);
    trial_.Join(pair);
    TieLooseEnds();
    if (AbandonsAnEdit(displaced_new)) return 0;
    return 2 * trial_.Price(0) - (both_free && IsWorthATie(pair) ? 1 : 0);
  }

  // A removed instance and the copy of its sibling can pass for an edit.
  bool PartFromCopy(InstanceId old_id) {
    const InstanceId new_id = pairing_->partner(kOld, old_id);
    if (new_id == kNoInstance || !IsCopy(new_id)) return false;
    trial_.Release(kOld, old_id);
    TieLooseEnds();
    const bool is_better = trial_.Price(0) < 0;
    if (!is_better) trial_.UndoTo(0);
    trial_.Keep();
    return is_better;
  }

  bool Improve(InstanceId old_id) {
    const bool is_free = trial_.Cost(kOld, old_id) == 0;
    if (is_free && !pairing_->paired(kOld, old_id)) return false;
    std::optional<InstanceId> best;
    int best_price = 0;
    for (const InstanceId new_id : CandidatesFor(kOld, old_id, /*only_unpaired=*/false)) {
      // What only holds changes may have been taken for a namesake, but not for anything else.
      if (is_free && Keys(kOld, old_id).back() != Keys(kNew, new_id).back()) continue;
      const int price = Try({old_id, new_id});
      trial_.UndoTo(0);
      if (price < best_price) std::tie(best, best_price) = std::pair(new_id, price);
    }
    if (!best) return PartFromCopy(old_id);
    Try({old_id, *best});
    trial_.Keep();
    return true;
  }

  Pairing* pairing_;
  const Twins* twins_;
  Trial trial_;
  uint64_t compared_count_ = 0;
  std::array<HashMap<InstanceId, std::vector<uint64_t>>, 2> profiles_;
  std::array<HashMap<uint64_t, Candidates>, 2> index_;
};

}  // namespace

absl::Status Repair(Pairing& pairing, const Twins& twins, const Execution& execution) {
  return Repairer(pairing, twins).Run(execution);
}

}  // namespace gd
