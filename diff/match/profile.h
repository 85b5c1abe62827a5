#ifndef GOLDENDIFF_DIFF_MATCH_PROFILE_H_
#define GOLDENDIFF_DIFF_MATCH_PROFILE_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "codec/model/value.h"
#include "diff/match/pairing.h"

// How alike two instances are, measured on sorted multisets of hashed features.
namespace gd {

using Profile = std::span<const uint64_t>;

struct Overlap {
  size_t common = 0;
  size_t distance = 0;  // Features on one side only: a changed value counts 2, an added one 1.

  // Whether at least this share of all features is on both sides. Nothing resembles nothing.
  bool ReachesPercent(size_t percent) const {
    return common > 0 && 2 * common * 100 >= percent * (2 * common + distance);
  }
};

// In the units of Overlap::distance. Two edits cost no more than a removal and an addition.
inline constexpr size_t kOneEdit = 2;
inline constexpr size_t kTwoEdits = 4;

Overlap Compare(Profile a, Profile b);

// Of two instances' properties, references and children, but not their names or classes. The
// distance is about twice the number of edits, counting any changed child as one.
Overlap CompareShallowly(const Pairing& pairing, IdPair pair);

// Whether two instances have the same class and content, and mostly the same children.
bool KeepsMostChildren(const Pairing& pairing, IdPair pair);

// Profiles of a group's members that also cover script lines and a few levels of descendants.
class DeepProfiles {
 public:
  DeepProfiles(const Pairing& pairing, const Group& group);

  Profile operator()(Age age, size_t member) const {
    return std::span(features_[age])
        .subspan(starts_[age][member], starts_[age][member + 1] - starts_[age][member]);
  }

 private:
  std::array<std::vector<uint64_t>, 2> features_;
  std::array<std::vector<size_t>, 2> starts_;
};

// The source of a script, or an empty text.
std::string_view SourceOf(const Side& side, InstanceId id);

}  // namespace gd

#endif  // GOLDENDIFF_DIFF_MATCH_PROFILE_H_
