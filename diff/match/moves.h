#ifndef GOLDENDIFF_DIFF_MATCH_MOVES_H_
#define GOLDENDIFF_DIFF_MATCH_MOVES_H_

#include "diff/match/pairing.h"
#include "diff/match/twins.h"

// The steps that pair instances across the tree. Each returns whether it paired any.
namespace gd {

// Pairs subtrees that moved as they were, or with only a new name.
bool PairMovedIntact(Pairing& pairing, const Twins& twins);

// Pairs subtrees that moved and were edited too.
bool PairMovedAndEdited(Pairing& pairing, const Twins& twins);

}  // namespace gd

#endif  // GOLDENDIFF_DIFF_MATCH_MOVES_H_
