#include "diff/match/links.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/hash_table.h"

namespace gd::inline diff {
namespace {

constexpr uint64_t kOutgoing = 1;
constexpr uint64_t kIncoming = 2;

// Bounds the work on an instance that is looked at once for each of its many references.
constexpr size_t kFewLinks = 64;

uint64_t TargetKey(const Pairing& pairing, OldOrNew which, InstanceId id) {
  if (id == kNoInstance) return 0;
  return pairing.paired(which, id) ? pairing.identity(which, id) : pairing.side(which).subtree(id);
}

// A weld with no partner yet is still known by its other end.
uint64_t SourceKey(const Pairing& pairing, OldOrNew which, InstanceId id) {
  uint64_t key = TargetKey(pairing, which, id);
  if (pairing.paired(which, id)) return key;
  const auto references = pairing.side(which).outgoing(id);
  for (const Reference& reference : references.first(std::min<size_t>(references.size(), 4))) {
    key = Mix(key, TargetKey(pairing, which, reference.target));
  }
  return key;
}

// The unpaired instances at the other ends of an instance's references, keyed by how they link.
void CollectNeighbours(const Pairing& pairing, OldOrNew which, InstanceId id, Group& group,
                       HashMap<InstanceId, uint64_t>& keys) {
  const Side& side = pairing.side(which);
  const auto add = [&](InstanceId neighbour, uint64_t direction, std::string_view name) {
    if (neighbour == kNoInstance || pairing.paired(which, neighbour)) return;
    if (!side.view().shown(neighbour)) return;
    const auto [key, is_new] = keys.try_emplace(neighbour, side.subtree(neighbour));
    if (is_new) group[which].push_back(neighbour);
    if (is_new && side.link_count(neighbour) <= kFewLinks) {
      key->second += LinkSignature(pairing, which, neighbour);
    }
    key->second += Mix(direction, HashText(name));
  };
  for (const Reference& reference : side.outgoing(id)) {
    add(reference.target, kOutgoing, reference.name);
  }
  for (const Reference* reference : side.incoming(id)) {
    add(reference->source, kIncoming, reference->name);
  }
}

// Pairs two instances and their unpaired ancestors, if those are equal subtrees of paired parents.
void PairWithAncestors(Pairing& pairing, IdPair pair, std::vector<IdPair>& made) {
  const size_t first = made.size();
  while (pair.old_id != kNoInstance && pair.new_id != kNoInstance &&
         !pairing.paired(kOld, pair.old_id) && !pairing.paired(kNew, pair.new_id) &&
         pairing.side(kOld).subtree(pair.old_id) == pairing.side(kNew).subtree(pair.new_id)) {
    made.push_back(pair);
    if (pairing.are_siblings(pair)) {
      for (size_t i = first; i < made.size(); ++i) pairing.Pair(made[i], Rule::kReferences);
      return;
    }
    pair = {pairing.side(kOld).tree().parent(pair.old_id),
            pairing.side(kNew).tree().parent(pair.new_id)};
  }
  made.resize(first);
}

// One past the last instance that is read for a subtree. Of a large subtree that lies very deep
// only the root is read, or each instance in a long chain would read all the rest.
InstanceId EndOfSample(const Side& side, InstanceId id) {
  constexpr uint32_t kFewDescendants = 64, kVeryDeep = 32;
  const Tree& tree = side.tree();
  if (tree.descendant_count(id) <= kFewDescendants) return tree.end(id);
  InstanceId above = id;
  for (uint32_t depth = 0; depth < kVeryDeep && above != kNoInstance; ++depth) {
    above = tree.parent(above);
  }
  return above == kNoInstance ? tree.end(id) : id + 1;
}

}  // namespace

uint64_t LinkSignature(const Pairing& pairing, OldOrNew which, InstanceId id) {
  const Side& side = pairing.side(which);
  const InstanceId end = side.tree().end(id);
  uint64_t signature = 1;
  for (const Reference& reference : side.outgoing(id, end)) {
    signature += Mix(side.subtree(reference.source) + HashText(reference.name) + kOutgoing,
                     TargetKey(pairing, which, reference.target));
  }
  for (const Reference* reference : side.incoming(id, end)) {
    signature += Mix(side.subtree(reference->target) + HashText(reference->name) + kIncoming,
                     SourceKey(pairing, which, reference->source));
  }
  return signature;
}

void AppendLinkFeatures(const Pairing& pairing, OldOrNew which, InstanceId id,
                        std::vector<uint64_t>& features) {
  const Side& side = pairing.side(which);
  const auto add = [&](InstanceId other, uint64_t direction, std::string_view name) {
    if (!pairing.paired(which, other)) return;
    features.push_back(Mix(HashText(name) + direction, pairing.identity(which, other)));
  };
  const InstanceId end = EndOfSample(side, id);
  for (const Reference& reference : side.outgoing(id + 1, end)) {
    add(reference.target, kOutgoing, reference.name);
  }
  for (const Reference* reference : side.incoming(id, end)) {
    add(reference->source, kIncoming, reference->name);
  }
}

void FollowLinks(Pairing& pairing, IdPair start) {
  std::vector<IdPair> pending = {start};
  while (!pending.empty()) {
    const IdPair pair = pending.back();
    pending.pop_back();
    Group neighbours;
    std::array<HashMap<InstanceId, uint64_t>, 2> keys;
    for (const OldOrNew which : kBothSides) {
      CollectNeighbours(pairing, which, pair[which], neighbours, keys[which]);
    }
    for (const IdPair next :
         UniquePairs(neighbours, [&](OldOrNew which, InstanceId id) { return keys[which][id]; })) {
      PairWithAncestors(pairing, next, pending);
    }
  }
}

}  // namespace gd::inline diff
