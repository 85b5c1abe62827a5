#ifndef GOLDENDIFF_CODEC_READ_DECODE_MODEL_H_
#define GOLDENDIFF_CODEC_READ_DECODE_MODEL_H_

#include <memory>
#include <string_view>

#include "absl/status/statusor.h"
#include "codec/model/document.h"
#include "codec/model/read_options.h"

namespace gd::inline codec {

// Decodes a model or a place. The content decides the encoding, and no bytes at all are an empty
// model. For anything else, the error says what the input seems to be: a Git LFS pointer, a file
// with conflict markers, a script, a web page...
//
// The Document may view `bytes`, and then holds `owner`. With a null `owner`, the caller keeps
// the bytes alive.
absl::StatusOr<Document> DecodeModel(std::string_view bytes, std::shared_ptr<const void> owner,
                                     const ReadOptions& options = {});

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_READ_DECODE_MODEL_H_
