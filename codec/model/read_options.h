#ifndef GOLDENDIFF_CODEC_MODEL_READ_OPTIONS_H_
#define GOLDENDIFF_CODEC_MODEL_READ_OPTIONS_H_

#include "base/execution.h"
#include "base/limits.h"

namespace gd::inline codec {

class RecentChunks;  // In codec/binary.

struct ReadOptions {
  Limits limits;
  Execution execution;
  // If set, a binary file shares the chunks that it has in common with those read just before it.
  RecentChunks* recent_chunks = nullptr;
};

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_MODEL_READ_OPTIONS_H_
