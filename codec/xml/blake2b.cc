#include "codec/xml/blake2b.h"

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace gd::inline codec {
namespace {

using State = std::array<uint64_t, 8>;

constexpr size_t kBlockSize = 128, kDigestSize = 16;
constexpr State kInitial = {0x6a09e667f3bcc908, 0xbb67ae8584caa73b, 0x3c6ef372fe94f82b,
                            0xa54ff53a5f1d36f1, 0x510e527fade682d1, 0x9b05688c2b3e6c1f,
                            0x1f83d9abfb41bd6b, 0x5be0cd19137e2179};
// For each round, the order of the block's words, as hexadecimal digits from the left.
constexpr uint64_t kSchedules[] = {0x0123456789abcdef, 0xea489fd61c02b753, 0xb8c052fdae367194,
                                   0x7931dcbe265a40f8, 0x905724afe1bc683d, 0x2c6a0b834d75fe19,
                                   0xc51fed4a0763928b, 0xdb7ec13950f4862a, 0x6fe9b308c2d714a5,
                                   0xa2847615fb9e3cd0, 0x0123456789abcdef, 0xea489fd61c02b753};

void Compress(std::string_view block, uint64_t size_so_far, bool is_last, State& state) {
  std::array<uint64_t, 16> words{}, v{};
  block.copy(reinterpret_cast<char*>(words.data()), kBlockSize);
  for (size_t i = 0; i < 8; ++i) v[i] = state[i], v[i + 8] = kInitial[i];
  v[12] ^= size_so_far;
  if (is_last) v[14] = ~v[14];
  for (uint64_t schedule : kSchedules) {
#pragma GCC unroll 8
    for (size_t step = 0; step < 8; ++step) {
      // Four columns, then four diagonals.
      const size_t slant = step / 4;
      uint64_t &a = v[step % 4], &b = v[4 + (step + slant) % 4], &c = v[8 + (step + 2 * slant) % 4],
               &d = v[12 + (step + 3 * slant) % 4];
      const auto mix = [&](int d_turn, int b_turn) {
        schedule = std::rotl(schedule, 4);
        a += b + words[schedule % 16];
        d = std::rotr(d ^ a, d_turn);
        c += d;
        b = std::rotr(b ^ c, b_turn);
      };
      mix(32, 24);
      mix(16, 63);
    }
  }
  for (size_t i = 0; i < 8; ++i) state[i] ^= v[i] ^ v[i + 8];
}

}  // namespace

std::string Blake2b128(std::string_view bytes) {
  State state = kInitial;
  state[0] ^= 0x01010000 | kDigestSize;
  size_t offset = 0;
  for (; bytes.size() - offset > kBlockSize; offset += kBlockSize) {
    Compress(bytes.substr(offset, kBlockSize), offset + kBlockSize, false, state);
  }
  Compress(bytes.substr(offset), bytes.size(), true, state);
  return {reinterpret_cast<const char*>(state.data()), kDigestSize};
}

}  // namespace gd::inline codec
