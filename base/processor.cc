#include "base/processor.h"

#ifdef __x86_64__
#include <cpuid.h>
#endif

namespace gd::inline base {
namespace {

// __builtin_cpu_supports() would need a runtime library that not every Windows toolchain links.
Vectors AskProcessor() {
#ifdef __x86_64__
  unsigned a = 0, b = 0, c = 0, d = 0;
  if (__get_cpuid(1, &a, &b, &c, &d) == 0 || (c & bit_OSXSAVE) == 0 ||
      __get_cpuid_count(7, 0, &a, &b, &c, &d) == 0) {
    return Vectors::kBaseline;
  }
  // The registers that the system saves when it switches threads.
  constexpr unsigned kAvxRegisters = 0x06, kAvx512Registers = 0xE6;
  unsigned saved = 0;
  __asm__("xgetbv" : "=a"(saved), "=d"(d) : "c"(0));
  if ((saved & kAvxRegisters) != kAvxRegisters || (b & bit_AVX2) == 0) return Vectors::kBaseline;
  const bool has_avx512 = (saved & kAvx512Registers) == kAvx512Registers && (b & bit_AVX512F) != 0;
  return has_avx512 ? Vectors::kAvx512 : Vectors::kAvx2;
#else
  return Vectors::kBaseline;
#endif
}

}  // namespace

Vectors WidestVectors() {
  static const Vectors widest = AskProcessor();
  return widest;
}

}  // namespace gd::inline base
