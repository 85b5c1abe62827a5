#ifndef GOLDENDIFF_DIFF_SEQUENCE_LCS_COLUMN_H_
#define GOLDENDIFF_DIFF_SEQUENCE_LCS_COLUMN_H_

#include <array>
#include <cstddef>
#include <cstdint>

#include "base/processor.h"

// One step of the bit-parallel LCS (Crochemore et al., Hyyrö). A column of the table is a long
// number, `flat`, with a 1 for each row at which the table does not grow. With `mask` for the rows
// that hold the next column's token, that column is (flat + (flat & mask)) | (flat & ~mask).
//
// A carry into the top row means that the table grows from this column to the next above that row.
// A carry out means the same below the last row.
namespace gd::inline diff {

inline constexpr size_t kWordsPerBlock = 8;
struct alignas(64) RowBlock {
  std::array<uint64_t, kWordsPerBlock> words;
};

// Each of these returns the carry out, 0 or 1.
inline uint64_t AdvanceWord(uint64_t& flat, uint64_t mask, uint64_t carry) {
  const uint64_t matched = flat & mask, sum = flat + matched + carry;
  carry = (matched | (flat & ~sum)) >> 63;
  flat = sum | (flat ^ matched);
  return carry;
}

using AdvanceColumn = uint64_t (*)(RowBlock* flat, const RowBlock* mask, size_t block_count,
                                   uint64_t carry);
AdvanceColumn ColumnAdvancer(Vectors vectors);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_SEQUENCE_LCS_COLUMN_H_
