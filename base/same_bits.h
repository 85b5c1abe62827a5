#ifndef GOLDENDIFF_BASE_SAME_BITS_H_
#define GOLDENDIFF_BASE_SAME_BITS_H_

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace gd::inline base {

// Like std::memcmp() == 0, but with no call and no branch.
template <size_t kSize>
bool SameBits(const void* a, const void* b) {
  uint64_t difference = 0;
  const auto add = [&]<typename Word>(Word x, size_t offset) {
    Word y;
    std::memcpy(&x, static_cast<const char*>(a) + offset, sizeof(x));
    std::memcpy(&y, static_cast<const char*>(b) + offset, sizeof(y));
    difference |= x ^ y;
  };
#pragma GCC unroll 8
  for (size_t offset = 0; offset + 8 <= kSize; offset += 8) add(uint64_t{}, offset);
  if constexpr ((kSize & 4) != 0) add(uint32_t{}, kSize & ~size_t{7});
  if constexpr ((kSize & 2) != 0) add(uint16_t{}, kSize & ~size_t{3});
  if constexpr ((kSize & 1) != 0) add(uint8_t{}, kSize - 1);
  return difference == 0;
}

}  // namespace gd::inline base

#endif  // GOLDENDIFF_BASE_SAME_BITS_H_
