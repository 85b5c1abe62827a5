#ifndef GOLDENDIFF_CODEC_XML_READER_H_
#define GOLDENDIFF_CODEC_XML_READER_H_

#include <string_view>

#include "absl/status/statusor.h"
#include "codec/model/document.h"
#include "codec/model/read_options.h"

namespace gd::inline codec {

// Decodes every value of an XML model or place, given as UTF-8 with no byte order mark. The
// Document views `text`.
absl::StatusOr<Document> DecodeXml(std::string_view text, const ReadOptions& options = {});

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_XML_READER_H_
