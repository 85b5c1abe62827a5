#ifndef GOLDENDIFF_BASE_OS_PAGES_H_
#define GOLDENDIFF_BASE_OS_PAGES_H_

#include <cstddef>
#include <memory>

namespace gd::inline base {

inline constexpr size_t kHugePageSize = size_t{2} << 20;

// Set by PrepareProcess(), so never in a program that only links the library. Small blocks from
// this thread's heap then cost no more than large ones.
inline thread_local bool heap_has_huge_pages = false;

// Uninitialized memory for a buffer that will be filled. A large one gets huge pages where the
// system has them: faulting in small pages costs more than decoding what goes into them.
std::shared_ptr<std::byte[]> AllocatePages(size_t size);

}  // namespace gd::inline base

#endif  // GOLDENDIFF_BASE_OS_PAGES_H_
