#ifndef GOLDENDIFF_CODEC_BLOB_UNION_MESH_H_
#define GOLDENDIFF_CODEC_BLOB_UNION_MESH_H_

#include <optional>
#include <string>
#include <string_view>

#include "codec/blob/mesh.h"

// A union's visible surface, in the `CSGMDL` format of versions 2, 4 and 5, or as a `SolidMesh`.
// Call it through DecodeMesh(blob), which also checks the result.
namespace gd::inline codec {

std::optional<TriangleMesh> DecodeUnionMesh(std::string_view blob);

// `CSGMDL` is saved under a repeating XOR mask. This puts it on, or takes it off.
std::string ToggleUnionMeshMask(std::string_view bytes);

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_BLOB_UNION_MESH_H_
