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

// The ids are distinct. Many that lie close together are sorted sooner by marking them.
void SortIds(std::span<InstanceId> ids) {
  if (std::ranges::is_sorted(ids)) return;
  const auto [first, last] = std::ranges::minmax(ids);
  const size_t word_count = (last - first) / 64 + 1;
  if (ids.size() < 64 || word_count > 4 * ids.size()) return std::sort(ids.begin(), ids.end());
  std::vector<uint64_t> marks(word_count);
  for (const InstanceId id : ids) marks[(id - first) / 64] |= uint64_t{1} << (id - first) % 64;
  size_t count = 0;
  for (size_t word = 0; word < word_count; ++word) {
    for (uint64_t bits = marks[word]; bits != 0; bits &= bits - 1) {
      ids[count++] = static_cast<InstanceId>(first + 64 * word + std::countr_zero(bits));
    }
  }
}

// Visits the members with each key that both sides have, the old ones first.
void ForEachSharedKey(const Group& group, KeyOf key_of, const auto& visit) {
  if (!HasBothSides(group)) return;
  KeyedList entries;
  entries.reserve(group[kOld].size() + group[kNew].size());
  for (const OldOrNew side : kBothSides) {
    for (const InstanceId id : group[side]) {
      if (const uint64_t key = key_of(side, id); key != kNoKey) entries.push_back({key, id, side});
    }
  }
  SortByKey(entries);
  for (const Keyed *first = entries.data(), *end = first + entries.size(); first != end;) {
    const Keyed* last = first + 1;
    while (last != end && last->key == first->key) ++last;
    if (first->side != last[-1].side) visit(std::span(first, last));
    first = last;
  }
}

}  // namespace

void ForEachBucket(const Group& group, KeyOf key_of, absl::FunctionRef<void(Group&)> visit) {
  ForEachSharedKey(group, key_of, [&](std::span<const Keyed> members) {
    Group bucket;
    for (const Keyed& member : members) bucket[member.side].push_back(member.id);
    visit(bucket);
  });
}

std::vector<IdPair> UniquePairs(const Group& group, KeyOf key_of) {
  std::vector<IdPair> pairs;
  ForEachSharedKey(group, key_of, [&](std::span<const Keyed> members) {
    if (members.size() == 2) pairs.push_back({members[0].id, members[1].id});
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
    group[side].reserve(pairs.size());
    for (const IdPair pair : pairs) group[side].push_back(pair[side]);
    SortIds({group[side].data(), group[side].size()});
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
    if (others[side].empty()) {
      rest[side] = group[side];
    } else {
      std::ranges::set_difference(group[side], others[side], std::back_inserter(rest[side]));
    }
  }
  return rest;
}

}  // namespace gd::inline diff
