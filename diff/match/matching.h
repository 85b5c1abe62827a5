#ifndef GOLDENDIFF_DIFF_MATCH_MATCHING_H_
#define GOLDENDIFF_DIFF_MATCH_MATCHING_H_

#include <cstdint>
#include <vector>

#include "codec/model/value.h"

// The answer to "which old instance became which new one?", with the evidence for each pair.
//
// Say that a builder duplicates `Door` and paints the original red. With ids, the red door is
// paired by Rule::kId and is certain. Without them it is paired by Rule::kOrder, since Studio puts
// a copy after its original, and a Doubt notes that the untouched door could be the original too.
namespace gd::inline diff {

// The evidence that made a pair, from the strongest to the weakest.
enum class Rule : uint8_t {
  kNone,        // The instance has no partner.
  kId,          // A UniqueId or Rojo_Id that one instance has on each side.
  kPath,        // No sibling on either side has the same name and class.
  kContent,     // The two are equal, with all that is below them.
  kReferences,  // They refer to, or are referred to by, instances that are paired.
  kPlace,       // They stand in one place in the world.
  kMotion,      // One drag, turn or scaling takes this instance and its siblings to their places.
  kChildren,    // Their children are paired with each other.
  kSimilarity,  // They have more in common than either has with any other.
  kOrder,       // They have the same position in the file among instances that look alike.
};

enum class Certainty : uint8_t {
  kInDoubt,  // The files fit another history about as well. A merge must not build on the pair.
  kLikely,   // No other partner comes close.
  kCertain,  // By an id, or by a path that is unique all the way down.
};

struct Reason {
  Rule rule = Rule::kNone;
  Certainty certainty = Certainty::kLikely;
};

// Instances that could trade partners. An old one here may have become any of the new ones, or
// have been removed; a new one may be an addition. So one pair alone in a Doubt may be an instance
// that was replaced, not edited. What lies below a member shares its doubt, unless it is certain.
struct Doubt {
  std::vector<InstanceId> old_ids, new_ids;  // Paired or not. `old_ids` is never empty.
};

struct Matching {
  // kNoInstance means removed, added or hidden.
  std::vector<InstanceId> old_to_new, new_to_old;
  // By old id. It is kInDoubt for the members of `doubts` and what shares their doubt, even for one
  // that has no partner.
  std::vector<Reason> reasons;
  std::vector<Doubt> doubts;
};

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_MATCH_MATCHING_H_
