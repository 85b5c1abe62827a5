#ifndef GOLDENDIFF_GOLDEN_TEXT_MODEL_JSON_H_
#define GOLDENDIFF_GOLDEN_TEXT_MODEL_JSON_H_

#include <string_view>

#include "absl/status/status.h"
#include "codec/model/document.h"
#include "golden/text/writer.h"

namespace gd::inline golden {

// The JSON's `Format` for a file: its extension if that names a Roblox format, and otherwise the
// one that fits the content.
std::string_view ModelJsonFormat(const Document& document, std::string_view file_name);

// Writes the `model` structure of RobloxAPI/testfiles: saved names and values, with no schema and
// nothing hidden. A golden does not hold those, and fails with InvalidArgument.
absl::Status WriteModelJson(const Document& document, std::string_view format, TextSink sink);

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_TEXT_MODEL_JSON_H_
