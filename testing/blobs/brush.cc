#include "testing/blobs/brush.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/arena.h"
#include "codec/blob/smooth_grid.h"

namespace gd::inline harness {
namespace {

// Unpacks each chunk when a voxel in it is first asked for.
class UnpackedTerrain {
 public:
  explicit UnpackedTerrain(std::string_view grid) : chunks_(DecodeSmoothGrid(grid).value()) {}

  Voxel& operator[](const GridPoint& point) {
    const auto [x, y, z] = point;
    const GridPoint position = {x >> 5, y >> 5, z >> 5};
    std::vector<Voxel>& voxels = unpacked_[position];
    if (voxels.empty()) {
      for (std::string_view runs = RunsAt(chunks_, position); !runs.empty();) {
        const VoxelRun run = ReadVoxelRun(runs);
        voxels.insert(voxels.end(), run.count, run.voxel);
      }
    }
    return voxels[(x & 31) + 32 * (z & 31) + 1024 * (y & 31)];
  }

  std::string Pack() && {
    Arena arena;
    std::erase_if(chunks_, [&](const auto& chunk) { return unpacked_.contains(chunk.position); });
    for (const auto& [position, voxels] : unpacked_) {
      VoxelRunWriter writer;
      for (const Voxel voxel : voxels) writer.Add(voxel);
      chunks_.push_back({position, arena.Copy(std::move(writer).Finish())});
    }
    std::ranges::sort(chunks_, {}, &TerrainChunk::position);
    return EncodeSmoothGrid(chunks_);
  }

 private:
  TerrainChunks chunks_;
  std::map<GridPoint, std::vector<Voxel>> unpacked_;
};

Voxel Brushed(Voxel voxel, const BrushStroke& stroke, bool is_at_edge) {
  switch (stroke.tool) {
    case BrushStroke::kAdd:
      if (!is_at_edge) return {stroke.material, 255};
      if (voxel.is_solid()) return voxel;
      return {stroke.material, 100, voxel.material == Voxel::kWater ? voxel.occupancy : uint8_t{0}};
    case BrushStroke::kDig:
      if (!is_at_edge) return {};
      voxel.occupancy /= 2;
      break;
    case BrushStroke::kPaint:
      if (voxel.is_solid()) voxel.material = stroke.material;
      break;
  }
  return voxel;
}

}  // namespace

VoxelEdits Sculpt(std::string_view grid, const BrushStroke& stroke) {
  UnpackedTerrain terrain(grid);
  VoxelEdits edits;
  const int32_t radius = stroke.radius;
  for (int32_t x = -radius; x <= radius; ++x) {
    for (int32_t y = -radius; y <= radius; ++y) {
      for (int32_t z = -radius; z <= radius; ++z) {
        const int32_t square = x * x + y * y + z * z;
        if (square > radius * radius) continue;
        const GridPoint point = {stroke.center[0] + x, stroke.center[1] + y, stroke.center[2] + z};
        const Voxel voxel = Brushed(terrain[point], stroke, square > (radius - 1) * (radius - 1));
        if (voxel != terrain[point]) edits[point] = voxel;
      }
    }
  }
  return edits;
}

std::string WithVoxels(std::string_view grid, const VoxelEdits& edits) {
  UnpackedTerrain terrain(grid);
  for (const auto& [point, voxel] : edits) terrain[point] = voxel;
  return std::move(terrain).Pack();
}

}  // namespace gd::inline harness
