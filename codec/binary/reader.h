#ifndef GOLDENDIFF_CODEC_BINARY_READER_H_
#define GOLDENDIFF_CODEC_BINARY_READER_H_

#include <string_view>

#include "absl/status/statusor.h"
#include "codec/model/document.h"
#include "codec/model/read_options.h"

namespace gd::inline codec {

// Decodes every value of a binary model or place. The Document does not view `file`.
absl::StatusOr<Document> DecodeBinary(std::string_view file, const ReadOptions& options = {});

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_BINARY_READER_H_
