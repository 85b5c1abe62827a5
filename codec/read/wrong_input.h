#ifndef GOLDENDIFF_CODEC_READ_WRONG_INPUT_H_
#define GOLDENDIFF_CODEC_READ_WRONG_INPUT_H_

#include <string_view>

#include "absl/status/status.h"

namespace gd::inline codec {

// A better error for `bytes`, which failed to decode with `error`: what they seem to be instead,
// and what to do. Returns `error` if there is nothing to add.
absl::Status ExplainFailure(std::string_view bytes, absl::Status error);

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_READ_WRONG_INPUT_H_
