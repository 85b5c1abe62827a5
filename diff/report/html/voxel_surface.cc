#include "diff/report/html/voxel_surface.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "base/hash_table.h"
#include "codec/blob/voxels.h"
#include "diff/report/html/part_record.h"
#include "diff/report/html/voxel_field.h"

namespace gd::inline diff {
namespace {

// The cells of a chunk, and one more on each side.
class CellBlock {
 public:
  CellBlock(VoxelField& field, const GridPoint& chunk, int step)
      : chunk_(chunk),
        step_(step),
        side_(kChunkSide / step),
        cells_(static_cast<size_t>(side_ + 2) * (side_ + 2) * (side_ + 2)) {
    for (int neighbour = 0; neighbour < 27; ++neighbour) {
      const GridPoint shift{neighbour % 3 - 1, neighbour / 3 % 3 - 1, neighbour / 9 - 1};
      Copy(field.CellsOf({chunk[0] + shift[0], chunk[1] + shift[1], chunk[2] + shift[2]}, step),
           shift);
    }
  }

  void AppendSurface(uint8_t VoxelCell::* fullness, bool has_undersides,
                     std::vector<SurfaceQuad>& quads) const {
    for (int y = 0; y < side_; ++y) {
      for (int z = 0; z < side_; ++z) {
        for (int x = 0; x < side_; ++x) {
          if (At({x, y, z}).*fullness > 0) AppendFaces({x, y, z}, fullness, has_undersides, quads);
        }
      }
    }
  }

 private:
  size_t IndexOf(const GridPoint& cell) const {
    return (static_cast<size_t>(cell[1] + 1) * (side_ + 2) + cell[2] + 1) * (side_ + 2) + cell[0] +
           1;
  }
  const VoxelCell& At(const GridPoint& cell) const { return cells_[IndexOf(cell)]; }

  void Copy(const std::vector<VoxelCell>& cells, const GridPoint& shift) {
    if (cells.empty()) return;
    const auto begin = [&](int axis) { return shift[axis] < 0 ? side_ - 1 : 0; };
    const auto end = [&](int axis) { return shift[axis] > 0 ? 1 : side_; };
    for (int y = begin(1); y < end(1); ++y) {
      for (int z = begin(2); z < end(2); ++z) {
        const GridPoint to{begin(0) + shift[0] * side_, y + shift[1] * side_, z + shift[2] * side_};
        std::copy_n(&cells[(y * side_ + z) * side_ + begin(0)], end(0) - begin(0),
                    &cells_[IndexOf(to)]);
      }
    }
  }

  void AppendFaces(const GridPoint& cell, uint8_t VoxelCell::* fullness, bool has_undersides,
                   std::vector<SurfaceQuad>& quads) const {
    for (int face = 0; face < 6; ++face) {
      const int axis = face / 2, is_upper = face % 2;
      GridPoint beyond = cell;
      beyond[axis] += 2 * is_upper - 1;
      if (At(beyond).*fullness > 0 || (beyond[1] < cell[1] && !has_undersides)) continue;
      SurfaceQuad quad{.material =
                           fullness == &VoxelCell::water ? Voxel::kWater : At(cell).material};
      for (int turn = 0; turn < 4; ++turn) {
        GridPoint corner = cell;
        corner[axis] += is_upper;
        corner[(axis + 1) % 3] += turn == 1 || turn == 2 ? 1 : 0;
        corner[(axis + 2) % 3] += turn / 2;
        quad.corners[is_upper == 1 ? turn : 3 - turn] = Place(corner, fullness);
      }
      quads.push_back(quad);
    }
  }

  // The mean of the points at which the surface crosses the lines between the eight cells around a
  // corner. As in Roblox, a full voxel reaches to the middle of the empty one beside it.
  Floats3 Place(const GridPoint& corner, uint8_t VoxelCell::* fullness) const {
    std::array<int, 8> amounts;
    for (int i = 0; i < 8; ++i) {
      amounts[i] =
          At({corner[0] - 1 + (i & 1), corner[1] - 1 + (i >> 1 & 1), corner[2] - 1 + (i >> 2)}).*
          fullness;
    }
    std::array<int, 3> sum{};  // In 255ths of a cell, from the middle of the first of the eight.
    int count = 0;
    for (int i = 0; i < 8; ++i) {
      for (int axis = 0; axis < 3 && amounts[i] > 0; ++axis) {
        if (amounts[i ^ 1 << axis] > 0) continue;
        for (int each = 0; each < 3; ++each) sum[each] += (i >> each & 1) * 255;
        sum[axis] += (i >> axis & 1) == 1 ? -amounts[i] : amounts[i];
        ++count;
      }
    }
    Floats3 studs;
    for (int axis = 0; axis < 3; ++axis) {
      const double cells =
          1.0 * chunk_[axis] * side_ + corner[axis] - 1 + sum[axis] / (255.0 * count);
      // A larger cell must not reach higher than its voxels do.
      studs[axis] =
          static_cast<float>((cells * step_ + (axis == 1 ? 0.5 : step_ / 2.0)) * kStudsPerVoxel);
    }
    return studs;
  }

  GridPoint chunk_;
  int step_, side_;
  std::vector<VoxelCell> cells_;
};

}  // namespace

std::vector<SurfaceQuad> SurfaceOfChunk(VoxelField& field, const GridPoint& chunk, int step,
                                        bool has_undersides) {
  std::vector<SurfaceQuad> quads;
  if (field.CellsOf(chunk, step).empty()) return quads;
  const CellBlock block(field, chunk, step);
  block.AppendSurface(&VoxelCell::solid, has_undersides, quads);
  block.AppendSurface(&VoxelCell::water, /*has_undersides=*/false, quads);
  return quads;
}

void AddSkirts(std::vector<SurfaceQuad>& quads, float depth) {
  HashSet<std::pair<Floats3, Floats3>> edges;
  for (const SurfaceQuad& quad : quads) {
    for (size_t i = 0; i < 4; ++i) edges.insert({quad.corners[i], quad.corners[(i + 1) % 4]});
  }
  const auto lowered = [&](const Floats3& point) {
    return Floats3{point[0], point[1] - depth, point[2]};
  };
  std::vector<SurfaceQuad> skirts;
  for (const auto& [corners, material] : quads) {
    for (size_t i = 0; i < 4 && material != Voxel::kWater; ++i) {
      const Floats3 &from = corners[i], &to = corners[(i + 1) % 4];
      if (edges.contains({to, from})) continue;
      skirts.push_back({{to, from, lowered(from), lowered(to)}, material});
    }
  }
  quads.insert(quads.end(), skirts.begin(), skirts.end());
}

}  // namespace gd::inline diff
