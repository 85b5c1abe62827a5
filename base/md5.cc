#include "base/md5.h"

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#include "base/format.h"

namespace gd::inline base {
namespace {

constexpr size_t kMd5BlockSize = 64;

// The first 32 bits of |sin(1)| to |sin(64)|, as RFC 1321 defines them.
constexpr std::array<uint32_t, 64> kMd5Sines = {
    0xd76aa478, 0xe8c7b756, 0x242070db, 0xc1bdceee, 0xf57c0faf, 0x4787c62a, 0xa8304613, 0xfd469501,
    0x698098d8, 0x8b44f7af, 0xffff5bb1, 0x895cd7be, 0x6b901122, 0xfd987193, 0xa679438e, 0x49b40821,
    0xf61e2562, 0xc040b340, 0x265e5a51, 0xe9b6c7aa, 0xd62f105d, 0x02441453, 0xd8a1e681, 0xe7d3fbc8,
    0x21e1cde6, 0xc33707d6, 0xf4d50d87, 0x455a14ed, 0xa9e3e905, 0xfcefa3f8, 0x676f02d9, 0x8d2a4c8a,
    0xfffa3942, 0x8771f681, 0x6d9d6122, 0xfde5380c, 0xa4beea44, 0x4bdecfa9, 0xf6bb4b60, 0xbebfbc70,
    0x289b7ec6, 0xeaa127fa, 0xd4ef3085, 0x04881d05, 0xd9d4d039, 0xe6db99e5, 0x1fa27cf8, 0xc4ac5665,
    0xf4292244, 0x432aff97, 0xab9423a7, 0xfc93a039, 0x655b59c3, 0x8f0ccc92, 0xffeff47d, 0x85845dd1,
    0x6fa87e4f, 0xfe2ce6e0, 0xa3014314, 0x4e0811a1, 0xf7537e82, 0xbd3af235, 0x2ad7d2bb, 0xeb86d391};
constexpr int kMd5Rotations[4][4] = {
    {7, 12, 17, 22}, {5, 9, 14, 20}, {4, 11, 16, 23}, {6, 10, 15, 21}};

// Mixes the whole blocks of `bytes` into the state.
void AddMd5Blocks(std::string_view bytes, std::array<uint32_t, 4>& state) {
  for (; bytes.size() >= kMd5BlockSize; bytes.remove_prefix(kMd5BlockSize)) {
    std::array<uint32_t, 16> words;
    std::memcpy(words.data(), bytes.data(), kMd5BlockSize);
    auto [a, b, c, d] = state;
    for (size_t step = 0; step < kMd5Sines.size(); ++step) {
      const size_t round = step / 16;
      const std::array mixes = {(b & c) | (~b & d), (b & d) | (c & ~d), b ^ c ^ d, c ^ (b | ~d)};
      const std::array places = {step, 5 * step + 1, 3 * step + 5, 7 * step};
      const uint32_t sum = a + mixes[round] + words[places[round] % 16] + kMd5Sines[step];
      a = d;
      d = c;
      c = b;
      b += std::rotl(sum, kMd5Rotations[round][step % 4]);
    }
    state = {state[0] + a, state[1] + b, state[2] + c, state[3] + d};
  }
}

}  // namespace

std::string Md5Hex(std::string_view bytes) {
  std::array<uint32_t, 4> state = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476};
  AddMd5Blocks(bytes, state);
  // The rest is padded with a one bit and zeros, and ends in the input's length in bits.
  std::string rest(bytes.substr(bytes.size() - bytes.size() % kMd5BlockSize));
  rest.push_back('\x80');
  const uint64_t bit_count = uint64_t{bytes.size()} * 8;
  rest.resize(rest.size() + sizeof bit_count > kMd5BlockSize ? 2 * kMd5BlockSize : kMd5BlockSize);
  std::memcpy(&rest[rest.size() - sizeof bit_count], &bit_count, sizeof bit_count);
  AddMd5Blocks(rest, state);
  std::string digits;
  for (const uint8_t byte : std::bit_cast<std::array<uint8_t, 16>>(state)) {
    AppendFormatted(&digits, "%02x", byte);
  }
  return digits;
}

}  // namespace gd::inline base
