#ifndef GOLDENDIFF_DIFF_SEQUENCE_INCREASING_H_
#define GOLDENDIFF_DIFF_SEQUENCE_INCREASING_H_

#include <cstddef>
#include <vector>

#include "diff/sequence/box.h"

namespace gd::inline diff {

// A longest common subsequence, found as a longest increasing subsequence of the pairs of equal
// tokens (Hunt and Szymanski). Time and space grow with the number of those pairs, not with the
// edits, so it is best when tokens rarely repeat. Every token is below `token_count`.
std::vector<Snake> LongestIncreasingMatches(const Box& box, size_t token_count);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_SEQUENCE_INCREASING_H_
