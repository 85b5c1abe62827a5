#include "codec/blob/physics_grid.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "codec/binary/byte_writer.h"

// A region is judged by its window: its own voxels and one more on every side. The grid has three
// lists. The third holds the regions whose window is all solid, and the first the others whose
// window is not all air. Studio has not been seen to use the second.
namespace gd::inline codec {
namespace {

constexpr int32_t kRegionSide = 8;
constexpr int32_t kRegionsPerChunk = kChunkSide / kRegionSide;
constexpr int32_t kWindowVoxelCount = (kRegionSide + 2) * (kRegionSide + 2) * (kRegionSide + 2);

// One bit for each voxel of a row along x, or of several rows combined.
struct RowBits {
  uint32_t any_filled = 0, all_solid = ~0U;

  void Combine(const RowBits& row) {
    any_filled |= row.any_filled;
    all_solid &= row.all_solid;
  }
};
using ChunkRows = std::array<RowBits, kChunkSide * kChunkSide>;

// On one axis, the voxels of a chunk that lie in a window. Regions count from the chunk's first.
struct WindowRange {
  explicit WindowRange(int32_t region)
      : first(std::max(region * kRegionSide - 1, 0)),
        count(std::min((region + 1) * kRegionSide + 1, kChunkSide) - first) {}

  int32_t first, count;
};

// The part of a window that lies in one chunk, if it is not all air.
struct WindowPart {
  GridPoint region;
  int32_t solid_count;  // Its size if it is all solid, and otherwise 0.
};

uint32_t RowMask(uint32_t first, uint32_t count) { return ~0U >> (kChunkSide - count) << first; }

ChunkRows RowsOf(const TerrainChunk& chunk) {
  ChunkRows rows;
  ForEachSpan<1>({chunk.runs}, [&](uint32_t first, uint32_t count, const auto& voxels) {
    while (count > 0) {
      const uint32_t x = first % kChunkSide, length = std::min(count, kChunkSide - x);
      RowBits& row = rows[first / kChunkSide];
      if (voxels[0].material != Voxel::kAir) row.any_filled |= RowMask(x, length);
      if (!voxels[0].is_solid()) row.all_solid &= ~RowMask(x, length);
      first += length;
      count -= length;
    }
  });
  return rows;
}

RowBits CombinedRows(const ChunkRows& rows, WindowRange ys, WindowRange zs) {
  RowBits bits;
  for (int32_t y = ys.first; y < ys.first + ys.count; ++y) {
    for (int32_t z = zs.first; z < zs.first + zs.count; ++z) bits.Combine(rows[y * kChunkSide + z]);
  }
  return bits;
}

void AppendWindowParts(const TerrainChunk& chunk, std::vector<WindowPart>& parts) {
  const ChunkRows rows = RowsOf(chunk);
  const auto [chunk_x, chunk_y, chunk_z] = chunk.position;
  for (int32_t y = -1; y <= kRegionsPerChunk; ++y) {
    for (int32_t z = -1; z <= kRegionsPerChunk; ++z) {
      const WindowRange ys(y), zs(z);
      const RowBits bits = CombinedRows(rows, ys, zs);
      for (int32_t x = -1; x <= kRegionsPerChunk; ++x) {
        const WindowRange xs(x);
        const uint32_t mask = RowMask(xs.first, xs.count);
        if ((bits.any_filled & mask) == 0) continue;
        parts.push_back({{chunk_x * kRegionsPerChunk + x, chunk_y * kRegionsPerChunk + y,
                          chunk_z * kRegionsPerChunk + z},
                         (bits.all_solid & mask) == mask ? xs.count * ys.count * zs.count : 0});
      }
    }
  }
}

}  // namespace

std::string MakePhysicsGrid(std::span<const TerrainChunk> chunks) {
  std::vector<WindowPart> parts;
  for (const TerrainChunk& chunk : chunks) AppendWindowParts(chunk, parts);
  std::ranges::sort(parts, {}, &WindowPart::region);

  std::array<std::vector<GridPoint>, 3> lists;
  for (size_t i = 0; i < parts.size();) {
    const GridPoint region = parts[i].region;
    int32_t solid_count = 0;
    for (; i < parts.size() && parts[i].region == region; ++i) solid_count += parts[i].solid_count;
    lists[solid_count == kWindowVoxelCount ? 2 : 0].push_back(region);
  }

  // Version 2, with regions of 2 to the 3rd voxels a side.
  std::string blob = "\x02\x03";
  for (const std::vector<GridPoint>& list : lists) {
    // An interleaved array of one number is that number in big-endian order.
    AppendInterleaved(1, [&](size_t) { return static_cast<uint32_t>(list.size()); }, blob);
    GridPoint last{};
    for (const GridPoint& region : list) AppendGridStep(std::exchange(last, region), region, blob);
  }
  return blob;
}

}  // namespace gd::inline codec
