#ifndef GOLDENDIFF_DIFF_MATCH_GROUP_H_
#define GOLDENDIFF_DIFF_MATCH_GROUP_H_

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/functional/function_ref.h"
#include "codec/model/value.h"

// Sets of old and new instances that are candidates for each other. Most passes split such a set
// by some key, and pair what is alone with its key:
//
//   for (const IdPair pair : UniquePairs(children, by_name)) pairing.Pair(pair, Rule::kPath);
namespace gd::inline diff {

enum OldOrNew : uint8_t { kOld = 0, kNew = 1 };
inline constexpr std::array<OldOrNew, 2> kBothSides = {kOld, kNew};
constexpr OldOrNew Other(OldOrNew which) { return which == kOld ? kNew : kOld; }

struct IdPair {
  InstanceId old_id, new_id;
  InstanceId operator[](OldOrNew which) const { return which == kOld ? old_id : new_id; }
  friend auto operator<=>(const IdPair&, const IdPair&) = default;
};

// The old members and the new ones, each in file order.
using Group = std::array<absl::InlinedVector<InstanceId, 8>, 2>;

inline bool IsOneToOne(const Group& group) {
  return group[kOld].size() == 1 && group[kNew].size() == 1;
}
inline bool HasBothSides(const Group& group) {
  return !group[kOld].empty() && !group[kNew].empty();
}
inline IdPair FirstPair(const Group& group) { return {group[kOld][0], group[kNew][0]}; }

inline constexpr uint64_t kNoKey = 0;  // A member with this key takes no part.
using KeyOf = absl::FunctionRef<uint64_t(OldOrNew, InstanceId)>;

// Splits the members by key, and visits each bucket that has both old and new ones.
void ForEachBucket(const Group& group, KeyOf key_of, absl::FunctionRef<void(Group&)> visit);
// The members that are alone with their key on each side.
std::vector<IdPair> UniquePairs(const Group& group, KeyOf key_of);

Group Filtered(const Group& group, absl::FunctionRef<bool(OldOrNew, InstanceId)> keep);
Group GroupOf(std::span<const IdPair> pairs);
Group Joined(const Group& a, const Group& b);
Group Without(const Group& group, const Group& others);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_MATCH_GROUP_H_
