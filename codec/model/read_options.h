#ifndef GOLDENDIFF_CODEC_MODEL_READ_OPTIONS_H_
#define GOLDENDIFF_CODEC_MODEL_READ_OPTIONS_H_

#include "base/execution.h"
#include "base/limits.h"

namespace gd::inline codec {

struct ReadOptions {
  Limits limits;
  Execution execution;
};

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_MODEL_READ_OPTIONS_H_
