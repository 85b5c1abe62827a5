#ifndef GOLDENDIFF_DIFF_MATCH_KEY_FILTER_H_
#define GOLDENDIFF_DIFF_MATCH_KEY_FILTER_H_

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace gd::inline diff {

// A set that may wrongly hold a key, but never lacks one that was added. A pass over the whole file
// asks it first, and so does its slow work for few instances.
class KeyFilter {
 public:
  explicit KeyFilter(size_t key_count)
      : bit_count_(std::clamp(static_cast<int>(std::bit_width(key_count)) + 5, 6, 24)),
        words_(size_t{1} << (bit_count_ - 6)) {}

  void Add(uint64_t key) { words_[BitOf(key) / 64] |= uint64_t{1} << BitOf(key) % 64; }
  bool MayHold(uint64_t key) const { return (words_[BitOf(key) / 64] >> BitOf(key) % 64 & 1) != 0; }

 private:
  size_t BitOf(uint64_t key) const {
    return (key ^ key >> 32) * 0x9e3779b97f4a7c15 >> (64 - bit_count_);
  }

  int bit_count_;  // Of a bit's number.
  std::vector<uint64_t> words_;
};

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_MATCH_KEY_FILTER_H_
