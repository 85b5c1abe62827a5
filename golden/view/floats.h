#ifndef GOLDENDIFF_GOLDEN_VIEW_FLOATS_H_
#define GOLDENDIFF_GOLDEN_VIEW_FLOATS_H_

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "base/arena.h"
#include "codec/model/types.h"
#include "codec/model/value.h"

namespace gd::inline golden {

// A value that holds 32-bit floats, seen as a run of 32-bit words. Empty for any other value.
class FloatWords {
 public:
  explicit FloatWords(Value value) : value_(value), info_(InfoOf(value.type())) {
    if (info_.float_fields == 0) return;
    const std::span<const std::byte> bytes = FieldBytes(value);
    bytes_ = bytes.data();
    size_ = bytes.size() / 4;
  }

  size_t size() const { return size_; }
  bool is_float(size_t i) const {
    const size_t field_count = info_.fields.size();
    return (info_.float_fields >> (i < field_count ? i : i % field_count) & 1) != 0;
  }
  uint32_t bits(size_t i) const {
    uint32_t word;
    std::memcpy(&word, bytes_ + 4 * i, 4);
    return word;
  }
  float number(size_t i) const { return std::bit_cast<float>(bits(i)); }

  // The value with each float passed through `map`. It is the same Value if no bit changes.
  template <typename Map>
  Value Mapped(Map map, Arena& arena) const {
    std::byte* copy = nullptr;
    for (size_t i = 0; i < size_; ++i) {
      if (!is_float(i)) continue;
      const auto word = std::bit_cast<uint32_t>(map(number(i)));
      if (word == bits(i)) continue;
      if (copy == nullptr) {
        copy = arena.AllocateBytes(4 * size_);
        std::memcpy(copy, bytes_, 4 * size_);
      }
      std::memcpy(copy + 4 * i, &word, 4);
    }
    return copy == nullptr ? value_ : WithFieldBytes(value_.type(), {copy, 4 * size_}, arena);
  }

 private:
  Value value_;
  const TypeInfo& info_;
  const std::byte* bytes_ = nullptr;
  size_t size_ = 0;
};

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_VIEW_FLOATS_H_
