#ifndef GOLDENDIFF_CODEC_BLOB_HULLS_H_
#define GOLDENDIFF_CODEC_BLOB_HULLS_H_

#include <optional>
#include <string_view>

#include "codec/blob/mesh.h"

// Collision hulls, in the `CSGPHS` format of versions 0, 3 and 5 to 8. Call it through
// DecodeMesh(blob), which also checks the result.
namespace gd::inline codec {

std::optional<TriangleMesh> DecodeHulls(std::string_view blob);

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_BLOB_HULLS_H_
