#include "diff/blob/regions.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_join.h"
#include "base/text.h"

namespace gd::inline diff {
namespace {

// Cells of 8 voxels a side tell strokes apart. An edit of over a thousand chunks gets one a chunk.
constexpr int kSmallCellShift = 3, kLargeCellShift = 5;
constexpr size_t kMostChunksWithSmallCells = 1024;

}  // namespace

std::string BoundsText(const VoxelRegion& region) {
  return Concat("(", absl::StrJoin(region.min, ", "), ") to (", absl::StrJoin(region.max, ", "),
                ")");
}

RegionFinder::RegionFinder(size_t chunk_count)
    : cell_shift_(chunk_count <= kMostChunksWithSmallCells ? kSmallCellShift : kLargeCellShift) {}

RegionFinder::Cell& RegionFinder::CellWith(const GridPoint& voxel) {
  if (cells_.empty() || CellOf(cells_[last_cell_].min) != CellOf(voxel)) {
    const auto [found, is_new] = cell_indexes_.try_emplace(CellOf(voxel), cells_.size());
    last_cell_ = found->second;
    if (is_new) cells_.push_back({voxel, voxel, last_cell_});
  }
  return cells_[last_cell_];
}

void RegionFinder::Add(const GridPoint& chunk, uint32_t first, uint32_t count,
                       VoxelMaterials materials) {
  ForEachPiece(chunk, first, count, [&](const GridPoint& voxel, uint32_t length) {
    Cell& cell = CellWith(voxel);
    const GridPoint last = {voxel[0] + static_cast<int32_t>(length) - 1, voxel[1], voxel[2]};
    for (size_t axis = 0; axis < 3; ++axis) {
      cell.min[axis] = std::min(cell.min[axis], voxel[axis]);
      cell.max[axis] = std::max(cell.max[axis], last[axis]);
    }
    // The list is sorted, so that a cell with very many materials stays quick.
    auto* tally = std::ranges::lower_bound(cell.counts, std::pair(materials, 0U));
    if (tally == cell.counts.end() || tally->first != materials) {
      tally = cell.counts.insert(tally, {materials, 0});
    }
    tally->second += length;
  });
}

uint32_t RegionFinder::RootOf(uint32_t cell) {
  while (cells_[cell].region != cell)
    cell = cells_[cell].region = cells_[cells_[cell].region].region;
  return cell;
}

void RegionFinder::JoinTouchingCells() {
  for (uint32_t index = 0; index < cells_.size(); ++index) {
    const auto [x, y, z] = CellOf(cells_[index].min);
    // Half of the 26 neighbours are enough, since the other half have this cell in theirs.
    for (int32_t n = 0; n < 13; ++n) {
      const auto found = cell_indexes_.find({x + n / 9 - 1, y + n / 3 % 3 - 1, z + n % 3 - 1});
      if (found == cell_indexes_.end()) continue;
      const uint32_t a = RootOf(index), b = RootOf(found->second);
      cells_[std::max(a, b)].region = std::min(a, b);
    }
  }
}

std::vector<VoxelRegion> RegionFinder::Finish() {
  JoinTouchingCells();
  std::vector<uint32_t> roots;
  std::vector<uint64_t> sizes(cells_.size());
  for (uint32_t index = 0; index < cells_.size(); ++index) {
    const uint32_t root = cells_[index].region = RootOf(index);
    if (root == index) roots.push_back(root);
    for (const auto& [materials, count] : cells_[index].counts) sizes[root] += count;
  }
  std::ranges::stable_sort(roots, std::greater(), [&](uint32_t root) { return sizes[root]; });

  std::vector<VoxelRegion> regions(
      std::min(roots.size(), kMaxRegionCount),
      {{INT32_MAX, INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN, INT32_MIN}});
  std::vector<uint32_t> region_of_root(cells_.size());
  for (size_t rank = 0; rank < roots.size(); ++rank) {
    region_of_root[roots[rank]] = std::min(rank, regions.size() - 1);
    ++regions[region_of_root[roots[rank]]].place_count;
  }
  for (Cell& cell : cells_) {
    cell.region = region_of_root[cell.region];
    VoxelRegion& region = regions[cell.region];
    for (size_t axis = 0; axis < 3; ++axis) {
      region.min[axis] = std::min(region.min[axis], cell.min[axis] * kStudsPerVoxel);
      region.max[axis] = std::max(region.max[axis], (cell.max[axis] + 1) * kStudsPerVoxel);
    }
    for (const auto& [materials, count] : cell.counts) {
      region.counts[materials] += count;
      region.voxel_count += count;
    }
  }
  return regions;
}

}  // namespace gd::inline diff
