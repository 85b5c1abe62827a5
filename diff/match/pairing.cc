#include "diff/match/pairing.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

namespace gd {
namespace {

struct Keyed {
  uint64_t key;
  InstanceId id;
  Age age;
};
using KeyedList = absl::InlinedVector<Keyed, 64>;

constexpr auto kKeyOrder = [](const Keyed& a, const Keyed& b) {
  return std::tie(a.key, a.age, a.id) < std::tie(b.key, b.age, b.id);
};

// Keys are hashes, so dealing by their top bits leaves piles that are nearly always in order.
void SortByKey(KeyedList& entries) {
  if (entries.size() <= 16) return std::sort(entries.begin(), entries.end(), kKeyOrder);
  const int bits = std::min(static_cast<int>(std::bit_width(entries.size())), 16);
  const auto pile_of = [&](const Keyed& entry) { return entry.key >> (64 - bits); };
  std::vector<uint32_t> ends((size_t{1} << bits) + 1);
  for (const Keyed& entry : entries) ++ends[pile_of(entry) + 1];
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  Keyed* const sorted = entries.data();
  for (const Keyed& entry : std::vector(entries.begin(), entries.end())) {
    sorted[ends[pile_of(entry)]++] = entry;
  }
  for (size_t first = 0; first < entries.size();) {
    const size_t end = ends[pile_of(sorted[first])];
    const std::span pile(sorted + first, sorted + end);
    if (!std::ranges::is_sorted(pile, kKeyOrder)) std::ranges::sort(pile, kKeyOrder);
    first = end;
  }
}

}  // namespace

Pairing::Pairing(const Side& old_side, const Side& new_side)
    : sides_{&old_side, &new_side}, fresh_parents_{{kNoInstance, kNoInstance}} {
  for (const Age age : kAges) partners_[age].assign(side(age).tree().size(), kNoInstance);
}

bool Pairing::has_paired_parent(Age age, InstanceId id) const {
  const InstanceId parent = side(age).tree().parent(id);
  return parent == kNoInstance || paired(age, parent);
}

bool Pairing::have_paired_parents(IdPair pair) const {
  const InstanceId old_parent = side(kOld).tree().parent(pair.old_id);
  const InstanceId new_parent = side(kNew).tree().parent(pair.new_id);
  if (old_parent == kNoInstance || new_parent == kNoInstance) return old_parent == new_parent;
  return partner(kOld, old_parent) == new_parent;
}

void Pairing::Pair(IdPair pair) {
  Set(pair, true);
  ++pair_count_;
  if (!side(kOld).is_leaf(pair.old_id) && !side(kNew).is_leaf(pair.new_id)) {
    fresh_parents_.push_back(pair);
  }
}

void Pairing::PairInOrder(const Group& group) {
  const auto* new_id = group[kNew].begin();
  for (const InstanceId old_id : group[kOld]) {
    if (paired(kOld, old_id)) continue;
    while (new_id != group[kNew].end() && paired(kNew, *new_id)) ++new_id;
    if (new_id == group[kNew].end()) return;
    Pair({old_id, *new_id});
  }
}

void Pairing::AddRivals(std::span<const InstanceId> old_ids) {
  for (size_t i = 1; i < old_ids.size(); ++i) rivals_.emplace_back(old_ids[0], old_ids[i]);
}

std::optional<IdPair> Pairing::TakeFreshParents() {
  if (fresh_parents_.empty()) return std::nullopt;
  const IdPair parents = fresh_parents_.back();
  fresh_parents_.pop_back();
  return parents;
}

Group Pairing::UnpairedChildren(IdPair parents) const {
  Group group;
  for (const Age age : kAges) {
    for (const InstanceId id : side(age).tree().children(parents[age])) {
      if (!paired(age, id) && side(age).view().shown(id)) group[age].push_back(id);
    }
  }
  return group;
}

void Pairing::DropPaired(Group& group) const {
  for (const Age age : kAges) {
    auto& ids = group[age];
    ids.erase(std::remove_if(ids.begin(), ids.end(), [&](auto id) { return paired(age, id); }),
              ids.end());
  }
}

void Pairing::ForEachBucket(const Group& group, KeyOf key_of,
                            absl::FunctionRef<void(Group&)> visit) const {
  if (!HasBothAges(group)) return;
  KeyedList entries;
  entries.reserve(group[kOld].size() + group[kNew].size());
  for (const Age age : kAges) {
    for (const InstanceId id : group[age]) {
      if (paired(age, id)) continue;
      if (const uint64_t key = key_of(age, id); key != kNoKey) entries.push_back({key, id, age});
    }
  }
  SortByKey(entries);
  for (const Keyed* entry = entries.begin(); entry != entries.end();) {
    Group bucket;
    for (const uint64_t key = entry->key; entry != entries.end() && entry->key == key; ++entry) {
      // An earlier visit may have paired it.
      if (!paired(entry->age, entry->id)) bucket[entry->age].push_back(entry->id);
    }
    if (HasBothAges(bucket)) visit(bucket);
  }
}

size_t Pairing::PairUnique(const Group& group, KeyOf key_of) {
  size_t count = 0;
  ForEachBucket(group, key_of, [&](const Group& bucket) {
    if (!IsOneToOne(bucket)) return;
    Pair({bucket[kOld][0], bucket[kNew][0]});
    ++count;
  });
  return count;
}

uint64_t Pairing::Hint(Age age, InstanceId id) const {
  const UniqueId* unique = side(age).view().unique_id(id);
  return unique != nullptr ? Mix(unique->random, uint64_t{unique->time} << 32 | unique->index)
                           : kNoKey;
}

Matching Pairing::Finish() && {
  Matching matching{std::move(partners_[kOld]), std::move(partners_[kNew])};
  matching.reasons.resize(matching.old_to_new.size());
  for (const auto& [a, b] : rivals_) {
    matching.doubts.push_back({.old_ids = {a, b}});
    matching.reasons[a].certainty = matching.reasons[b].certainty = Certainty::kInDoubt;
  }
  return matching;
}

}  // namespace gd
