// Keeps operator new and delete out of the macOS library's exports. The C++ runtime inside the
// library would export its own, which could then replace those of the program that loads us, and
// zig's linker takes no list of exports. These are compiled as hidden, and take their place.

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <new>

using std::align_val_t;
using std::nothrow_t;
using std::size_t;

namespace {

void* AllocateOrNull(size_t size, align_val_t alignment = {}) noexcept {
  size = std::max<size_t>(size, 1);
  const auto bytes = static_cast<size_t>(alignment);
  if (bytes <= alignof(std::max_align_t)) return std::malloc(size);
  void* memory = nullptr;
  return posix_memalign(&memory, bytes, size) == 0 ? memory : nullptr;
}

void* Allocate(size_t size, align_val_t alignment = {}) {
  if (void* memory = AllocateOrNull(size, alignment)) return memory;
  throw std::bad_alloc();
}

}  // namespace

void* operator new(size_t size) { return Allocate(size); }
void* operator new[](size_t size) { return Allocate(size); }
void* operator new(size_t size, align_val_t to) { return Allocate(size, to); }
void* operator new[](size_t size, align_val_t to) { return Allocate(size, to); }
void* operator new(size_t size, const nothrow_t&) noexcept { return AllocateOrNull(size); }
void* operator new[](size_t size, const nothrow_t&) noexcept { return AllocateOrNull(size); }
void* operator new(size_t size, align_val_t to, const nothrow_t&) noexcept {
  return AllocateOrNull(size, to);
}

void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete[](void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, size_t) noexcept { std::free(memory); }
void operator delete[](void* memory, size_t) noexcept { std::free(memory); }
void operator delete(void* memory, align_val_t) noexcept { std::free(memory); }
void operator delete[](void* memory, align_val_t) noexcept { std::free(memory); }
void operator delete(void* memory, size_t, align_val_t) noexcept { std::free(memory); }
void operator delete[](void* memory, size_t, align_val_t) noexcept { std::free(memory); }
