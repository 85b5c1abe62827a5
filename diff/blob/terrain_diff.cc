#include "diff/blob/terrain_diff.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace gd::inline diff {
namespace {

VoxelEdit VoxelEditOf(Voxel old_voxel, Voxel new_voxel) {
  if (old_voxel == new_voxel) return VoxelEdit::kReshaped;
  if (old_voxel.is_solid() && new_voxel.is_solid()) return VoxelEdit::kRepainted;
  return new_voxel.material > old_voxel.material ? VoxelEdit::kAdded : VoxelEdit::kDugOut;
}

}  // namespace

std::vector<VoxelTally> TallyEdits(const VoxelRegion& region) {
  std::vector<VoxelTally> tallies;
  tallies.reserve(region.counts.size());
  for (const auto& [materials, count] : region.counts) {
    tallies.push_back(
        {VoxelEditOf({materials[0]}, {materials[1]}), materials[0], materials[1], count});
  }
  std::ranges::stable_sort(tallies, [](const VoxelTally& a, const VoxelTally& b) {
    return a.edit != b.edit ? a.edit < b.edit : a.count > b.count;
  });
  return tallies;
}

uint64_t CountVoxels(std::string_view blob) {
  uint64_t voxel_count = 0;
  for (const TerrainChunk& chunk : DecodeSmoothGrid(blob).value_or(TerrainChunks())) {
    ForEachSpan<1>({chunk.runs}, [&](uint32_t, uint32_t count, const auto& voxels) {
      if (voxels[0].material != Voxel::kAir) voxel_count += count;
    });
  }
  return voxel_count;
}

std::vector<GridPoint> DifferingChunks(const TerrainChunks& a, const TerrainChunks& b) {
  std::vector<GridPoint> positions;
  for (const TerrainChunk& chunk : a) positions.push_back(chunk.position);
  for (const TerrainChunk& chunk : b) positions.push_back(chunk.position);
  std::ranges::inplace_merge(positions, positions.begin() + std::ssize(a));
  positions.erase(std::unique(positions.begin(), positions.end()), positions.end());
  std::erase_if(positions, [&](const GridPoint& at) { return RunsAt(a, at) == RunsAt(b, at); });
  return positions;
}

std::optional<TerrainChange> DiffTerrain(std::string_view old_blob, std::string_view new_blob) {
  const std::optional<TerrainChunks> old_chunks = DecodeSmoothGrid(old_blob);
  if (!old_chunks) return std::nullopt;
  const std::optional<TerrainChunks> new_chunks = DecodeSmoothGrid(new_blob, *old_chunks);
  if (!new_chunks) return std::nullopt;

  const std::vector<GridPoint> positions = DifferingChunks(*old_chunks, *new_chunks);
  RegionFinder finder(positions.size());
  for (const GridPoint& at : positions) {
    ForEachSpan<2>({RunsAt(*old_chunks, at), RunsAt(*new_chunks, at)},
                   [&](uint32_t first, uint32_t count, const auto& voxels) {
                     if (voxels[0] == voxels[1]) return;
                     finder.Add(at, first, count, {voxels[0].material, voxels[1].material});
                   });
  }
  TerrainChange change{finder.Finish()};
  change.is_cleared = !change.regions.empty() && DifferingChunks(*new_chunks, {}).empty();
  return change;
}

}  // namespace gd::inline diff
