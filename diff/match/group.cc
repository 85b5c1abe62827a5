#include "diff/match/group.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <tuple>
#include <vector>

namespace gd::inline diff {
namespace {

struct Keyed {
  uint64_t key;
  InstanceId id;
  OldOrNew side;
};
using KeyedList = absl::InlinedVector<Keyed, 64>;

constexpr auto kKeyOrder = [](const Keyed& a, const Keyed& b) {
  return std::tie(a.key, a.side, a.id) < std::tie(b.key, b.side, b.id);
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

void ForEachBucket(const Group& group, KeyOf key_of, absl::FunctionRef<void(Group&)> visit) {
  if (!HasBothSides(group)) return;
  KeyedList entries;
  entries.reserve(group[kOld].size() + group[kNew].size());
  for (const OldOrNew side : kBothSides) {
    for (const InstanceId id : group[side]) {
      if (const uint64_t key = key_of(side, id); key != kNoKey) entries.push_back({key, id, side});
    }
  }
  SortByKey(entries);
  for (const Keyed* entry = entries.begin(); entry != entries.end();) {
    Group bucket;
    for (const uint64_t key = entry->key; entry != entries.end() && entry->key == key; ++entry) {
      bucket[entry->side].push_back(entry->id);
    }
    if (HasBothSides(bucket)) visit(bucket);
  }
}

std::vector<IdPair> UniquePairs(const Group& group, KeyOf key_of) {
  std::vector<IdPair> pairs;
  ForEachBucket(group, key_of, [&](const Group& bucket) {
    if (IsOneToOne(bucket)) pairs.push_back(FirstPair(bucket));
  });
  return pairs;
}

Group Filtered(const Group& group, absl::FunctionRef<bool(OldOrNew, InstanceId)> keep) {
  Group kept;
  for (const OldOrNew side : kBothSides) {
    for (const InstanceId id : group[side]) {
      if (keep(side, id)) kept[side].push_back(id);
    }
  }
  return kept;
}

Group GroupOf(std::span<const IdPair> pairs) {
  Group group;
  for (const OldOrNew side : kBothSides) {
    for (const IdPair pair : pairs) group[side].push_back(pair[side]);
    std::ranges::sort(group[side]);
  }
  return group;
}

Group Joined(const Group& a, const Group& b) {
  Group joined;
  for (const OldOrNew side : kBothSides) {
    std::ranges::set_union(a[side], b[side], std::back_inserter(joined[side]));
  }
  return joined;
}

Group Without(const Group& group, const Group& others) {
  Group rest;
  for (const OldOrNew side : kBothSides) {
    std::ranges::set_difference(group[side], others[side], std::back_inserter(rest[side]));
  }
  return rest;
}

}  // namespace gd::inline diff
