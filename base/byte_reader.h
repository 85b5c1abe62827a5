#ifndef GOLDENDIFF_BASE_BYTE_READER_H_
#define GOLDENDIFF_BASE_BYTE_READER_H_

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <type_traits>

#include "absl/status/status.h"
#include "base/text.h"

namespace gd::inline base {

static_assert(std::endian::native == std::endian::little, "numbers are loaded as they are stored");

// Moves through bytes without ever passing their end. A read that would is a failure that sticks:
// it and all later reads give zeros or nothing, so a decoder checks once, before it trusts them.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes), size_(bytes.size()) {}

  bool ok() const { return needed_ == 0; }
  std::string_view rest() const { return rest_; }
  size_t offset() const { return size_ - rest_.size(); }

  // Whether `size` more bytes are there. Ask before allocating for a declared count.
  bool Require(uint64_t size) {
    if (size <= rest_.size()) [[likely]]
      return ok();
    if (ok()) {
      needed_ = size;
      failed_offset_ = offset();
      rest_.remove_prefix(rest_.size());
    }
    return false;
  }

  std::string_view ReadBytes(uint64_t size) {
    if (!Require(size)) return {};
    const std::string_view bytes(rest_.data(), size);
    rest_.remove_prefix(size);
    return bytes;
  }

  // A u32 size, then that many bytes.
  std::string_view ReadString() { return ReadBytes(Read<uint32_t>()); }

  // A little-endian number, or a struct of them with no padding.
  template <typename T>
  T Read() {
    static_assert(std::is_trivially_copyable_v<T>);
    T value{};
    if (Require(sizeof(T))) {
      std::memcpy(&value, rest_.data(), sizeof(T));
      rest_.remove_prefix(sizeof(T));
    }
    return value;
  }

  // Moves as far as `other` has, which reads a copy of rest(), and fails where it has failed.
  void Follow(const ByteReader& other) {
    ReadBytes(other.ok() ? other.offset() : other.failed_offset_);
    Require(other.needed_);
  }

  absl::Status status() const {
    if (ok()) return absl::OkStatus();
    return absl::DataLossError(Concat("byte ", failed_offset_, " of its content starts ", needed_,
                                      " bytes of data, but ", size_ - failed_offset_, " remain"));
  }

 private:
  std::string_view rest_;
  size_t size_;
  uint64_t needed_ = 0;  // By the read that failed.
  size_t failed_offset_ = 0;
};

}  // namespace gd::inline base

#endif  // GOLDENDIFF_BASE_BYTE_READER_H_
