// Pairs siblings that their references single out.

#include <cstdint>

#include "diff/match/links.h"
#include "diff/match/passes.h"

namespace gd::inline diff {
namespace {

// A joint's name and ends, which survive a change to its offsets.
uint64_t EndsKey(const Pairing& pairing, OldOrNew which, InstanceId id) {
  const Side& side = pairing.side(which);
  uint64_t key = side.outgoing(id).empty() ? kNoKey : side.label(id);
  for (const Reference& reference : side.outgoing(id)) {
    if (!pairing.paired(which, reference.target)) return kNoKey;
    key = Mix(key + HashText(reference.name), pairing.identity(which, reference.target));
  }
  return key;
}

}  // namespace

void PairByReferences(MatchState& state, SiblingSet& siblings) {
  Pairing& pairing = state.pairing;
  const auto with_links = [&](OldOrNew which, InstanceId id) {
    const Side& side = pairing.side(which);
    return side.link_count(id) > 0 ? side.subtree(id) : kNoKey;
  };
  ForEachBucket(siblings.children, with_links, [&](const Group& equals) {
    for (const IdPair pair : UniquePairs(equals, [&](OldOrNew which, InstanceId id) {
           return LinkSignature(pairing, which, id);
         })) {
      pairing.Pair(pair, Rule::kReferences);
    }
  });
  for (const IdPair pair :
       UniquePairs(pairing.Unpaired(siblings.children),
                   [&](OldOrNew which, InstanceId id) { return EndsKey(pairing, which, id); })) {
    if (!state.ids_disagree(pair) || state.meter.CountEditedProperties(pair) == 0) {
      pairing.Pair(pair, Rule::kReferences);
    }
  }
}

}  // namespace gd::inline diff
