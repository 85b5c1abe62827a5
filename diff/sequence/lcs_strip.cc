#include "diff/sequence/lcs_strip.h"

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

namespace gd::inline diff {
namespace {

uint64_t& WordOf(RowBlock* blocks, size_t index) {
  return blocks[index / kWordsPerBlock].words[index % kWordsPerBlock];
}

}  // namespace

void LcsStrip::Start(std::span<const Token> rows, bool reversed) {
  constexpr size_t kRowsPerBlock = 64 * kWordsPerBlock;
  // A word of a rare token costs about as much as this many in a pass over the whole column.
  constexpr size_t kCostOfRareWord = 16;
  RowBlock ones;
  ones.words.fill(~uint64_t{0});
  flat_.assign((rows.size() + kRowsPerBlock - 1) / kRowsPerBlock, ones);
  most_rare_words_ = static_cast<uint32_t>(flat_.size() * kWordsPerBlock / kCostOfRareWord);
  for (const Token token : tokens_) {
    rows_of_token_[token] = {};
    is_present_[token / 64] = 0;
  }
  tokens_.clear();
  words_.clear();
  masks_.clear();
  // From the last row, so that each token's list starts with its first word.
  for (size_t row = rows.size(); row-- > 0;) {
    const Token token = rows[reversed ? rows.size() - 1 - row : row];
    const auto index = static_cast<uint32_t>(row / 64);
    Rows& list = rows_of_token_[token];
    if (list.word_count == 0) tokens_.push_back(token);
    if (list.word_count == 0 || words_[list.first].index != index) {
      words_.push_back({0, index, std::exchange(list.first, words_.size())});
      ++list.word_count;
    }
    words_[list.first].bits |= uint64_t{1} << row % 64;
  }
  for (const Token token : tokens_) {
    is_present_[token / 64] |= uint64_t{1} << token % 64;
    Rows& list = rows_of_token_[token];
    if (list.word_count <= most_rare_words_) continue;
    uint32_t word = std::exchange(list.first, masks_.size());
    masks_.resize(masks_.size() + flat_.size());
    for (uint32_t i = 0; i < list.word_count; ++i, word = words_[word].next) {
      WordOf(&masks_[list.first], words_[word].index) = words_[word].bits;
    }
  }
}

uint64_t LcsStrip::Advance(std::span<const Token> tokens, uint64_t carries) {
  // Most rare tokens are in no row here, and without a carry their columns change nothing.
  uint64_t busy = carries;
  for (size_t i = 0; i < tokens.size(); ++i) {
    busy |= (is_present_[tokens[i] / 64] >> tokens[i] % 64 & 1) << i;
  }
  uint64_t carries_out = 0;
  for (; busy != 0; busy &= busy - 1) {
    const int i = std::countr_zero(busy);
    carries_out |= Advance(tokens[i], carries >> i & 1) << i;
  }
  return carries_out;
}

uint64_t LcsStrip::AdvanceRare(Rows rows, uint64_t carry) {
  RowBlock* const flat = flat_.data();
  size_t index = 0;
  // Where the mask is zero, a carry sets the next bit that is not set, and ends there.
  const auto carry_up_to = [&](size_t end) {
    if (carry == 0) return;
    while (index < end && WordOf(flat, index) == ~uint64_t{0}) ++index;
    if (index < end) carry = AdvanceWord(WordOf(flat, index), 0, 1);
  };
  for (; rows.word_count > 0; --rows.word_count) {
    const MaskWord& word = words_[rows.first];
    carry_up_to(word.index);
    carry = AdvanceWord(WordOf(flat, word.index), word.bits, carry);
    index = word.index + 1;
    rows.first = word.next;
  }
  carry_up_to(flat_.size() * kWordsPerBlock);
  return carry;
}

}  // namespace gd::inline diff
