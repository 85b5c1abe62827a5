#ifndef GOLDENDIFF_DIFF_BLOB_REGIONS_H_
#define GOLDENDIFF_DIFF_BLOB_REGIONS_H_

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "base/hash_table.h"
#include "codec/blob/voxels.h"

// Gathers voxels that lie near each other into regions, so that a brush stroke is one thing.
//
//   RegionFinder finder(/*chunk_count=*/1);
//   finder.Add(chunk, first, count, {Voxel::kAir, grass});
//   BoundsText(finder.Finish()[0])  // "(0, 8, 4) to (32, 24, 40)"
namespace gd::inline diff {

// A voxel's material in each version of a terrain: old and new, or base, ours and theirs.
using VoxelMaterials = std::array<uint8_t, 3>;

struct VoxelRegion {
  GridPoint min, max;  // The corners of its bounding box, in studs.
  uint64_t voxel_count = 0;
  std::map<VoxelMaterials, uint64_t> counts;
  uint32_t place_count = 0;  // 1, unless the region stands for many small ones.
};

std::string BoundsText(const VoxelRegion& region);

// Space is divided into cubic cells, and a region is a set of cells that touch.
class RegionFinder {
 public:
  static constexpr size_t kMaxRegionCount = 100;

  // `chunk_count` is how many chunks may get voxels. For many, cells are larger, to save memory.
  explicit RegionFinder(size_t chunk_count);

  // Adds voxels with consecutive numbers in a chunk.
  void Add(const GridPoint& chunk, uint32_t first, uint32_t count, VoxelMaterials materials);

  // Largest first. If there are too many, the last stands for all the rest.
  std::vector<VoxelRegion> Finish();

  // After Finish(), calls visit(region's index, count) for each piece of voxels that were added.
  template <typename Visit>
  void ForEachRegion(const GridPoint& chunk, uint32_t first, uint32_t count, Visit visit) const {
    ForEachPiece(chunk, first, count, [&](const GridPoint& voxel, uint32_t length) {
      visit(cells_[cell_indexes_.at(CellOf(voxel))].region, length);
    });
  }

 private:
  struct Cell {
    GridPoint min, max;  // In voxels, both included.
    uint32_t region;     // Until Finish() has numbered them, another cell of the same region.
    absl::InlinedVector<std::pair<VoxelMaterials, uint32_t>, 2> counts;
  };

  GridPoint CellOf(const GridPoint& voxel) const {
    return {voxel[0] >> cell_shift_, voxel[1] >> cell_shift_, voxel[2] >> cell_shift_};
  }

  // A piece is a row along x within one cell.
  template <typename Visit>
  void ForEachPiece(const GridPoint& chunk, uint32_t first, uint32_t count, Visit visit) const {
    const uint32_t side = 1U << cell_shift_;
    while (count > 0) {
      const uint32_t length = std::min(count, side - (first & (side - 1)));
      visit(VoxelAt(chunk, first), length);
      first += length;
      count -= length;
    }
  }

  Cell& CellWith(const GridPoint& voxel);
  uint32_t RootOf(uint32_t cell);
  void JoinTouchingCells();

  int cell_shift_;
  std::vector<Cell> cells_;
  HashMap<GridPoint, uint32_t> cell_indexes_;
  uint32_t last_cell_ = 0;
};

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_BLOB_REGIONS_H_
