#include "diff/match/links.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/hash_table.h"

namespace gd {
namespace {

constexpr uint64_t kOutgoing = 1;
constexpr uint64_t kIncoming = 2;

// Bounds the work on an instance that is looked at once for each of its many references.
constexpr size_t kFewLinks = 64;

uint64_t Look(const Side& side, InstanceId id, Likeness likeness) {
  return likeness == Likeness::kExact ? side.subtree(id) : side.unplaced(id);
}

uint64_t TargetKey(const Pairing& pairing, Age age, InstanceId id, Likeness likeness) {
  if (id == kNoInstance) return 0;
  return pairing.paired(age, id) ? pairing.identity(age, id)
                                 : Look(pairing.side(age), id, likeness);
}

// A weld with no partner yet is still known by its other end.
uint64_t SourceKey(const Pairing& pairing, Age age, InstanceId id, Likeness likeness) {
  uint64_t key = TargetKey(pairing, age, id, likeness);
  if (pairing.paired(age, id)) return key;
  const auto references = pairing.side(age).outgoing(id);
  for (const Reference& reference : references.first(std::min<size_t>(references.size(), 4))) {
    key = Mix(key, TargetKey(pairing, age, reference.target, likeness));
  }
  return key;
}

uint64_t HashLinks(const Pairing& pairing, Age age, InstanceId id, InstanceId end,
                   Likeness likeness) {
  const Side& side = pairing.side(age);
  uint64_t signature = 1;
  for (const Reference& reference : side.outgoing(id, end)) {
    signature += Mix(Look(side, reference.source, likeness) + HashText(reference.name) + kOutgoing,
                     TargetKey(pairing, age, reference.target, likeness));
  }
  for (const Reference* reference : side.incoming(id, end)) {
    signature +=
        Mix(Look(side, reference->target, likeness) + HashText(reference->name) + kIncoming,
            SourceKey(pairing, age, reference->source, likeness));
  }
  return signature;
}

// The unpaired instances at the other ends of an instance's references, keyed by how they link.
void CollectNeighbours(const Pairing& pairing, Age age, InstanceId id, Group& group,
                       HashMap<InstanceId, uint64_t>& keys) {
  const Side& side = pairing.side(age);
  const auto add = [&](InstanceId neighbour, uint64_t direction, std::string_view name) {
    if (neighbour == kNoInstance || pairing.paired(age, neighbour)) return;
    if (!side.view().shown(neighbour)) return;
    const auto [key, is_new] = keys.try_emplace(neighbour, side.subtree(neighbour));
    if (is_new) group[age].push_back(neighbour);
    if (is_new && side.link_count(neighbour) <= kFewLinks) {
      key->second += LinkSignature(pairing, age, neighbour, Likeness::kExact);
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
    if (pairing.have_paired_parents(pair)) {
      for (size_t i = first; i < made.size(); ++i) pairing.Pair(made[i]);
      return;
    }
    pair = {pairing.side(kOld).tree().parent(pair.old_id),
            pairing.side(kNew).tree().parent(pair.new_id)};
  }
  made.resize(first);
}

}  // namespace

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

uint64_t LinkSignature(const Pairing& pairing, Age age, InstanceId id, Likeness likeness) {
  return HashLinks(pairing, age, id, EndOfSample(pairing.side(age), id), likeness);
}

uint64_t LookAlikeSignature(const Pairing& pairing, Age age, InstanceId id) {
  return HashLinks(pairing, age, id, pairing.side(age).tree().end(id), Likeness::kExact);
}

void AppendLinkFeatures(const Pairing& pairing, Age age, InstanceId id,
                        std::vector<uint64_t>& features) {
  const auto add = [&](InstanceId other, uint64_t direction, std::string_view name) {
    if (other == kNoInstance || !pairing.paired(age, other)) return;
    features.push_back(Mix(HashText(name) + direction, pairing.identity(age, other)));
  };
  for (const Reference& reference : pairing.side(age).outgoing(id)) {
    add(reference.target, kOutgoing, reference.name);
  }
  for (const Reference* reference : pairing.side(age).incoming(id)) {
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
    for (const Age age : kAges) CollectNeighbours(pairing, age, pair[age], neighbours, keys[age]);
    pairing.ForEachBucket(
        neighbours, [&](Age age, InstanceId id) { return keys[age][id]; },
        [&](const Group& bucket) {
          if (!IsOneToOne(bucket)) return;
          PairWithAncestors(pairing, {bucket[kOld][0], bucket[kNew][0]}, pending);
        });
  }
}

}  // namespace gd
