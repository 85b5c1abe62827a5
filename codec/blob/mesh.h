#ifndef GOLDENDIFF_CODEC_BLOB_MESH_H_
#define GOLDENDIFF_CODEC_BLOB_MESH_H_

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "codec/model/value.h"

// The shapes that a union or a MeshPart holds, as triangles. They are in the part's frame at its
// `InitialSize`, so scale them by `Size` over that to draw them.
//
//   if (const auto mesh = DecodeMesh(blob)) Draw(mesh->positions, mesh->indices);
namespace gd::inline codec {

struct TriangleMesh {
  enum Kind : uint8_t {
    kSurface,  // What a union looks like.
    kHulls,    // Convex pieces that approximate a shape for collisions.
    kBox,      // The part collides as its box. There are no triangles.
  };

  Kind kind = kSurface;
  uint32_t hull_count = 0;
  std::vector<Vector3> positions;   // All finite.
  std::vector<Color3uint8> colors;  // One for each position of a kSurface.
  std::vector<uint32_t> indices;    // Three for each triangle, counter-clockwise from outside.
};

// Reads collision hulls or a union's mesh, whichever the blob holds.
std::optional<TriangleMesh> DecodeMesh(std::string_view blob);

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_BLOB_MESH_H_
