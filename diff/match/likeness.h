#ifndef GOLDENDIFF_DIFF_MATCH_LIKENESS_H_
#define GOLDENDIFF_DIFF_MATCH_LIKENESS_H_

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "diff/geometry/motion.h"
#include "diff/match/group.h"
#include "diff/match/pairing.h"
#include "golden/view/comparer.h"

// Measures how alike an old and a new instance are, in the points of thresholds.h. A part that was
// renamed and painted costs two edits, and its place and other properties are the evidence that it
// is still the same part. Drift costs nothing.
namespace gd::inline diff {

struct Likeness {
  double cost = 0;      // Of the edits that would turn the one into the other.
  double evidence = 0;  // From what they have in common.
  bool is_in_place = false;
};

// The hashed features of an instance. Each list is sorted.
struct Traits {
  using Features = std::vector<uint64_t>;

  // Places are taken after `carry`, which is the motion of an old instance's surroundings.
  Traits(const Pairing& pairing, OldOrNew which, InstanceId id, const Motion& carry);

  Features properties;
  Features lines;  // Of a script's source.
  Features links;  // References that lead to paired instances.
  // Of the descendants on the first few levels.
  Features labels, contents, places;
};

// How many features two sorted lists share.
size_t CountShared(const Traits::Features& a, const Traits::Features& b);

// The source of a script, or an empty text.
std::string_view SourceOf(const Side& side, InstanceId id);

class LikenessMeter {
 public:
  // Floats no further apart than `tolerance` are equal.
  LikenessMeter(const Pairing& pairing, double tolerance);

  Likeness Measure(IdPair pair, const Traits& old_traits, const Traits& new_traits,
                   const Motion& carry);
  // How many properties differ by more than drift, apart from references, place and source.
  size_t CountEditedProperties(IdPair pair);
  // How many references lead to another instance than before.
  size_t CountRetargeted(IdPair pair) const;

 private:
  const Pairing* pairing_;
  PropertyComparer comparer_;
  std::vector<PropertyDifference> differences_;
};

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_MATCH_LIKENESS_H_
