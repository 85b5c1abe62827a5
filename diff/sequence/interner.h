#ifndef GOLDENDIFF_DIFF_SEQUENCE_INTERNER_H_
#define GOLDENDIFF_DIFF_SEQUENCE_INTERNER_H_

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "diff/sequence/myers.h"
#include "xxhash.h"

namespace gd::inline diff {

// Numbers the distinct texts that it is shown, from 0, and views them.
class Interner {
 public:
  explicit Interner(size_t likely_count)
      : slots_(std::bit_ceil(std::clamp<size_t>(2 * likely_count, 16, kMaxFirstSlotCount))) {
    texts_.reserve(slots_.size() / 2);
  }

  Token size() const { return static_cast<Token>(texts_.size()); }

  Token Intern(std::string_view text) {
    const uint32_t hash = Hash(text);
    Slot& slot = slots_[SlotOf(text, hash)];
    if (slot.token != kNone) return slot.token;
    slot = {hash, size()};
    texts_.push_back(text);
    if (2 * texts_.size() > slots_.size()) Grow();
    return size() - 1;
  }

  // Returns size() for every text that was not interned.
  Token Find(std::string_view text) const {
    return std::min(slots_[SlotOf(text, Hash(text))].token, size());
  }

 private:
  static constexpr Token kNone = ~Token{0};
  static constexpr size_t kMaxFirstSlotCount = 8192;  // Most long texts repeat their lines.
  struct Slot {
    uint32_t hash = 0;
    Token token = kNone;
  };

  // Seeded by an address, so that a file cannot be made to collide. Tokens do not depend on it.
  uint32_t Hash(std::string_view text) const {
    return static_cast<uint32_t>(
        XXH3_64bits_withSeed(text.data(), text.size(), reinterpret_cast<uintptr_t>(this)));
  }

  size_t SlotOf(std::string_view text, uint32_t hash) const {
    const size_t mask = slots_.size() - 1;
    for (size_t index = hash & mask;; index = (index + 1) & mask) {
      const Slot& slot = slots_[index];
      if (slot.token == kNone || (slot.hash == hash && texts_[slot.token] == text)) return index;
    }
  }

  void Grow() {
    std::vector<Slot> slots(4 * slots_.size());
    const size_t mask = slots.size() - 1;
    for (const Slot& slot : slots_) {
      if (slot.token == kNone) continue;
      size_t index = slot.hash & mask;
      while (slots[index].token != kNone) index = (index + 1) & mask;
      slots[index] = slot;
    }
    slots_.swap(slots);
  }

  std::vector<Slot> slots_;  // A power of two, and at most half full.
  std::vector<std::string_view> texts_;
};

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_SEQUENCE_INTERNER_H_
