// Notes a doubt where the new instance of a pair may be a copy, and not the old instance itself.
//
// Say that a builder duplicates `Door` and renames the original to `Gate`. The path `Door` pairs
// the old door with the copy. What gives that away is the order: `Gate` stands where the door
// stood, and `Door` comes last, where Studio puts a copy. So a pair is in doubt if it has such a
// mark, and an addition fits its old instance too.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "base/hash_table.h"
#include "codec/model/value.h"
#include "diff/match/file_order.h"
#include "diff/match/passes.h"
#include "diff/match/thresholds.h"

namespace gd::inline diff {
namespace {

// What a matching leaves to explain, in the ids of the new file.
struct Oddities {
  std::vector<InstanceId> additions, renamed, moved;
  std::vector<std::pair<InstanceId, InstanceId>> moves;  // From an old parent to a new one.
  std::vector<InstanceId> parents_out_of_order;
};

template <typename Item>
void SortAndDropRepeats(std::vector<Item>& items) {
  std::ranges::sort(items);
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

Oddities FindOddities(const Pairing& pairing) {
  const View& view = pairing.side(kNew).view();
  const Tree& tree = view.tree();
  Oddities found;
  for (InstanceId id = 0; id < tree.size(); ++id) {
    if (!view.shown(id)) continue;
    const InstanceId old_id = pairing.partner(kNew, id), parent = tree.parent(id);
    const bool stayed = old_id != kNoInstance && pairing.are_siblings({old_id, id});
    if (old_id == kNoInstance) {
      found.additions.push_back(id);
    } else if (!stayed) {
      if (pairing.rule(old_id) != Rule::kId) found.moved.push_back(id);
      found.moves.emplace_back(pairing.side(kOld).tree().parent(old_id), parent);
    }
    if (old_id != kNoInstance && pairing.rule(old_id) != Rule::kId &&
        !pairing.agree_in(&Side::label, {old_id, id})) {
      found.renamed.push_back(id);
    }
    const InstanceId next = tree.end(id);
    if (next < tree.size() && tree.parent(next) == parent && pairing.paired(kNew, next) &&
        (!stayed || pairing.partner(kNew, next) < old_id)) {
      found.parents_out_of_order.push_back(parent);
    }
  }
  SortAndDropRepeats(found.moves);
  SortAndDropRepeats(found.parents_out_of_order);
  return found;
}

class CopyDoubter {
 public:
  CopyDoubter(MatchState& state, const std::vector<InstanceId>& additions)
      : state_(state),
        pairing_(state.pairing),
        old_side_(pairing_.side(kOld)),
        new_side_(pairing_.side(kNew)) {
    for (const InstanceId id : additions) {
      const InstanceId parent = new_side_.tree().parent(id);
      for (const uint64_t key :
           {new_side_.label(id), new_side_.body(id), Mix(new_side_.class_hash(id), parent),
            Mix(new_side_.label(id), parent)}) {
        auto& ids = additions_[key];
        if (ids.size() < threshold::kFewNamesakes) ids.push_back(id);
      }
    }
  }

  // The last few children may be copies, if they come after one that they did not follow before.
  void DoubtAppended(InstanceId new_parent) {
    const IdPair parents = {
        new_parent == kNoInstance ? new_parent : pairing_.partner(kNew, new_parent), new_parent};
    if (parents.old_id == kNoInstance && new_parent != kNoInstance) return;
    const Group children = pairing_.ShownChildren(parents);
    std::vector<std::pair<IdPair, bool>> stayed;  // With whether it passed a sibling that stayed.
    bool follows_arrival = false;
    InstanceId latest = 0;
    for (const InstanceId id : children[kNew]) {
      const IdPair pair = {pairing_.partner(kNew, id), id};
      if (pair.old_id == kNoInstance || !pairing_.are_siblings(pair)) {
        follows_arrival = true;
        continue;
      }
      if (follows_arrival || pair.old_id < latest) stayed.emplace_back(pair, pair.old_id < latest);
      latest = std::max(latest, pair.old_id);
    }
    const auto passed_one = [](const auto& entry) { return entry.second; };
    const bool is_mostly_in_order =
        std::cmp_less(std::ranges::count_if(stayed, passed_one), threshold::kTradesOfAShuffle);
    const size_t first = stayed.size() - std::min(stayed.size(), threshold::kRecentlyAppended);
    for (size_t i = first; i < stayed.size(); ++i) {
      const auto [pair, passed_a_sibling] = stayed[i];
      // A change of class is appended too, for a reason of its own.
      if (pairing_.rule(pair.old_id) == Rule::kId || !pairing_.agree_in(&Side::class_hash, pair)) {
        continue;
      }
      if (state_.file_order() == FileOrder::kLost) return;
      DoubtIfRivalled(pair, AreSortedByName(children) ? children[kNew].size() : 0);
      // It may also have been removed, and a copy of a namesake appended in its stead.
      if (passed_a_sibling && is_mostly_in_order && pairing_.rule(pair.old_id) != Rule::kPath &&
          IsEdited(pair)) {
        pairing_.NoteDoubt(pair);
      }
    }
  }

  // What seems moved may be a backup of one that stayed, or a copy of one that moved first.
  void DoubtMoved(InstanceId new_id) {
    const IdPair pair = {pairing_.partner(kNew, new_id), new_id};
    const InstanceId old_parent = old_side_.tree().parent(pair.old_id);
    const InstanceId home =
        old_parent == kNoInstance ? old_parent : pairing_.partner(kOld, old_parent);
    const InstanceId new_parent = new_side_.tree().parent(new_id);
    for (const InstanceId rival : AdditionsWith(old_side_.body(pair.old_id))) {
      const IdPair other = {pair.old_id, rival};
      if (pairing_.are_siblings(other) && !state_.ids_disagree(other) &&
          !pairing_.agree_in(&Side::label, other) &&
          new_side_.view().content_hash(rival) != Hash128()) {
        pairing_.NoteDoubt(other);
      }
    }
    for (const InstanceId parent : {home, new_parent}) {
      for (const InstanceId rival : AdditionsWith(Mix(old_side_.label(pair.old_id), parent))) {
        const IdPair other = {pair.old_id, rival};
        if ((parent != new_parent || rival < new_id) && !state_.ids_disagree(other) &&
            state_.meter.CountEditedProperties(other) <= threshold::kEditsOfARival) {
          pairing_.NoteDoubt(other);
        }
      }
    }
  }

  // An addition beside instances that were moved together may have gone with them. Then a copy, or
  // the group itself, took its path.
  void DoubtLeftBehind(InstanceId old_parent, InstanceId new_parent) {
    for (const InstanceId id : old_side_.tree().children(old_parent)) {
      if (!pairing_.paired(kOld, id) || pairing_.rule(id) == Rule::kId) continue;
      for (const InstanceId rival : AdditionsWith(Mix(old_side_.label(id), new_parent))) {
        const bool stands_there =
            old_side_.has_place(id) && old_side_.centre(id) == new_side_.centre(rival);
        const bool is_alone = pairing_.rule(id) == Rule::kPath || !old_side_.has_place(id);
        if ((is_alone || stands_there) && SourceOf(old_side_, id).empty() &&
            !state_.ids_disagree({id, rival})) {
          pairing_.NoteDoubt(IdPair{id, rival});
        }
      }
    }
  }

  // References from elsewhere follow the original, and never lead to a copy.
  void DoubtIfReferencesLeadTo(InstanceId addition) {
    for (const Reference* reference : new_side_.incoming(addition)) {
      const InstanceId source = pairing_.partner(kNew, reference->source);
      if (source == kNoInstance) continue;
      const auto before = old_side_.outgoing(source);
      const auto same = std::ranges::find(before, reference->name, &Reference::name);
      if (same == before.end() || same->target == kNoInstance) continue;
      // The doubt is about the outermost instance that may have been copied.
      std::optional<IdPair> outermost;
      for (IdPair at = {same->target, addition}; MayHaveBecome(at);
           at = {old_side_.tree().parent(at.old_id), new_side_.tree().parent(at.new_id)}) {
        outermost = at;
      }
      if (outermost) pairing_.NoteDoubt(*outermost);
    }
  }

  // What looks like a rename may be a new group around the old instance, or a copy of a sibling.
  void DoubtRenamed(InstanceId new_id) {
    const IdPair pair = {pairing_.partner(kNew, new_id), new_id};
    // A change of class makes a new instance, which the order does not tell from a copy.
    if (!pairing_.agree_in(&Side::class_hash, pair)) {
      const InstanceId new_parent = new_side_.tree().parent(new_id);
      for (const uint64_t label : {old_side_.label(pair.old_id), new_side_.label(new_id)}) {
        for (const InstanceId rival : AdditionsWith(Mix(label, new_parent))) {
          pairing_.NoteDoubt(IdPair{pair.old_id, rival});
        }
      }
    }
    if (pairing_.agree_in(&Side::body, pair)) return;
    for (const InstanceId child : new_side_.tree().children(new_id)) {
      if (!pairing_.paired(kNew, child) && new_side_.body(child) == old_side_.body(pair.old_id)) {
        pairing_.NoteDoubt(IdPair{pair.old_id, child});
      }
    }
    const InstanceId parent = old_side_.tree().parent(pair.old_id);
    if (indexed_parents_.insert(parent).second) {
      for (const InstanceId sibling : old_side_.tree().children(parent)) {
        old_looks_.emplace(parent, LookOf(old_side_, sibling));
      }
    }
    if (old_looks_.contains(std::pair(parent, LookOf(new_side_, new_id)))) pairing_.NoteDoubt(pair);
  }

 private:
  static uint64_t LookOf(const Side& side, InstanceId id) {
    return Mix(side.label(id), side.view().unplaced_hash(id));
  }

  const std::vector<InstanceId>& AdditionsWith(uint64_t key) const {
    static const std::vector<InstanceId> kNone;
    const auto found = additions_.find(key);
    return found != additions_.end() ? found->second : kNone;
  }

  bool MayHaveBecome(IdPair at) const {
    return at.old_id != kNoInstance && at.new_id != kNoInstance &&
           pairing_.paired(kOld, at.old_id) && pairing_.rule(at.old_id) != Rule::kId &&
           !pairing_.paired(kNew, at.new_id) &&
           (pairing_.agree_in(&Side::label, at) || pairing_.agree_in(&Side::body, at));
  }

  bool WasDragged(IdPair pair) const {
    const Triple from = old_side_.centre(pair.old_id), to = new_side_.centre(pair.new_id);
    return Length(Minus(from, to)) > threshold::kCentreSlack;
  }

  bool IsEdited(IdPair pair) {
    return WasDragged(pair) ||
           state_.meter.CountEditedProperties(pair) + state_.meter.CountRetargeted(pair) > 0;
  }

  bool AreSortedByName(const Group& children) const {
    return children[kNew].size() > 2 && std::ranges::all_of(kBothSides, [&](OldOrNew which) {
             const View& view = pairing_.side(which).view();
             return std::ranges::is_sorted(children[which], {},
                                           [&](InstanceId id) { return view.name(id); });
           });
  }

  // Whether `rival` could be what the pair's old instance became. `sorted_count` is the number of
  // siblings if they are sorted by name, and otherwise 0.
  bool MayBeOriginal(IdPair pair, InstanceId rival, size_t sorted_count) {
    const IdPair other = {pair.old_id, rival};
    const bool is_sibling = pairing_.are_siblings(other);
    // A later sibling would be the copy.
    if ((is_sibling && rival > pair.new_id) || state_.ids_disagree(other)) return false;
    if (is_sibling && pairing_.agree_in(&Side::label, other)) {
      return new_side_.subtree(rival) != new_side_.subtree(pair.new_id) ||
             old_side_.link_count(pair.old_id) > 0;
    }
    // A script's path is what runs, so there the path decides.
    if (!SourceOf(new_side_, pair.new_id).empty()) return false;
    // Tools that sort by name insert anywhere. But three names are often in order by chance.
    if (is_sibling && sorted_count > (pairing_.agree_in(&Side::body, other) ? 3 : 0)) return false;
    if (pairing_.agree_in(&Side::label, other)) {
      return state_.meter.CountEditedProperties(other) <= threshold::kEditsOfARival;
    }
    return old_side_.tree().descendant_count(pair.old_id) ==
               new_side_.tree().descendant_count(rival) &&
           state_.meter.CountEditedProperties(other) + (WasDragged(other) ? 1 : 0) <=
               threshold::kEditsOfARival;
  }

  void DoubtIfRivalled(IdPair pair, size_t sorted_count) {
    const InstanceId parent = new_side_.tree().parent(pair.new_id);
    const uint64_t label = old_side_.label(pair.old_id);
    for (const uint64_t key : {Mix(label, parent), Mix(old_side_.class_hash(pair.old_id), parent),
                               label, old_side_.body(pair.old_id)}) {
      for (const InstanceId rival : AdditionsWith(key)) {
        if (MayBeOriginal(pair, rival, sorted_count)) {
          pairing_.NoteDoubt(IdPair{pair.old_id, rival});
        }
      }
    }
  }

  MatchState& state_;
  Pairing& pairing_;
  const Side &old_side_, &new_side_;
  HashMap<uint64_t, std::vector<InstanceId>> additions_;  // A few for each key.
  HashSet<InstanceId> indexed_parents_;
  HashSet<std::pair<InstanceId, uint64_t>> old_looks_;  // By parent.
};

}  // namespace

void DoubtCopies(MatchState& state) {
  const Oddities oddities = FindOddities(state.pairing);
  CopyDoubter doubter(state, oddities.additions);
  for (const InstanceId id : oddities.renamed) doubter.DoubtRenamed(id);
  for (const InstanceId id : oddities.moved) doubter.DoubtMoved(id);
  for (const InstanceId parent : oddities.parents_out_of_order) doubter.DoubtAppended(parent);
  HashSet<InstanceId> given_additions;
  for (const InstanceId id : oddities.additions) {
    doubter.DoubtIfReferencesLeadTo(id);
    given_additions.insert(state.pairing.side(kNew).tree().parent(id));
  }
  HashMap<InstanceId, size_t> destination_counts;  // The limit keeps the time linear.
  for (const auto& [old_parent, new_parent] : oddities.moves) {
    if (given_additions.contains(new_parent) &&
        ++destination_counts[old_parent] <= threshold::kFewNamesakes) {
      doubter.DoubtLeftBehind(old_parent, new_parent);
    }
  }
}

}  // namespace gd::inline diff
