#ifndef GOLDENDIFF_CODEC_BLOB_SMOOTH_GRID_H_
#define GOLDENDIFF_CODEC_BLOB_SMOOTH_GRID_H_

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "codec/blob/voxels.h"

// `SmoothGrid`, which holds terrain as chunks of 32 voxels a side. A chunk that it lacks is air.
//
//   std::optional<TerrainChunks> chunks = DecodeSmoothGrid(blob);
//   if (chunks) EncodeSmoothGrid(*chunks)  // The same bytes, if Studio wrote them.
namespace gd::inline codec {

struct TerrainChunk {
  GridPoint position;
  std::string_view runs;        // As voxels.h reads them.
  bool has_studio_runs = true;  // False if VoxelRunWriter would give other bytes.
};
using TerrainChunks = std::vector<TerrainChunk>;  // Sorted by position, and no position twice.

// The chunks view `blob`. An empty blob has none. If `similar` is another version of the terrain,
// the chunks that the two share are recognized without reading their runs.
std::optional<TerrainChunks> DecodeSmoothGrid(std::string_view blob,
                                              std::span<const TerrainChunk> similar = {});
std::string EncodeSmoothGrid(std::span<const TerrainChunk> chunks);

// The runs of the chunk at `position`, or AirRuns() if there is none.
std::string_view RunsAt(std::span<const TerrainChunk> chunks, const GridPoint& position);

// In Studio's encoding, and without the chunks of air that Studio leaves where terrain was dug
// away. Nothing if the blob is like that already, or does not decode.
std::optional<std::string> NormalizedSmoothGrid(std::string_view blob);

// Both of a terrain's grids save a position as its difference from the one before.
void AppendGridStep(const GridPoint& from, const GridPoint& to, std::string& out);

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_BLOB_SMOOTH_GRID_H_
