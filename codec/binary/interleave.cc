#include "codec/binary/interleave.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <numeric>
#include <span>
#include <string_view>

#include "codec/binary/format.h"

namespace gd::inline codec {
namespace {

// The compiler turns these into SSE2 or NEON, which every processor of its kind has.
using Bytes = uint8_t __attribute__((vector_size(16)));
using Pairs = uint16_t __attribute__((vector_size(16)));
using Words = uint32_t __attribute__((vector_size(16)));

template <Lane::Coding kCoding, typename Word>
Word Decode(Word word) {
  if constexpr (kCoding == Lane::kZigzag) return word >> 1 ^ -(word & 1);
  if constexpr (kCoding == Lane::kFloat) return word >> 1 | word << 31;
  return word;
}

Bytes Load(const char* at) {
  Bytes bytes;
  std::memcpy(&bytes, at, sizeof(bytes));
  return bytes;
}

std::array<Pairs, 2> Zip(Bytes low, Bytes high) {
  return {std::bit_cast<Pairs>(__builtin_shufflevector(low, high, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20,
                                                       5, 21, 6, 22, 7, 23)),
          std::bit_cast<Pairs>(__builtin_shufflevector(low, high, 8, 24, 9, 25, 10, 26, 11, 27, 12,
                                                       28, 13, 29, 14, 30, 15, 31))};
}

std::array<Words, 2> Zip(Pairs low, Pairs high) {
  return {std::bit_cast<Words>(__builtin_shufflevector(low, high, 0, 8, 1, 9, 2, 10, 3, 11)),
          std::bit_cast<Words>(__builtin_shufflevector(low, high, 4, 12, 5, 13, 6, 14, 7, 15))};
}

template <Lane::Coding kCoding>
void DecodeWords(const char* array, size_t count, size_t rows, uint32_t* out) {
  size_t row = 0;
  for (; row + sizeof(Bytes) <= rows; row += sizeof(Bytes)) {
    const char* const at = array + row;
    const auto high = Zip(Load(at + count), Load(at));
    const auto low = Zip(Load(at + 3 * count), Load(at + 2 * count));
    const auto first = Zip(low[0], high[0]), second = Zip(low[1], high[1]);
    const std::array<Words, 4> words = {Decode<kCoding>(first[0]), Decode<kCoding>(first[1]),
                                        Decode<kCoding>(second[0]), Decode<kCoding>(second[1])};
    std::memcpy(out + row, words.data(), sizeof(words));
  }
  for (; row < rows; ++row)
    out[row] = Decode<kCoding>(LoadInterleaved<uint32_t>(array, count, row));
}

// By Lane::Coding.
constexpr std::array kDecoders = {&DecodeWords<Lane::kPlain>, &DecodeWords<Lane::kZigzag>,
                                  &DecodeWords<Lane::kFloat>};

}  // namespace

void DecodeLanes(const char* arrays, size_t count, std::span<const Lane> lanes, size_t rows,
                 void* cells, size_t stride) {
  if (stride == sizeof(uint32_t)) {
    return kDecoders[lanes[0].coding](arrays, count, rows, static_cast<uint32_t*>(cells));
  }
  // Block by block, so that cells are still in the cache when their next field is written.
  std::array<uint32_t, 256> words;
  for (size_t first = 0; first < rows; first += words.size()) {
    const size_t block_rows = std::min(words.size(), rows - first);
    const char* array = arrays + first;
    for (const Lane lane : lanes) {
      kDecoders[lane.coding](array, count, block_rows, words.data());
      char* const fields = static_cast<char*>(cells) + first * stride + lane.offset;
#pragma GCC unroll 4
      for (size_t i = 0; i < block_rows; ++i) {
        std::memcpy(fields + i * stride, &words[i], sizeof(uint32_t));
      }
      array += count * sizeof(uint32_t);
    }
  }
}

void DecodeReferents(const char* array, size_t count, std::span<uint32_t> out) {
  DecodeWords<Lane::kZigzag>(array, count, out.size(), out.data());
  std::partial_sum(out.begin(), out.end(), out.begin());
}

bool Repeats(std::string_view bytes, size_t period) {
  return bytes.size() <= period ||
         std::memcmp(bytes.data(), bytes.data() + period, bytes.size() - period) == 0;
}

bool IsUniform(std::string_view arrays, size_t count) {
  if (count <= 1) return true;
  for (size_t plane = 0; plane < arrays.size(); plane += count) {
    if (!Repeats({arrays.data() + plane, count}, 1)) return false;
  }
  return true;
}

}  // namespace gd::inline codec
