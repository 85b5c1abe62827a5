#ifndef GOLDENDIFF_CODEC_READ_OPTIONS_H_
#define GOLDENDIFF_CODEC_READ_OPTIONS_H_

#include "codec/execution.h"
#include "codec/limits.h"

namespace gd {

struct ReadOptions {
  Limits limits;
  Execution execution;
};

}  // namespace gd

#endif  // GOLDENDIFF_CODEC_READ_OPTIONS_H_
