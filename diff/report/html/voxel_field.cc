#include "diff/report/html/voxel_field.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "codec/blob/smooth_grid.h"
#include "codec/blob/voxels.h"
#include "diff/report/html/merged_tree.h"

namespace gd::inline diff {
namespace {

size_t CellCountOf(int step) { return kChunkVoxelCount / (step * step * step); }

// Calls visit(y, z, begin, end) for each stretch along x in a span of a chunk's voxels.
template <typename Visit>
void ForEachVoxelRow(int first, int count, Visit visit) {
  for (int row = first / kChunkSide; row * kChunkSide < first + count; ++row) {
    visit(row / kChunkSide, row % kChunkSide, std::max(first - row * kChunkSide, 0),
          std::min(first + count - row * kChunkSide, kChunkSide));
  }
}

// A cell takes the average of the upright line of voxels through its middle, which keeps heights
// exact, and the material of the highest, which is the one that shows.
std::vector<VoxelCell> TerrainCells(std::string_view runs, int step) {
  const int side = kChunkSide / step, middle = step / 2;
  std::vector<VoxelCell> cells;
  const auto fill = [&](uint8_t& fullness, int amount) {
    fullness = std::min(255, fullness + (amount + step - 1) / step);
  };
  ForEachSpan<1>({runs}, [&](int first, int count, const std::array<Voxel, 1>& voxels) {
    const Voxel voxel = voxels[0];
    if (voxel.material == Voxel::kAir) return;
    cells.resize(CellCountOf(step));
    const int amount = std::max<int>(voxel.occupancy, 1);
    ForEachVoxelRow(first, count, [&](int y, int z, int begin, int end) {
      if ((z & (step - 1)) != middle) return;
      VoxelCell* const row = &cells[static_cast<size_t>(y / step * side + z / step) * side];
      for (int x = (begin - middle + step - 1) / step; x * step + middle < end; ++x) {
        fill(row[x].water, voxel.is_solid() ? voxel.water : amount);
        if (!voxel.is_solid()) continue;
        fill(row[x].solid, amount);
        row[x].material = voxel.material;
      }
    });
  });
  return cells;
}

NodeMark MarkOfVoxelEdit(Voxel before, Voxel after) {
  if (before.is_solid() && after.is_solid() && before.material != after.material)
    return NodeMark::kEdited;
  const auto amount = [](Voxel voxel) {
    return std::array<int, 3>{voxel.is_solid() ? 2 : voxel.material, voxel.occupancy, voxel.water};
  };
  return amount(after) > amount(before) ? NodeMark::kAdded : NodeMark::kRemoved;
}

std::vector<VoxelCell> EditCells(std::string_view old_runs, std::string_view new_runs, int step) {
  const int side = kChunkSide / step;
  std::vector<VoxelCell> cells;
  if (old_runs == new_runs) return cells;
  ForEachSpan<2>(
      {old_runs, new_runs}, [&](int first, int count, const std::array<Voxel, 2>& voxels) {
        if (voxels[0] == voxels[1]) return;
        cells.resize(CellCountOf(step));
        const VoxelCell edit{
            .solid = 255, .material = static_cast<uint8_t>(MarkOfVoxelEdit(voxels[0], voxels[1]))};
        ForEachVoxelRow(first, count, [&](int y, int z, int begin, int end) {
          VoxelCell* const row = &cells[static_cast<size_t>(y / step * side + z / step) * side];
          std::fill(row + begin / step, row + (end - 1) / step + 1, edit);
        });
      });
  return cells;
}

}  // namespace

const std::vector<VoxelCell>& VoxelField::CellsOf(const GridPoint& chunk, int step) {
  const auto [entry, is_new] = known_.try_emplace({chunk, step});
  if (is_new) {
    const std::string_view runs = RunsAt(chunks_, chunk);
    entry->second = old_chunks_ == nullptr ? TerrainCells(runs, step)
                                           : EditCells(RunsAt(*old_chunks_, chunk), runs, step);
  }
  return entry->second;
}

}  // namespace gd::inline diff
