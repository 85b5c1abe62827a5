#include "base/arena.h"

#include <algorithm>
#include <cstring>
#include <iterator>
#include <memory>
#include <span>
#include <string_view>
#include <utility>

#include "base/os/pages.h"

namespace gd::inline base {
namespace {

constexpr size_t kLargestSmallBlockSize = size_t{256} << 10;
constexpr size_t kLargestBlockSize = size_t{16} << 20;

}  // namespace

Arena::Arena(Arena&& other) noexcept { *this = std::move(other); }

Arena& Arena::operator=(Arena&& other) noexcept {
  owners_ = std::exchange(other.owners_, {});
  rest_ = std::exchange(other.rest_, {});
  next_block_size_ = std::exchange(other.next_block_size_, kFirstBlockSize);
  return *this;
}

std::byte* Arena::AllocateFromNewBlock(size_t size) {
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
  // Every request gets a block of its own, so that ASan sees an access past its end.
  next_block_size_ = 0;
#endif
  // An arena that has outgrown small blocks is likely to fill a huge page.
  if (!heap_has_huge_pages && std::max(next_block_size_, size * 2) > kLargestSmallBlockSize) {
    next_block_size_ = std::max(next_block_size_, 2 * kHugePageSize);
  }
  // A large request gets a block of its own, so that the rest of the current one is not wasted.
  const bool own_block = size >= next_block_size_ / 2;
  const size_t block_size = own_block ? size : next_block_size_;
  std::shared_ptr<std::byte[]> block = AllocatePages(block_size);
  std::byte* const bytes = block.get();
  owners_.push_back(std::move(block));
  if (own_block) return bytes;
  rest_ = std::span(bytes, block_size).subspan(size);
  // On huge pages, even the part of a block that is never written takes memory.
  const size_t growth = heap_has_huge_pages ? block_size / 8 / kAlignment * kAlignment : block_size;
  next_block_size_ = std::min(block_size + growth, kLargestBlockSize);
  return bytes;
}

std::string_view Arena::Copy(std::string_view bytes) {
  return {CopyItems(std::span(bytes)).data(), bytes.size()};
}

void Arena::Absorb(Arena other) { std::ranges::move(other.owners_, std::back_inserter(owners_)); }

}  // namespace gd::inline base
