#ifndef GOLDENDIFF_CODEC_MODEL_WRITE_OPTIONS_H_
#define GOLDENDIFF_CODEC_MODEL_WRITE_OPTIONS_H_

#include <cstdint>

#include "base/execution.h"
#include "base/limits.h"

namespace gd::inline codec {

enum class ChunkCompression : uint8_t { kLz4, kZstd, kNone };

struct WriteOptions {
  ChunkCompression compression = ChunkCompression::kLz4;  // For the binary encoding.
  Execution execution;
  uint64_t max_bytes = Limits().max_bytes;  // Bounds the gaps that a binary file fills.
};

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_MODEL_WRITE_OPTIONS_H_
