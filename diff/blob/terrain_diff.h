#ifndef GOLDENDIFF_DIFF_BLOB_TERRAIN_DIFF_H_
#define GOLDENDIFF_DIFF_BLOB_TERRAIN_DIFF_H_

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "codec/blob/smooth_grid.h"
#include "diff/blob/regions.h"

// What changed between two terrains, and where. Only the chunks whose bytes differ are decoded.
//
//   for (const VoxelRegion& region : DiffTerrain(old_grid, new_grid)->regions) {
//     for (const VoxelTally& tally : TallyEdits(region)) ...
namespace gd::inline diff {

enum class VoxelEdit : uint8_t {
  kAdded,      // Air became water, or either became a solid.
  kDugOut,     // The reverse.
  kRepainted,  // One solid became another.
  kReshaped,   // The material is the same, and there is more or less of it.
};

struct VoxelTally {
  VoxelEdit edit;
  uint8_t old_material, new_material;
  uint64_t count;
};
// For a region of a TerrainChange. Sorted by edit, and then with the largest count first.
std::vector<VoxelTally> TallyEdits(const VoxelRegion& region);

struct TerrainChange {
  std::vector<VoxelRegion> regions;  // None if the voxels are the same.
  bool is_cleared = false;           // There was terrain, and only air is left.
};

// Nothing if either `SmoothGrid` does not decode.
std::optional<TerrainChange> DiffTerrain(std::string_view old_blob, std::string_view new_blob);

// How many voxels of a `SmoothGrid` are not air. It is 0 if the blob does not decode.
uint64_t CountVoxels(std::string_view blob);

// The sorted positions at which the two have other bytes, a missing chunk being one of air.
std::vector<GridPoint> DifferingChunks(const TerrainChunks& a, const TerrainChunks& b);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_BLOB_TERRAIN_DIFF_H_
