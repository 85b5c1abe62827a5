#ifndef GOLDENDIFF_CODEC_BINARY_READER_H_
#define GOLDENDIFF_CODEC_BINARY_READER_H_

#include <memory>
#include <string_view>

#include "absl/status/statusor.h"
#include "codec/model/document.h"
#include "codec/model/read_options.h"

namespace gd::inline codec {

// Decodes every value of a binary model or place. The Document does not view `file`. With an
// `owner` that keeps it alive, the file joins the options' `recent_chunks`.
absl::StatusOr<Document> DecodeBinary(std::string_view file, const ReadOptions& options = {},
                                      std::shared_ptr<const void> owner = nullptr);

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_BINARY_READER_H_
