#ifndef GOLDENDIFF_TESTING_BLOBS_BRUSH_H_
#define GOLDENDIFF_TESTING_BLOBS_BRUSH_H_

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "codec/blob/voxels.h"

// Sculpts terrain one voxel at a time, as a slow and obvious model of what a builder does.
//
//   const VoxelEdits hill = Sculpt(base, {BrushStroke::kAdd, {0, 0, 0}, 5, kGrass});
//   const std::string ours = WithVoxels(base, hill);
namespace gd::inline harness {

inline constexpr uint8_t kGrass = 2, kSand = 6, kRock = 8, kMud = 12;

struct BrushStroke {
  enum Tool : uint8_t { kAdd, kDig, kPaint };

  Tool tool;
  GridPoint center;  // Of a ball, in voxels. Its outermost voxels are only partly filled or dug.
  int32_t radius;
  uint8_t material = kRock;
};

using VoxelEdits = std::map<GridPoint, Voxel>;

// The voxels of a `SmoothGrid` that the stroke changes, with their new values.
VoxelEdits Sculpt(std::string_view grid, const BrushStroke& stroke);

// As Studio does, this keeps a chunk that has become all air.
std::string WithVoxels(std::string_view grid, const VoxelEdits& edits);

inline std::string Sculpted(std::string_view grid, const BrushStroke& stroke) {
  return WithVoxels(grid, Sculpt(grid, stroke));
}

}  // namespace gd::inline harness

#endif  // GOLDENDIFF_TESTING_BLOBS_BRUSH_H_
