#ifndef GOLDENDIFF_DIFF_REPORT_HTML_VOXEL_FIELD_H_
#define GOLDENDIFF_DIFF_REPORT_HTML_VOXEL_FIELD_H_

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "codec/blob/smooth_grid.h"
#include "codec/blob/voxels.h"

namespace gd::inline diff {

// A cube of voxels, of `step` voxels a side.
struct VoxelCell {
  uint8_t solid = 0, water = 0;  // How full of each it is.
  uint8_t material = 0;          // Of the solid. In a field of edits, a NodeMark.
};

// Terrain, or the edits to it, as cells of any size. A chunk is read when it is first asked for.
// The chunks must outlive the field.
class VoxelField {
 public:
  explicit VoxelField(const TerrainChunks& chunks) : chunks_(chunks) {}
  // A cell is full if any voxel in it differs, so that no edit is too small to show.
  VoxelField(const TerrainChunks& old_chunks, const TerrainChunks& chunks)
      : old_chunks_(&old_chunks), chunks_(chunks) {}

  // Along x, then z, then y. Empty if the chunk holds nothing. `step` divides kChunkSide.
  const std::vector<VoxelCell>& CellsOf(const GridPoint& chunk, int step);

 private:
  const TerrainChunks* old_chunks_ = nullptr;
  const TerrainChunks& chunks_;
  std::map<std::pair<GridPoint, int>, std::vector<VoxelCell>> known_;
};

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_REPORT_HTML_VOXEL_FIELD_H_
