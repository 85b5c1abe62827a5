#ifndef GOLDENDIFF_GOLDEN_SAVE_SAVE_H_
#define GOLDENDIFF_GOLDEN_SAVE_SAVE_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "codec/model/document.h"
#include "codec/write/write_options.h"

namespace gd {

// The encoding that a file name's extension asks for, in any letter case: kBinary for .rbxm and
// .rbxl, kXml for .rbxmx and .rbxlx. The error for any other name lists those four.
absl::StatusOr<Encoding> EncodingForPath(std::string_view path);

// The bytes of a file that Studio opens, the same for any platform and thread count. `encoding` is
// kBinary or kXml. Fails, naming the cause, for a Document read from a golden, and for one that
// holds something that the encoding cannot.
absl::StatusOr<std::string> EncodeDocument(const Document& document, Encoding encoding,
                                           const WriteOptions& options = {});

}  // namespace gd

#endif  // GOLDENDIFF_GOLDEN_SAVE_SAVE_H_
