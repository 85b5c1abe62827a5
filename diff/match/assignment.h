#ifndef GOLDENDIFF_DIFF_MATCH_ASSIGNMENT_H_
#define GOLDENDIFF_DIFF_MATCH_ASSIGNMENT_H_

#include "absl/functional/function_ref.h"
#include "diff/match/pairing.h"
#include "diff/match/profile.h"

namespace gd {

// Whether two instances are alike enough to be one instance, edited.
using Judge = absl::FunctionRef<bool(IdPair pair, const Overlap& deep_overlap)>;

// Pairs the most similar members first. A small group compares all with all. A large one compares
// only those that share a rare feature, or that stand near each other, which keeps it near-linear.
void PairMostSimilar(Pairing& pairing, Group group, Judge judge);

}  // namespace gd

#endif  // GOLDENDIFF_DIFF_MATCH_ASSIGNMENT_H_
