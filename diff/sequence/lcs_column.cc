#include "diff/sequence/lcs_column.h"

#include <array>
#include <cstddef>
#include <cstdint>

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace gd::inline diff {
namespace {

uint64_t AdvanceByWords(RowBlock* flat, const RowBlock* mask, size_t block_count, uint64_t carry) {
  for (size_t block = 0; block < block_count; ++block) {
#pragma GCC unroll 8
    for (size_t i = 0; i < kWordsPerBlock; ++i) {
      uint64_t& word = flat[block].words[i];
      const uint64_t matched = word & mask[block].words[i], partial = word + matched;
      word = (partial + carry) | (word ^ matched);
      // Unlike AdvanceWord(), this leaves only two operations to wait for the last word's carry.
      carry = uint64_t{partial < matched} | (uint64_t{partial == ~uint64_t{0}} & carry);
    }
  }
  return carry;
}

#ifdef __x86_64__

// Vector lanes are added apart. Given a bit for each lane that overflowed, and for each that is all
// ones and would pass a carry on, one more addition tells which lanes get a carry.
template <int kLaneCount>
unsigned LanesWithCarry(unsigned overflowed, unsigned full, uint64_t& carry) {
  const unsigned sum = 2 * overflowed + full + static_cast<unsigned>(carry);
  carry = sum >> kLaneCount;
  return (sum ^ full) & ((1U << kLaneCount) - 1);
}

// Each number of four bits, with a lane for each bit.
alignas(32) constexpr auto kLanesOfBits = [] {
  std::array<std::array<uint64_t, 4>, 16> lanes{};
  for (size_t i = 0; i < 64; ++i) lanes[i / 4][i % 4] = i / 4 >> i % 4 & 1;
  return lanes;
}();

[[gnu::target("avx2")]] uint64_t AdvanceByAvx2(RowBlock* flat, const RowBlock* mask,
                                               size_t block_count, uint64_t carry) {
  const __m256i ones = _mm256_set1_epi64x(-1);
#pragma GCC unroll 2
  for (size_t i = 0; i < 2 * block_count; ++i) {
    auto* const at = reinterpret_cast<__m256i*>(flat) + i;
    const __m256i before = _mm256_load_si256(at);
    const __m256i matched = before & _mm256_load_si256(reinterpret_cast<const __m256i*>(mask) + i);
    const __m256i sum = _mm256_add_epi64(before, matched);
    const unsigned lanes = LanesWithCarry<4>(
        _mm256_movemask_pd(_mm256_castsi256_pd(matched | (before & ~sum))),
        _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(sum, ones))), carry);
    const __m256i carries =
        _mm256_load_si256(reinterpret_cast<const __m256i*>(kLanesOfBits[lanes].data()));
    _mm256_store_si256(at, _mm256_add_epi64(sum, carries) | (before ^ matched));
  }
  return carry;
}

[[gnu::target("avx512f")]] uint64_t AdvanceByAvx512(RowBlock* flat, const RowBlock* mask,
                                                    size_t block_count, uint64_t carry) {
  const __m512i ones = _mm512_set1_epi64(-1);
  for (size_t i = 0; i < block_count; ++i) {
    const __m512i before = _mm512_load_si512(flat + i);
    const __m512i matched = before & _mm512_load_si512(mask + i);
    const __m512i sum = _mm512_add_epi64(before, matched);
    const auto lanes = static_cast<__mmask8>(LanesWithCarry<8>(
        _mm512_cmplt_epu64_mask(sum, matched), _mm512_cmpeq_epu64_mask(sum, ones), carry));
    _mm512_store_si512(flat + i, _mm512_mask_sub_epi64(sum, lanes, sum, ones) | (before ^ matched));
  }
  return carry;
}

#endif

}  // namespace

AdvanceColumn ColumnAdvancer([[maybe_unused]] Vectors vectors) {
#ifdef __x86_64__
  if (vectors == Vectors::kAvx512) return AdvanceByAvx512;
  if (vectors == Vectors::kAvx2) return AdvanceByAvx2;
#endif
  return AdvanceByWords;
}

}  // namespace gd::inline diff
