#ifndef GOLDENDIFF_DIFF_MATCH_SIBLINGS_H_
#define GOLDENDIFF_DIFF_MATCH_SIBLINGS_H_

#include <vector>

#include "diff/match/pairing.h"
#include "diff/match/placement.h"
#include "diff/match/twins.h"

// The steps that pair the children of two paired instances, from certain to likely. Each takes
// the children that are still unpaired.
namespace gd {

// Pairs all descendants in file order, if both subtrees are the same in that order and refer only
// to themselves. Most of a real file is like that. Returns whether it did.
bool PairUnchangedInOrder(Pairing& pairing, IdPair parents);

// Pairs by class the services and stock children that one side, or both, never touched.
void PairUntouched(Pairing& pairing, IdPair parents);

// Pairs equal subtrees, and drops them from `children`. Where several are equal and have
// references, the choice matters: those go to `look_alikes` instead.
void PairEqualSubtrees(Pairing& pairing, Group& children, std::vector<Group>& look_alikes);

// Pairs what only one child on each side can be: by UniqueId, by name and class, or by content.
void PairObvious(Pairing& pairing, Group& children);

// Pairs children with their twins, wherever those are.
void PairTwins(Pairing& pairing, const Twins& twins, const Group& children);

// Pairs the most similar among those with the same name and class.
void PairNamesakes(Pairing& pairing, const Twins& twins, MotionMatcher& motions, Group& children);

// Pairs those whose name or class changed along with something else.
void PairRelabelled(Pairing& pairing, const Twins& twins, const Group& children);

// Pairs the children that alone have their name and class, however much else changed, and the
// last two of several namesakes if they have something in common.
void PairLastOfTheirLabel(Pairing& pairing, const Twins& twins, IdPair parents);

}  // namespace gd

#endif  // GOLDENDIFF_DIFF_MATCH_SIBLINGS_H_
