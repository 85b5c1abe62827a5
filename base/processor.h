#ifndef GOLDENDIFF_BASE_PROCESSOR_H_
#define GOLDENDIFF_BASE_PROCESSOR_H_

#include <cstdint>

namespace gd::inline base {

// The vector instructions that some x86-64 processors have. Each kind includes those before it.
enum class Vectors : uint8_t { kBaseline, kAvx2, kAvx512 };

// What both the processor and the system support. It is kBaseline on any other architecture.
Vectors WidestVectors();

}  // namespace gd::inline base

#endif  // GOLDENDIFF_BASE_PROCESSOR_H_
