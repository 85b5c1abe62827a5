#ifndef GOLDENDIFF_BASE_ARENA_H_
#define GOLDENDIFF_BASE_ARENA_H_

#include <cstddef>
#include <cstring>
#include <memory>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

namespace gd::inline base {

// Memory that is freed all at once. Addresses survive moves. Use one arena for each thread.
class Arena {
 public:
  Arena() = default;
  Arena(Arena&& other) noexcept;
  Arena& operator=(Arena&& other) noexcept;
  ~Arena() = default;

  // Uninitialized, never null, and aligned for any cell.
  std::byte* AllocateBytes(size_t size) {
    size = (size + kAlignment - 1) & ~(kAlignment - 1);
    if (size >= rest_.size()) return AllocateFromNewBlock(size);
    std::byte* const bytes = rest_.data();
    rest_ = rest_.subspan(size);
    return bytes;
  }

  template <typename T>
  std::span<T> Allocate(size_t count) {
    static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= kAlignment);
    return {reinterpret_cast<T*>(AllocateBytes(count * sizeof(T))), count};
  }

  template <typename T>
  std::span<const T> CopyItems(std::span<const T> items) {
    const std::span<T> copy = Allocate<T>(items.size());
    // GCC 12 compiles std::ranges::copy to a loop over single items.
    if (!items.empty()) std::memcpy(copy.data(), items.data(), items.size_bytes());
    return copy;
  }

  std::string_view Copy(std::string_view bytes);

  // Takes over another arena's memory.
  void Absorb(Arena other);

  // Holds `owner` for as long as the arena lives, for cells that view its memory.
  void KeepAlive(std::shared_ptr<const void> owner) { owners_.push_back(std::move(owner)); }

 private:
  static constexpr size_t kAlignment = 8;
  static constexpr size_t kFirstBlockSize = size_t{16} << 10;

  std::byte* AllocateFromNewBlock(size_t size);

  std::vector<std::shared_ptr<const void>> owners_;
  std::span<std::byte> rest_;
  size_t next_block_size_ = kFirstBlockSize;
};

}  // namespace gd::inline base

#endif  // GOLDENDIFF_BASE_ARENA_H_
