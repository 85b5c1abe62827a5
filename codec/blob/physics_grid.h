#ifndef GOLDENDIFF_CODEC_BLOB_PHYSICS_GRID_H_
#define GOLDENDIFF_CODEC_BLOB_PHYSICS_GRID_H_

#include <span>
#include <string>

#include "codec/blob/smooth_grid.h"

// `PhysicsGrid`, which Studio derives from a terrain's voxels. It lists the regions of 8 voxels a
// side in which there is something to collide with, so it must be made again when voxels change.
//
//   const std::string physics_grid = MakePhysicsGrid(*DecodeSmoothGrid(smooth_grid));
namespace gd::inline codec {

std::string MakePhysicsGrid(std::span<const TerrainChunk> chunks);

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_BLOB_PHYSICS_GRID_H_
