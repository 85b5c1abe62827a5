#ifndef GOLDENDIFF_GOLDEN_LOAD_LOAD_H_
#define GOLDENDIFF_GOLDEN_LOAD_LOAD_H_

#include <memory>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "codec/model/document.h"
#include "codec/model/read_options.h"

namespace gd::inline golden {

// Reads a model, a place or a golden, whichever the content is. "-" is standard input, and an empty
// file is an empty model. Errors name the file.
absl::StatusOr<std::shared_ptr<const Document>> LoadDocument(const std::string& path,
                                                             const ReadOptions& options = {});

// The same for bytes, which the Document may view: it holds `owner`, and with a null one the caller
// must keep them alive. Errors start with `name`, unless it is empty.
absl::StatusOr<std::shared_ptr<const Document>> LoadDocumentFromBytes(
    std::string_view bytes, std::shared_ptr<const void> owner, std::string_view name,
    const ReadOptions& options = {});

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_LOAD_LOAD_H_
