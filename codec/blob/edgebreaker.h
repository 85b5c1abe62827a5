#ifndef GOLDENDIFF_CODEC_BLOB_EDGEBREAKER_H_
#define GOLDENDIFF_CODEC_BLOB_EDGEBREAKER_H_

#include <cstdint>
#include <span>

#include "codec/blob/mesh.h"

// Edgebreaker, the code in which the newest collision hulls save their triangles. A hull grows from
// its first triangle, and each symbol adds one more along the ring of edges that is still open. The
// symbols `CLE` give a tetrahedron: the triangles 012, 302, 132 and 031.
namespace gd::inline codec {

// Fills in the indices and the hull count of a mesh that has only its positions, which the hulls
// take in turn. False unless the symbols make whole hulls of exactly those positions.
bool DecodeEdgebreaker(std::span<const uint32_t> words, uint32_t bit_count, TriangleMesh& mesh);

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_BLOB_EDGEBREAKER_H_
