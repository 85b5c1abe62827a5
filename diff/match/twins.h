#ifndef GOLDENDIFF_DIFF_MATCH_TWINS_H_
#define GOLDENDIFF_DIFF_MATCH_TWINS_H_

#include <array>
#include <cstdint>
#include <vector>

#include "codec/model/value.h"
#include "diff/match/pairing.h"

namespace gd {

// What the whole of both files says of the instances that were unpaired when this was made.
class Twins {
 public:
  explicit Twins(const Pairing& pairing);

  // The one instance on the other side with the same subtree, if each side has only one.
  InstanceId by_subtree(Age age, InstanceId id) const { return by_subtree_[age][id]; }
  // The same for UniqueIds.
  InstanceId by_hint(Age age, InstanceId id) const {
    return by_hint_[age].empty() ? kNoInstance : by_hint_[age][id];
  }
  // Whether the other side has this subtree anywhere, as the original of a copy has.
  bool occurs_on_other_side(Age age, InstanceId id) const { return occurs_[age][id]; }

 private:
  std::array<std::vector<InstanceId>, 2> by_subtree_, by_hint_;
  std::array<std::vector<bool>, 2> occurs_;
};

}  // namespace gd

#endif  // GOLDENDIFF_DIFF_MATCH_TWINS_H_
