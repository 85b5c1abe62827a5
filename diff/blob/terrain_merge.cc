#include "diff/blob/terrain_merge.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/arena.h"
#include "base/text.h"
#include "codec/blob/smooth_grid.h"
#include "diff/blob/regions.h"
#include "diff/blob/terrain_diff.h"

namespace gd::inline diff {
namespace {

// A chunk that theirs changed.
struct ChunkToMerge {
  GridPoint position;
  std::array<std::string_view, 3> runs;  // Of the base, ours and theirs.
};

bool IsSetTwoWays(const std::array<Voxel, 3>& voxels) {
  const auto& [base, ours, theirs] = voxels;
  return ours != base && theirs != base && ours != theirs;
}

// "120 Grass, 3 Rock"
std::string MaterialsText(const VoxelRegion& region, size_t version) {
  std::map<uint8_t, uint64_t> totals;
  for (const auto& [materials, count] : region.counts) totals[materials[version]] += count;
  std::vector<std::pair<uint8_t, uint64_t>> sorted(totals.begin(), totals.end());
  std::ranges::stable_sort(sorted, std::greater(), &std::pair<uint8_t, uint64_t>::second);
  std::string text;
  for (const auto& [material, count] : sorted) {
    Append(text, text.empty() ? "" : ", ", count, " ", TerrainMaterialName(material));
  }
  return text;
}

BlobConflict ConflictInRegion(const VoxelRegion& region) {
  BlobConflict conflict{Concat("voxels in ", BoundsText(region)), MaterialsText(region, 0),
                        MaterialsText(region, 1), MaterialsText(region, 2)};
  // Sculpting often changes only how full the voxels are.
  if (conflict.theirs == conflict.ours || conflict.theirs == conflict.base) {
    conflict.theirs += ", in their shape";
  }
  if (conflict.ours == conflict.base) conflict.ours += ", in our shape";
  return conflict;
}

std::string MergedRuns(const ChunkToMerge& chunk, const RegionFinder& conflicts,
                       const std::vector<bool>& theirs_wins_region) {
  VoxelRunWriter writer;
  ForEachSpan<3>(chunk.runs, [&](uint32_t first, uint32_t count, const auto& voxels) {
    const Voxel base = voxels[0], ours = voxels[1], theirs = voxels[2];
    if (!IsSetTwoWays(voxels)) return writer.Add(ours == base ? theirs : ours, count);
    conflicts.ForEachRegion(chunk.position, first, count, [&](uint32_t region, uint32_t length) {
      writer.Add(theirs_wins_region[region] ? theirs : ours, length);
    });
  });
  return std::move(writer).Finish();
}

}  // namespace

std::optional<MergedBlob> MergeTerrain(const BlobVersions& versions, TheirsWinsInBlob theirs_wins) {
  const std::optional<TerrainChunks> base = DecodeSmoothGrid(versions.base);
  if (!base) return std::nullopt;
  const std::optional<TerrainChunks> ours = DecodeSmoothGrid(versions.ours, *base);
  const std::optional<TerrainChunks> theirs = DecodeSmoothGrid(versions.theirs, *base);
  if (!ours || !theirs) return std::nullopt;

  // Where theirs changed nothing, our chunk stays as it is.
  std::vector<ChunkToMerge> chunks;
  for (const GridPoint& at : DifferingChunks(*base, *theirs)) {
    chunks.push_back({at, {RunsAt(*base, at), RunsAt(*ours, at), RunsAt(*theirs, at)}});
  }
  RegionFinder conflicts(chunks.size());
  for (const ChunkToMerge& chunk : chunks) {
    ForEachSpan<3>(chunk.runs, [&](uint32_t first, uint32_t count, const auto& voxels) {
      if (!IsSetTwoWays(voxels)) return;
      conflicts.Add(chunk.position, first, count,
                    {voxels[0].material, voxels[1].material, voxels[2].material});
    });
  }
  MergedBlob merged;
  std::vector<bool> theirs_wins_region;
  for (const VoxelRegion& region : conflicts.Finish()) {
    theirs_wins_region.push_back(
        theirs_wins(merged.conflicts.emplace_back(ConflictInRegion(region))));
  }

  Arena arena;
  TerrainChunks result = *ours;
  std::erase_if(result, [&](const TerrainChunk& chunk) {
    return std::ranges::binary_search(chunks, chunk.position, {}, &ChunkToMerge::position);
  });
  for (const ChunkToMerge& chunk : chunks) {
    const std::string runs = MergedRuns(chunk, conflicts, theirs_wins_region);
    if (runs != AirRuns()) result.push_back({chunk.position, arena.Copy(runs)});
  }
  std::ranges::sort(result, {}, &TerrainChunk::position);
  merged.bytes = EncodeSmoothGrid(result);
  return merged;
}

}  // namespace gd::inline diff
