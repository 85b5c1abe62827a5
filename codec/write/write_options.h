#ifndef GOLDENDIFF_CODEC_WRITE_WRITE_OPTIONS_H_
#define GOLDENDIFF_CODEC_WRITE_WRITE_OPTIONS_H_

#include <cstdint>

#include "codec/execution.h"

namespace gd {

enum class ChunkCompression : uint8_t { kLz4, kZstd, kNone };

struct WriteOptions {
  ChunkCompression compression = ChunkCompression::kLz4;  // For the binary encoding.
  Execution execution;
};

}  // namespace gd

#endif  // GOLDENDIFF_CODEC_WRITE_WRITE_OPTIONS_H_
