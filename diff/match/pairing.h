#ifndef GOLDENDIFF_DIFF_MATCH_PAIRING_H_
#define GOLDENDIFF_DIFF_MATCH_PAIRING_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/functional/function_ref.h"
#include "codec/model/value.h"
#include "diff/match/matching.h"
#include "diff/match/side.h"

namespace gd {

enum Age : uint8_t { kOld = 0, kNew = 1 };
inline constexpr std::array<Age, 2> kAges = {kOld, kNew};
constexpr Age Other(Age age) { return age == kOld ? kNew : kOld; }

struct IdPair {
  InstanceId old_id, new_id;
  InstanceId operator[](Age age) const { return age == kOld ? old_id : new_id; }
};

// Candidates for each other, by Age.
using Group = std::array<absl::InlinedVector<InstanceId, 8>, 2>;

inline bool IsOneToOne(const Group& group) {
  return group[kOld].size() == 1 && group[kNew].size() == 1;
}
inline bool IsBalanced(const Group& group) { return group[kOld].size() == group[kNew].size(); }
inline bool HasBothAges(const Group& group) { return !group[kOld].empty() && !group[kNew].empty(); }

// A matching in the making, shared by the steps that add to it.
class Pairing {
 public:
  Pairing(const Side& old_side, const Side& new_side);

  const Side& side(Age age) const { return *sides_[age]; }
  InstanceId partner(Age age, InstanceId id) const { return partners_[age][id]; }
  bool paired(Age age, InstanceId id) const { return partner(age, id) != kNoInstance; }
  // Whether the instance is a root or has a paired parent.
  bool has_paired_parent(Age age, InstanceId id) const;
  bool have_paired_parents(IdPair pair) const;  // With each other.
  // The same number for both instances of a pair. The instance must be paired.
  InstanceId identity(Age age, InstanceId id) const { return age == kOld ? id : partner(age, id); }

  void Pair(IdPair pair);
  uint64_t pair_count() const { return pair_count_; }  // Of the calls to Pair().
  // Pairs or parts two instances, and leaves their children to the caller.
  void Set(IdPair pair, bool paired) {
    partners_[kOld][pair.old_id] = paired ? pair.new_id : kNoInstance;
    partners_[kNew][pair.new_id] = paired ? pair.old_id : kNoInstance;
  }
  // Pairs the unpaired members of a group in file order, as far as they go.
  void PairInOrder(const Group& group);
  // Notes that the old members could stand in for each other.
  void AddRivals(std::span<const InstanceId> old_ids);

  // The next pair whose children nothing has looked at.
  std::optional<IdPair> TakeFreshParents();

  // The shown, unpaired children of two instances.
  Group UnpairedChildren(IdPair parents) const;
  void DropPaired(Group& group) const;

  // Splits the unpaired members by key, and visits each part that has both old and new ones, in
  // file order. Members with kNoKey take no part.
  static constexpr uint64_t kNoKey = 0;
  using KeyOf = absl::FunctionRef<uint64_t(Age, InstanceId)>;
  void ForEachBucket(const Group& group, KeyOf key_of, absl::FunctionRef<void(Group&)> visit) const;
  // Pairs the members that are alone with their key on each side, and returns how many pairs.
  size_t PairUnique(const Group& group, KeyOf key_of);

  // From the UniqueId, or kNoKey.
  uint64_t Hint(Age age, InstanceId id) const;

  Matching Finish() &&;

 private:
  std::array<const Side*, 2> sides_;
  std::array<std::vector<InstanceId>, 2> partners_;
  uint64_t pair_count_ = 0;
  std::vector<IdPair> fresh_parents_;
  std::vector<std::pair<InstanceId, InstanceId>> rivals_;
};

}  // namespace gd

#endif  // GOLDENDIFF_DIFF_MATCH_PAIRING_H_
