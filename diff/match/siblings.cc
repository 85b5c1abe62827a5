#include "diff/match/siblings.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "base/hash_table.h"
#include "diff/match/assignment.h"
#include "diff/match/links.h"
#include "diff/match/profile.h"
#include "diff/sequence/myers.h"

namespace gd {
namespace {

// Keys for ForEachBucket().
template <uint64_t (Side::*Fingerprint)(InstanceId) const>
auto By(const Pairing& pairing) {
  return [&](Age age, InstanceId id) { return (pairing.side(age).*Fingerprint)(id); };
}

auto ByHintAnd(const Pairing& pairing, uint64_t (Side::*fingerprint)(InstanceId) const) {
  return [&pairing, fingerprint](Age age, InstanceId id) {
    const uint64_t hint = pairing.Hint(age, id);
    return hint == Pairing::kNoKey ? hint : Mix(hint, (pairing.side(age).*fingerprint)(id));
  };
}

IdPair OnlyPair(const Group& bucket) { return {bucket[kOld][0], bucket[kNew][0]}; }

bool HasLinks(const Pairing& pairing, const Group& bucket) {
  return std::ranges::any_of(kAges, [&](Age age) {
    return std::ranges::any_of(bucket[age],
                               [&](InstanceId id) { return pairing.side(age).link_count(id) > 0; });
  });
}

// When order counts, equal siblings must pair so that the fewest change places.
void PairCommonSubsequence(Pairing& pairing, const Group& children) {
  HashMap<uint64_t, Token> token_of;
  std::array<std::vector<Token>, 2> tokens;
  for (const Age age : kAges) {
    for (const InstanceId id : children[age]) {
      const uint64_t key =
          pairing.side(age).subtree(id) + LinkSignature(pairing, age, id, Likeness::kExact);
      tokens[age].push_back(token_of.try_emplace(key, token_of.size()).first->second);
    }
  }
  absl::StatusOr<EditScript> edits = ShortestEditScript(tokens[kOld], tokens[kNew]);
  if (!edits.ok()) return;  // Past its limit, the later steps still give a sound matching.
  edits->push_back({.old_begin = static_cast<uint32_t>(tokens[kOld].size())});
  uint32_t i = 0, j = 0;
  for (const Edit& edit : *edits) {
    while (i < edit.old_begin) pairing.Pair({children[kOld][i++], children[kNew][j++]});
    i = edit.old_end;
    j = edit.new_end;
  }
}

// Calls visit(pair) for the unpaired children that no sibling, paired or not, shares a label with.
void ForEachLoneLabel(const Pairing& pairing, const Group& children,
                      absl::FunctionRef<void(IdPair)> visit) {
  HashMap<uint64_t, IdPair> candidates;
  std::vector<uint64_t> labels;
  pairing.ForEachBucket(children, By<&Side::label>(pairing), [&](const Group& bucket) {
    if (!IsOneToOne(bucket)) return;
    labels.push_back(pairing.side(kOld).label(bucket[kOld][0]));
    candidates[labels.back()] = OnlyPair(bucket);
  });
  if (labels.empty()) return;
  for (const Age age : kAges) {
    const Side& side = pairing.side(age);
    for (const InstanceId id : side.tree().children(side.tree().parent(children[age][0]))) {
      const auto candidate = candidates.find(side.label(id));
      if (candidate != candidates.end() && candidate->second[age] != id && side.view().shown(id)) {
        candidates.erase(candidate);
      }
    }
  }
  for (const uint64_t label : labels) {
    if (const auto candidate = candidates.find(label); candidate != candidates.end()) {
      visit(candidate->second);
    }
  }
}

// A UniqueId can land on another instance, so something else must agree with it.
bool BearsOutHint(const Pairing& pairing, IdPair pair) {
  const Side &old_side = pairing.side(kOld), &new_side = pairing.side(kNew);
  if (old_side.view().name(pair.old_id) == new_side.view().name(pair.new_id)) return true;
  if (old_side.class_hash(pair.old_id) != new_side.class_hash(pair.new_id)) return false;
  const Overlap overlap = CompareShallowly(pairing, pair);
  return overlap.distance <= kTwoEdits || overlap.ReachesPercent(30);
}

// An edit to a part that stayed is likelier than a look-alike that came to its very place.
void PairEditedInPlace(Pairing& pairing, const Group& children) {
  pairing.ForEachBucket(
      children,
      [&](Age age, InstanceId id) {
        const std::optional<uint64_t> place = PlacementHash(pairing.side(age), id);
        return place ? Mix(pairing.side(age).label(id), *place) : Pairing::kNoKey;
      },
      [&](const Group& bucket) {
        if (IsOneToOne(bucket) && CompareShallowly(pairing, OnlyPair(bucket)).ReachesPercent(50)) {
          pairing.Pair(OnlyPair(bucket));
        }
      });
}

// Namesakes that only stand elsewhere. If their number changed, one of them may also be an edited
// other, so only a common motion is evidence enough.
void PairDisplaced(Pairing& pairing, MotionMatcher& motions, const Group& children) {
  std::vector<Group> ambiguous;
  pairing.ForEachBucket(children, By<&Side::unplaced>(pairing), [&](Group& bucket) {
    if (!IsOneToOne(bucket)) return ambiguous.push_back(std::move(bucket));
    pairing.Pair(OnlyPair(bucket));
    motions.Learn(OnlyPair(bucket));
  });
  for (Group& bucket : ambiguous) motions.PairMovedTogether(bucket);
  if (!ambiguous.empty()) PairEditedInPlace(pairing, children);
  for (Group& bucket : ambiguous) {
    pairing.DropPaired(bucket);
    if (!HasBothAges(bucket) || !IsBalanced(bucket)) continue;
    pairing.ForEachBucket(
        bucket,
        [&](Age age, InstanceId id) {
          return LinkSignature(pairing, age, id, Likeness::kUnplaced);
        },
        [&](const Group& alike) {
          if (IsBalanced(alike)) PairNearest(pairing, alike, [](IdPair) { return true; });
        });
  }
}

}  // namespace

bool PairUnchangedInOrder(Pairing& pairing, IdPair parents) {
  if (parents.old_id == kNoInstance) return false;
  const Side &old_side = pairing.side(kOld), &new_side = pairing.side(kNew);
  const InstanceId first = parents.old_id, last = old_side.tree().end(first);
  const InstanceId shift = parents.new_id - first;  // It may wrap.
  if (old_side.body(first) != new_side.body(parents.new_id) ||
      last + shift != new_side.tree().end(parents.new_id)) {
    return false;
  }
  // Before the loop, which each ancestor of a subtree with outside links would otherwise repeat.
  const auto references = old_side.outgoing(first, last);
  if (old_side.incoming(first, last).size() != references.size()) return false;
  for (InstanceId id = first + 1; id < last; ++id) {
    if (old_side.subtree(id) != new_side.subtree(id + shift) || !old_side.view().shown(id) ||
        !new_side.view().shown(id + shift) || pairing.paired(kOld, id) ||
        pairing.paired(kNew, id + shift)) {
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
  for (InstanceId id = first + 1; id < last; ++id) pairing.Set({id, id + shift}, true);
  return true;
}

void PairUntouched(Pairing& pairing, IdPair parents) {
  Group children;
  bool any_untouched = false;
  for (const Age age : kAges) {
    const View& view = pairing.side(age).view();
    for (const InstanceId id : view.tree().children(parents[age])) {
      any_untouched |= view.visibility(id) == Visibility::kUntouched;
      if (view.visibility(id) != Visibility::kHidden) children[age].push_back(id);
    }
  }
  if (!any_untouched) return;
  pairing.ForEachBucket(children, By<&Side::class_hash>(pairing), [&](const Group& bucket) {
    const IdPair pair = OnlyPair(bucket);
    if (IsOneToOne(bucket) && !(pairing.side(kOld).view().shown(pair.old_id) &&
                                pairing.side(kNew).view().shown(pair.new_id))) {
      pairing.Pair(pair);
    }
  });
}

void PairEqualSubtrees(Pairing& pairing, Group& children, std::vector<Group>& look_alikes) {
  if (pairing.side(kOld).view().options().ordered) PairCommonSubsequence(pairing, children);
  const size_t first_look_alikes = look_alikes.size();
  pairing.ForEachBucket(children, By<&Side::subtree>(pairing), [&](Group& bucket) {
    if (IsOneToOne(bucket)) return pairing.Pair(OnlyPair(bucket));
    if (HasLinks(pairing, bucket)) return look_alikes.push_back(std::move(bucket));
    pairing.PairUnique(bucket, [&](Age age, InstanceId id) { return pairing.Hint(age, id); });
    pairing.DropPaired(bucket);
    if (HasBothAges(bucket) && bucket[kOld].size() > bucket[kNew].size()) {
      pairing.AddRivals(bucket[kOld]);
    }
    pairing.PairInOrder(bucket);
  });
  pairing.DropPaired(children);
  for (const Age age : kAges) {
    std::vector<InstanceId> waiting;
    for (size_t i = first_look_alikes; i < look_alikes.size(); ++i) {
      waiting.insert(waiting.end(), look_alikes[i][age].begin(), look_alikes[i][age].end());
    }
    std::ranges::sort(waiting);
    auto& ids = children[age];
    ids.erase(std::remove_if(ids.begin(), ids.end(),
                             [&](auto id) { return std::ranges::binary_search(waiting, id); }),
              ids.end());
  }
}

void PairObvious(Pairing& pairing, Group& children) {
  pairing.PairUnique(children, ByHintAnd(pairing, &Side::label));
  std::vector<IdPair> less_sure;
  ForEachLoneLabel(pairing, children, [&](IdPair pair) {
    if (pairing.side(kOld).unplaced(pair.old_id) == pairing.side(kNew).unplaced(pair.new_id)) {
      return pairing.Pair(pair);
    }
    // A folder that was filled or emptied did not trade names with another.
    if (pairing.side(kOld).own(pair.old_id) == pairing.side(kNew).own(pair.new_id) &&
        (pairing.side(kOld).is_leaf(pair.old_id) || pairing.side(kNew).is_leaf(pair.new_id))) {
      return pairing.Pair(pair);
    }
    const Overlap overlap = CompareShallowly(pairing, pair);
    if (overlap.distance <= kOneEdit) return pairing.Pair(pair);
    if (overlap.distance <= kTwoEdits || overlap.ReachesPercent(50)) less_sure.push_back(pair);
  });
  // Renames come in between, so that two siblings which traded names read as just that.
  if (!less_sure.empty()) pairing.PairUnique(children, By<&Side::body>(pairing));
  for (const IdPair pair : less_sure) {
    if (!pairing.paired(kOld, pair.old_id) && !pairing.paired(kNew, pair.new_id)) {
      pairing.Pair(pair);
    }
  }
  pairing.DropPaired(children);
}

void PairTwins(Pairing& pairing, const Twins& twins, const Group& children) {
  for (const Age age : kAges) {
    for (const InstanceId id : children[age]) {
      const auto pair_with = [&](InstanceId twin, bool is_hint) {
        if (twin == kNoInstance || pairing.paired(age, id) || pairing.paired(Other(age), twin)) {
          return;
        }
        const IdPair pair = age == kOld ? IdPair{id, twin} : IdPair{twin, id};
        if (!is_hint || BearsOutHint(pairing, pair)) pairing.Pair(pair);
      };
      pair_with(twins.by_hint(age, id), true);
      pair_with(twins.by_subtree(age, id), false);
    }
  }
}

void PairNamesakes(Pairing& pairing, const Twins& twins, MotionMatcher& motions, Group& children) {
  pairing.ForEachBucket(children, By<&Side::body>(pairing), [&](const Group& renamed) {
    if (!HasLinks(pairing, renamed)) {
      pairing.AddRivals(renamed[kOld]);
      return pairing.PairInOrder(renamed);
    }
    pairing.PairUnique(renamed, [&](Age age, InstanceId id) {
      return LinkSignature(pairing, age, id, Likeness::kExact);
    });
  });
  PairDisplaced(pairing, motions, children);
  pairing.ForEachBucket(children, By<&Side::label>(pairing), [&](const Group& namesakes) {
    // A copy of something else is cheap to explain as that.
    const auto is_copy = [&](IdPair pair) { return twins.occurs_on_other_side(kNew, pair.new_id); };
    const auto is_few_edits = [&](IdPair pair) {
      const bool is_leaf =
          pairing.side(kOld).is_leaf(pair.old_id) && pairing.side(kNew).is_leaf(pair.new_id);
      return CompareShallowly(pairing, pair).distance <=
             (is_leaf && is_copy(pair) ? kOneEdit : kTwoEdits);
    };
    if (IsOneToOne(namesakes) && is_few_edits(OnlyPair(namesakes))) {
      return pairing.Pair(OnlyPair(namesakes));
    }
    PairMostSimilar(pairing, namesakes, [&](IdPair pair, const Overlap& deep) {
      return deep.distance <= kOneEdit || (!is_copy(pair) && deep.ReachesPercent(50)) ||
             is_few_edits(pair);
    });
  });
  pairing.DropPaired(children);
}

void PairRelabelled(Pairing& pairing, const Twins& twins, const Group& children) {
  pairing.ForEachBucket(children, By<&Side::class_hash>(pairing), [&](const Group& classmates) {
    PairMostSimilar(pairing, classmates, [&](IdPair pair, const Overlap& deep) {
      const Side& old_side = pairing.side(kOld);
      if (old_side.body(pair.old_id) == pairing.side(kNew).body(pair.new_id)) {
        return deep.distance <= kOneEdit;
      }
      if (twins.occurs_on_other_side(kNew, pair.new_id)) return false;
      // Any two parts share many properties, so a lone one needs more than a fair likeness.
      if (old_side.is_leaf(pair.old_id) && SourceOf(old_side, pair.old_id).empty()) {
        return deep.ReachesPercent(50) &&
               (deep.distance <= kOneEdit || HaveSamePlacement(pairing, pair));
      }
      return deep.ReachesPercent(old_side.is_leaf(pair.old_id) ? 50 : 65) ||
             KeepsMostChildren(pairing, pair);
    });
  });
  pairing.ForEachBucket(
      children, [&](Age age, InstanceId id) { return HashText(pairing.side(age).view().name(id)); },
      [&](const Group& same_name) {
        PairMostSimilar(pairing, same_name, [&](IdPair pair, const Overlap& deep) {
          return pairing.side(kOld).class_hash(pair.old_id) !=
                     pairing.side(kNew).class_hash(pair.new_id) &&
                 (deep.distance == 0 || deep.ReachesPercent(50));
        });
      });
}

void PairLastOfTheirLabel(Pairing& pairing, const Twins& twins, IdPair parents) {
  const Group children = pairing.UnpairedChildren(parents);
  ForEachLoneLabel(pairing, children, [&](IdPair pair) { pairing.Pair(pair); });
  pairing.ForEachBucket(children, By<&Side::label>(pairing), [&](const Group& namesakes) {
    const IdPair pair = OnlyPair(namesakes);
    if (IsOneToOne(namesakes) && !twins.occurs_on_other_side(kNew, pair.new_id) &&
        CompareShallowly(pairing, pair).ReachesPercent(35)) {
      pairing.Pair(pair);
    }
  });
}

}  // namespace gd
