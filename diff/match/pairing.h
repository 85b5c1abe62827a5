#ifndef GOLDENDIFF_DIFF_MATCH_PAIRING_H_
#define GOLDENDIFF_DIFF_MATCH_PAIRING_H_

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "codec/model/value.h"
#include "diff/match/group.h"
#include "diff/match/matching.h"
#include "diff/match/side.h"

// A Matching in the making. Passes add pairs and doubts to it. Only a Trial takes a pair back.
//
//   pairing.Pair({old_door, new_door}, Rule::kOrder);
//   pairing.NoteDoubt({old_door, copy_of_door});
namespace gd::inline diff {

class Pairing {
 public:
  Pairing(const Side& old_side, const Side& new_side);

  const Side& side(OldOrNew which) const { return *sides_[which]; }
  InstanceId partner(OldOrNew which, InstanceId id) const { return partners_[which][id]; }
  bool paired(OldOrNew which, InstanceId id) const { return partner(which, id) != kNoInstance; }
  bool is_free(IdPair pair) const {
    return !paired(kOld, pair.old_id) && !paired(kNew, pair.new_id);
  }
  // Whether the instance is a root or has a paired parent.
  bool has_paired_parent(OldOrNew which, InstanceId id) const;
  bool are_siblings(IdPair pair) const;  // Whether their parents are paired with each other.
  // The same number for both instances of a pair. The instance must be paired.
  InstanceId identity(OldOrNew which, InstanceId id) const {
    return which == kOld ? id : partner(which, id);
  }
  Rule rule(InstanceId old_id) const { return rules_[old_id]; }
  uint64_t pair_count() const { return pair_count_; }

  // A KeyOf that gives one of Side's fingerprints.
  auto by(uint64_t (Side::*fingerprint)(InstanceId) const) const {
    return [=, this](OldOrNew which, InstanceId id) { return (side(which).*fingerprint)(id); };
  }
  bool agree_in(uint64_t (Side::*fingerprint)(InstanceId) const, IdPair pair) const {
    return (side(kOld).*fingerprint)(pair.old_id) == (side(kNew).*fingerprint)(pair.new_id);
  }

  // Pairs two free instances, and queues their children for TakeParents().
  void Pair(IdPair pair, Rule rule);
  // The same for a caller that pairs the children itself.
  void PairAlone(IdPair pair, Rule rule) {
    partners_[kOld][pair.old_id] = pair.new_id;
    partners_[kNew][pair.new_id] = pair.old_id;
    rules_[pair.old_id] = rule;
    ++pair_count_;
  }
  // For a Trial: makes or parts a pair, and leaves its rule as it was.
  void SetPaired(IdPair pair, bool is_paired) {
    partners_[kOld][pair.old_id] = is_paired ? pair.new_id : kNoInstance;
    partners_[kNew][pair.new_id] = is_paired ? pair.old_id : kNoInstance;
  }
  // The next pair whose children no pass has seen. The first stands for the roots' parent.
  std::optional<IdPair> TakeParents();

  // Notes that the files do not settle whether these two are one instance.
  void NoteDoubt(IdPair pair) { doubts_.push_back(pair); }
  void NoteDoubt(const Group& group);  // The same for any two members.

  Group ShownChildren(IdPair parents) const;
  Group Unpaired(const Group& group) const;

  Matching Finish() &&;

 private:
  std::vector<Doubt> JoinDoubts() const;

  std::array<const Side*, 2> sides_;
  std::array<std::vector<InstanceId>, 2> partners_;
  std::vector<Rule> rules_;  // By old id.
  uint64_t pair_count_ = 0;
  std::vector<IdPair> waiting_parents_;
  std::vector<IdPair> doubts_;
};

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_MATCH_PAIRING_H_
