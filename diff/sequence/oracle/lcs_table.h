#ifndef GOLDENDIFF_DIFF_SEQUENCE_ORACLE_LCS_TABLE_H_
#define GOLDENDIFF_DIFF_SEQUENCE_ORACLE_LCS_TABLE_H_

#include <cstdint>
#include <span>

namespace gd::inline diff {

// The fewest removals and additions, by the textbook table. Tests and benchmarks judge by it.
uint64_t DistanceByLcsTable(std::span<const uint32_t> a, std::span<const uint32_t> b);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_SEQUENCE_ORACLE_LCS_TABLE_H_
