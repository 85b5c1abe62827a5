#ifndef GOLDENDIFF_DIFF_BLOB_SOURCE_PARTS_H_
#define GOLDENDIFF_DIFF_BLOB_SOURCE_PARTS_H_

#include <memory>
#include <string_view>

#include "codec/model/document.h"

// The parts from which a union was made, which its `ChildData` holds as a whole binary model.
//
//   if (const auto parts = DecodeSourceParts(blob)) View::Create(parts, options) ...
namespace gd::inline diff {

// A union among the parts gets its own parts as children, in place of its blob, so that one diff
// reaches them all. An empty blob gives an empty model. Null if the blob is no binary model, is
// damaged, or expands too far.
std::shared_ptr<const Document> DecodeSourceParts(std::string_view blob);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_BLOB_SOURCE_PARTS_H_
