#ifndef GOLDENDIFF_DIFF_SEQUENCE_LCS_STRIP_H_
#define GOLDENDIFF_DIFF_SEQUENCE_LCS_STRIP_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/processor.h"
#include "diff/sequence/lcs_column.h"
#include "diff/sequence/myers.h"

namespace gd::inline diff {

// Some rows of the LCS table, which move through it one column at a time. lcs_column.h has the
// terms. A token in many rows costs a pass over the column, and a rare one only its own words.
class LcsStrip {
 public:
  // Every token is below `token_count`.
  LcsStrip(size_t token_count, Vectors vectors)
      : rows_of_token_(token_count),
        is_present_(token_count / 64 + 1),
        advance_(ColumnAdvancer(vectors)) {}

  // Starts at the left edge, with these tokens in the rows.
  void Start(std::span<const Token> rows, bool reversed);

  // Moves to a column that holds `token`. Takes the carry in, and returns the carry out.
  uint64_t Advance(Token token, uint64_t carry) { return Advance(rows_of_token_[token], carry); }
  // The same for up to 64 columns, with a bit for each one's carry.
  uint64_t Advance(std::span<const Token> tokens, uint64_t carries);

  // The column's first block.
  const uint64_t* flat() const { return flat_[0].words.data(); }

 private:
  struct Rows {
    uint32_t word_count = 0;  // How many words of the token's mask are not zero.
    uint32_t first = 0;       // In `words_` for a rare token, and otherwise in `masks_`.
  };
  struct MaskWord {
    uint64_t bits;
    uint32_t index;  // In the column.
    uint32_t next;   // In `words_`.
  };

  uint64_t Advance(Rows rows, uint64_t carry) {
    if (rows.word_count <= most_rare_words_) return AdvanceRare(rows, carry);
    return advance_(flat_.data(), masks_.data() + rows.first, flat_.size(), carry);
  }
  uint64_t AdvanceRare(Rows rows, uint64_t carry);

  std::vector<Rows> rows_of_token_;
  std::vector<uint64_t> is_present_;  // A bit for each token, which fits the fastest cache.
  AdvanceColumn advance_;
  uint32_t most_rare_words_ = 0;
  std::vector<Token> tokens_;  // Each that the rows hold, once.
  std::vector<MaskWord> words_;
  std::vector<RowBlock> masks_, flat_;
};

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_SEQUENCE_LCS_STRIP_H_
