#ifndef GOLDENDIFF_GOLDEN_TEXT_READER_H_
#define GOLDENDIFF_GOLDEN_TEXT_READER_H_

#include <string_view>

#include "absl/status/statusor.h"
#include "codec/model/document.h"
#include "codec/model/read_options.h"

namespace gd::inline golden {

// Whether the bytes are meant as a golden, in UTF-8 or UTF-16. They may still be damaged.
bool LooksLikeGolden(std::string_view bytes);

// Reads a golden into a Document with Encoding::kGolden, whose columns have the names and values
// of View::Properties(), and whose comments include the first line. It may view `bytes`.
absl::StatusOr<Document> ReadGolden(std::string_view bytes, const ReadOptions& options = {});

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_TEXT_READER_H_
