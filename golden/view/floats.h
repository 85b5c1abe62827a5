#ifndef GOLDENDIFF_GOLDEN_VIEW_FLOATS_H_
#define GOLDENDIFF_GOLDEN_VIEW_FLOATS_H_

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "base/arena.h"
#include "codec/model/value.h"

namespace gd {

// A value that holds 32-bit floats, seen as a run of 32-bit words. Empty for any other value.
class FloatWords {
 public:
  explicit FloatWords(Value value) : value_(value), bytes_(value.cell()) {
    switch (value.type()) {
      case Type::kFloat:
        size_ = 1;
        break;
      case Type::kVector3:
        size_ = 3;
        break;
      case Type::kColor3:
      case Type::kVector2:
      case Type::kRay:
      case Type::kRect:
      case Type::kNumberRange:
        SetCell(0);
        break;
      case Type::kUDim:
      case Type::kUDim2:
        SetCell(0b1010);
        break;
      case Type::kCFrame:
      case Type::kQuaternionCFrame:
        SetCell(1 << 12 | 1 << 17);
        break;
      case Type::kPhysicalProperties:
        SetCell(0b1);
        break;
      case Type::kTweenInfo:
        SetCell(0b111100);
        break;
      case Type::kNumberSequence:
        SetKeypoints(value.as<NumberSequence>());
        break;
      case Type::kColorSequence:
        SetKeypoints(value.as<ColorSequence>());
        break;
      default:
        break;
    }
  }

  size_t size() const { return size_; }
  bool is_float(size_t i) const { return i >= 32 || (integer_words_ >> i & 1) == 0; }
  uint32_t bits(size_t i) const {
    uint32_t word;
    std::memcpy(&word, static_cast<const std::byte*>(bytes_) + 4 * i, 4);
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
    if (copy == nullptr) return value_;
    if (value_.type() == Type::kNumberSequence) return StoreKeypoints<NumberSequence>(copy, arena);
    if (value_.type() == Type::kColorSequence) return StoreKeypoints<ColorSequence>(copy, arena);
    return {value_.type(), copy};
  }

 private:
  void SetCell(uint32_t integer_words) {
    size_ = CellSize(value_.type()) / 4;
    integer_words_ = integer_words;
  }
  template <typename Sequence>
  void SetKeypoints(Sequence keypoints) {
    bytes_ = keypoints.data();
    size_ = keypoints.size_bytes() / 4;
  }
  template <typename Sequence>
  Value StoreKeypoints(const std::byte* bytes, Arena& arena) const {
    const auto* first = reinterpret_cast<typename Sequence::pointer>(bytes);
    return Store(arena, value_.type(), Sequence(first, value_.as<Sequence>().size()));
  }

  Value value_;
  const void* bytes_;
  size_t size_ = 0;
  uint32_t integer_words_ = 0;  // A bit for each word that is no float.
};

}  // namespace gd

#endif  // GOLDENDIFF_GOLDEN_VIEW_FLOATS_H_
