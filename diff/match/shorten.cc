// Looks for pairs that explain the change in fewer operations.
//
// It is for files that have lost their order, as a golden has. Ids aside, content is then the only
// evidence, and the fewest edits are the likeliest history. Say that a part moved into a folder
// whose namesake was deleted. The path pairs it with the deleted one, which takes three operations.
// Trying the other pair shows that a move and a removal are enough.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "base/hash_table.h"
#include "diff/match/passes.h"
#include "diff/match/thresholds.h"
#include "diff/match/trial.h"

namespace gd::inline diff {
namespace {

constexpr uint32_t kLargestSubtree = 200;
constexpr size_t kMostHoldersPerKey = 128;
constexpr size_t kMostCandidatesPerKey = 5;
constexpr size_t kMostLeftOver = 12;
constexpr size_t kMostChanged = 3'000;
constexpr uint64_t kMostWork = 200'000;
constexpr int kMostRounds = 4;

class Shortener {
 public:
  explicit Shortener(MatchState& state) : pairing_(&state.pairing), trial_(state.pairing) {
    for (InstanceId id = 0; id < side(kOld).tree().size(); ++id) {
      old_subtrees_.insert(side(kOld).subtree(id));
    }
  }

  void Run() {
    bool improved = true;
    for (int round = 0; round < kMostRounds && improved; ++round) {
      improved = false;
      const Group changed = FindChanged();
      Index(changed);
      for (const InstanceId old_id : changed[kOld]) {
        if (trial_.work() + compared_count_ / 2 > kMostWork) return;
        improved |= Improve(old_id);
      }
    }
  }

 private:
  using Candidates = Group::value_type;

  const Side& side(OldOrNew which) const { return pairing_->side(which); }

  bool IsSmall(OldOrNew which, InstanceId id) const {
    return side(which).tree().descendant_count(id) <= kLargestSubtree &&
           side(which).link_count(id) <= kLargestSubtree;
  }

  // Nothing, unless both are parts.
  std::optional<double> StudsApart(IdPair pair) const {
    if (side(kOld).view().placement(pair.old_id) == nullptr ||
        side(kNew).view().placement(pair.new_id) == nullptr) {
      return std::nullopt;
    }
    return Length(Minus(side(kOld).centre(pair.old_id), side(kNew).centre(pair.new_id)));
  }

  // A candidate differs in just one way: it moved, it was renamed, or it was edited in place.
  std::array<uint64_t, 3> Keys(OldOrNew which, InstanceId id) const {
    const InstanceId parent = side(which).tree().parent(id);
    uint64_t place = parent;
    if (parent != kNoInstance) {
      place =
          pairing_->paired(which, parent) ? pairing_->identity(which, parent) : Mix(which, parent);
    }
    const uint64_t label = side(which).label(id), own = side(which).own(id);
    return {Mix(label, own), Mix(own, place), Mix(label, place)};
  }

  // A pair stays if its id vouches for it, if it is a script at its path, or if it is a part that
  // was edited where it stood.
  void AddPair(OldOrNew which, InstanceId id, Group& changed) const {
    if (id == kNoInstance || !pairing_->paired(which, id)) return;
    const InstanceId other = pairing_->partner(which, id);
    const IdPair pair = which == kOld ? IdPair{id, other} : IdPair{other, id};
    const Rule rule = pairing_->rule(pair.old_id);
    if (rule == Rule::kId || !IsSmall(which, id) || !IsSmall(Other(which), other)) return;
    if (rule == Rule::kPath && !SourceOf(side(kOld), pair.old_id).empty()) return;
    if (!pairing_->agree_in(&Side::own, pair) &&
        Keys(which, id).back() == Keys(Other(which), other).back() && StudsApart(pair) == 0) {
      return;
    }
    changed[which].push_back(id);
    changed[Other(which)].push_back(other);
  }

  // The unpaired instances, and the pairs that hold or cost an operation. A changed reference may
  // also mean that its target was taken for a look-alike.
  void AddIfChanged(OldOrNew which, InstanceId id, Group& changed) {
    if (!pairing_->paired(which, id)) {
      if (IsSmall(which, id)) changed[which].push_back(id);
      return;
    }
    if (which == kNew) return;
    const IdPair pair = {id, pairing_->partner(kOld, id)};
    const bool costs = trial_.Operations(kOld, id) > 0;
    if (costs || side(kOld).body(id) != side(kNew).body(pair.new_id)) AddPair(kOld, id, changed);
    if (!costs) return;
    for (const OldOrNew end : kBothSides) {
      for (const Reference& reference : side(end).outgoing(pair[end])) {
        AddPair(end, reference.target, changed);
      }
    }
  }

  // None if there are too many.
  Group FindChanged() {
    Group changed;
    for (const OldOrNew which : kBothSides) {
      for (InstanceId id = 0; id < side(which).tree().size(); ++id) {
        if (side(which).view().shown(id)) AddIfChanged(which, id, changed);
        if (changed[which].size() > kMostChanged) return {};
      }
    }
    for (auto& ids : changed) {
      std::ranges::sort(ids);
      ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    }
    return changed;
  }

  void Index(const Group& changed) {
    for (const OldOrNew which : kBothSides) {
      index_[which].clear();
      for (const InstanceId id : changed[which]) {
        for (const uint64_t key : Keys(which, id)) {
          Candidates& holders = index_[which][key];
          if (holders.size() < kMostHoldersPerKey) holders.push_back(id);
        }
      }
    }
  }

  // The own properties and the children. Unlike references, no trial changes them.
  const Traits::Features& FeaturesOf(OldOrNew which, InstanceId id) {
    const auto [entry, is_new] = features_[which].try_emplace(id);
    std::vector<uint64_t>& features = entry->second;
    if (!is_new) return features;
    side(which).view().AppendFeatures(id, features);
    for (const InstanceId child : side(which).tree().children(id))
      features.push_back(side(which).body(child));
    std::ranges::sort(features);
    return features;
  }

  // For each key, the few that are most alike.
  Candidates CandidatesFor(OldOrNew which, InstanceId id, bool only_unpaired) {
    Candidates candidates;
    std::vector<std::pair<size_t, InstanceId>> ranked;
    for (const uint64_t key : Keys(which, id)) {
      const auto found = index_[Other(which)].find(key);
      if (found == index_[Other(which)].end()) continue;
      ranked.clear();
      for (const InstanceId other : found->second) {
        if (other == pairing_->partner(which, id) || std::ranges::count(candidates, other) > 0)
          continue;
        if (only_unpaired && pairing_->paired(Other(which), other)) continue;
        // One that is inside an added or removed subtree costs nothing yet, so it has least to
        // gain.
        const size_t handicap = pairing_->has_paired_parent(Other(which), other) ? 0 : 1;
        if (StudsApart(which == kOld ? IdPair{id, other} : IdPair{other, id}) >
            threshold::kFarStuds)
          continue;
        const auto &own = FeaturesOf(which, id), &others = FeaturesOf(Other(which), other);
        const size_t distance = std::max(own.size(), others.size()) - CountShared(own, others);
        ranked.emplace_back(distance + handicap, other);
      }
      compared_count_ += ranked.size();
      std::ranges::sort(ranked);
      ranked.resize(std::min(ranked.size(), kMostCandidatesPerKey));
      for (const auto& [distance, other] : ranked) candidates.push_back(other);
    }
    return candidates;
  }

  // Gives an instance that the trial left without a partner the best free one, if any helps.
  void PairLeftOver(OldOrNew which, InstanceId id) {
    const size_t mark = trial_.steps().size();
    std::optional<IdPair> best;
    int fewest = 0;
    for (const InstanceId other : CandidatesFor(which, id, /*only_unpaired=*/true)) {
      const IdPair pair = which == kOld ? IdPair{id, other} : IdPair{other, id};
      trial_.Join(pair);
      const int added = trial_.AddedOperations(mark);
      trial_.UndoTo(mark);
      if (added < fewest) std::tie(best, fewest) = std::pair(pair, added);
    }
    if (best) trial_.Join(*best);
  }

  void PairLeftOvers() {
    size_t count = 0;
    const auto pair_up = [&](OldOrNew which, InstanceId id) {
      if (pairing_->paired(which, id) || !side(which).view().shown(id)) return;
      if (pairing_->has_paired_parent(which, id) && ++count <= kMostLeftOver)
        PairLeftOver(which, id);
    };
    for (size_t i = 0; i < trial_.steps().size() && count < kMostLeftOver; ++i) {
      const Trial::Step step = trial_.steps()[i];
      for (const OldOrNew which : kBothSides) {
        pair_up(which, step.pair[which]);
        if (!step.pairs) continue;
        for (const InstanceId child : side(which).tree().children(step.pair[which]))
          pair_up(which, child);
      }
    }
  }

  bool IsCopy(InstanceId new_id) const {
    return old_subtrees_.contains(side(kNew).subtree(new_id));
  }

  // An instance edited in many ways is still an edit, though an addition would be shorter.
  bool AbandonsAnEdit(InstanceId displaced_new) const {
    return displaced_new != kNoInstance && !pairing_->paired(kNew, displaced_new) &&
           !IsCopy(displaced_new);
  }

  // Returns how many operations the pair would add.
  int Try(IdPair pair) {
    const InstanceId displaced_new = pairing_->partner(kOld, pair.old_id);
    for (const OldOrNew which : kBothSides) trial_.Release(which, pair[which]);
    trial_.Join(pair);
    PairLeftOvers();
    return AbandonsAnEdit(displaced_new) ? 0 : trial_.AddedOperations(0);
  }

  // A removed instance and the copy of its sibling can pass for an edit.
  bool PartFromCopy(InstanceId old_id) {
    const InstanceId new_id = pairing_->partner(kOld, old_id);
    if (new_id == kNoInstance || !IsCopy(new_id)) return false;
    trial_.Release(kOld, old_id);
    PairLeftOvers();
    const bool is_better = trial_.AddedOperations(0) < 0;
    if (!is_better) trial_.UndoTo(0);
    trial_.Keep();
    return is_better;
  }

  bool Improve(InstanceId old_id) {
    const bool is_free = trial_.Operations(kOld, old_id) == 0;
    if (is_free && !pairing_->paired(kOld, old_id)) return false;
    std::optional<InstanceId> best;
    int fewest = 0;
    for (const InstanceId new_id : CandidatesFor(kOld, old_id, /*only_unpaired=*/false)) {
      // What only holds changes may have been taken for a namesake, but not for anything else.
      if (is_free && Keys(kOld, old_id).back() != Keys(kNew, new_id).back()) continue;
      const int added = Try({old_id, new_id});
      trial_.UndoTo(0);
      if (added < fewest) std::tie(best, fewest) = std::pair(new_id, added);
    }
    if (!best) return PartFromCopy(old_id);
    Try({old_id, *best});
    trial_.Keep();
    return true;
  }

  Pairing* pairing_;
  HashSet<uint64_t> old_subtrees_;
  Trial trial_;
  uint64_t compared_count_ = 0;
  std::array<HashMap<InstanceId, std::vector<uint64_t>>, 2> features_;
  std::array<HashMap<uint64_t, Candidates>, 2> index_;
};

}  // namespace

void Shorten(MatchState& state) { Shortener(state).Run(); }

}  // namespace gd::inline diff
