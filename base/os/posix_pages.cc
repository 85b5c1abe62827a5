#include <cstddef>
#include <memory>
#include <new>

#include "absl/base/config.h"
#include "base/os/pages.h"

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace gd::inline base {

std::shared_ptr<std::byte[]> AllocatePages(size_t size) {
#if defined(__linux__) && !defined(ABSL_HAVE_ADDRESS_SANITIZER)
  if (size >= (heap_has_huge_pages ? 8 : 1) * kHugePageSize) {
    size_t mapped_size = size + kHugePageSize;  // With room to align the start.
    void* const mapping =
        mmap(nullptr, mapped_size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED) throw std::bad_alloc();
    const auto unmap = [mapping, mapped_size](std::byte*) { munmap(mapping, mapped_size); };
    void* start = mapping;
    std::align(kHugePageSize, size, start, mapped_size);
    madvise(start, size, MADV_HUGEPAGE);  // Only a hint.
    return {static_cast<std::byte*>(start), unmap};
  }
#endif
  return std::make_unique_for_overwrite<std::byte[]>(size);
}

}  // namespace gd::inline base
