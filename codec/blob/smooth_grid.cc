#include "codec/blob/smooth_grid.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/byte_reader.h"
#include "codec/binary/byte_writer.h"
#include "codec/binary/format.h"
#include "codec/blob/voxel_skim.h"

namespace gd::inline codec {
namespace {

// Version 1, with chunks of 2 to the 5th voxels a side.
constexpr std::string_view kSmoothGridHeader = "\x01\x05";
constexpr size_t kGridStepSize = sizeof(GridPoint);
// Far outside any world, and small enough that a position in studs fits 32 bits.
constexpr int64_t kFurthestChunk = 1 << 22;

const TerrainChunk* FindTerrainChunk(std::span<const TerrainChunk> chunks,
                                     const GridPoint& position) {
  const auto found = std::ranges::lower_bound(chunks, position, {}, &TerrainChunk::position);
  return found != chunks.end() && found->position == position ? &*found : nullptr;
}

bool TakeGridStep(ByteReader& reader, GridPoint& position) {
  const std::string_view step = reader.ReadBytes(kGridStepSize);
  if (!reader.ok()) return false;
  for (size_t axis = 0; axis < 3; ++axis) {
    const int64_t next = int64_t{position[axis]} +
                         static_cast<int32_t>(LoadInterleaved<uint32_t>(step.data(), 3, axis));
    if (std::abs(next) > kFurthestChunk) return false;
    position[axis] = static_cast<int32_t>(next);
  }
  return true;
}

// A chunk has no length, so its end is found by adding up its runs.
std::optional<TerrainChunk> MeasureChunk(const GridPoint& position, std::string_view bytes) {
  constexpr uint32_t kNoRun = ~0U;
  const SkimmedRuns skimmed = SkimStudioRuns(bytes);
  std::string_view rest = bytes.substr(skimmed.size);
  uint32_t total = skimmed.voxel_count;
  // Studio's runs are as long as they can be, and take no byte that they do not need.
  size_t needed_size = skimmed.size;
  uint32_t unfinished = kNoRun;
  bool splits_run = false;
  while (total < kChunkVoxelCount) {
    const auto [voxel, count] = ReadVoxelRun(rest);
    if (count == 0) return std::nullopt;
    total += count;
    needed_size += 1 + int{voxel.occupancy != voxel.usual_occupancy()} + int{count > 1} +
                   2 * int{voxel.water != 0};
    const uint32_t bits = voxel.material | voxel.occupancy << 8 | voxel.water << 16;
    splits_run |= bits == unfinished;
    unfinished = bits | kNoRun * (int{count == VoxelRun::kMaxCount} | int{voxel.water != 0});
  }
  if (total != kChunkVoxelCount) return std::nullopt;
  bytes.remove_suffix(rest.size());
  return TerrainChunk{position, bytes, !splits_run && needed_size == bytes.size()};
}

}  // namespace

std::optional<TerrainChunks> DecodeSmoothGrid(std::string_view blob,
                                              std::span<const TerrainChunk> similar) {
  ByteReader reader(blob);
  if (!blob.empty() && reader.ReadBytes(kSmoothGridHeader.size()) != kSmoothGridHeader) {
    return std::nullopt;
  }
  TerrainChunks chunks;
  for (GridPoint position{}; !reader.rest().empty();) {
    if (!TakeGridStep(reader, position)) return std::nullopt;
    const TerrainChunk* known = FindTerrainChunk(similar, position);
    std::optional<TerrainChunk> chunk = known != nullptr && reader.rest().starts_with(known->runs)
                                            ? *known
                                            : MeasureChunk(position, reader.rest());
    if (!chunk) return std::nullopt;
    chunk->runs = reader.ReadBytes(chunk->runs.size());
    chunks.push_back(*chunk);
  }
  std::ranges::sort(chunks, {}, &TerrainChunk::position);
  if (std::ranges::adjacent_find(chunks, {}, &TerrainChunk::position) != chunks.end()) {
    return std::nullopt;
  }
  return chunks;
}

std::string EncodeSmoothGrid(std::span<const TerrainChunk> chunks) {
  size_t size = kSmoothGridHeader.size();
  for (const TerrainChunk& chunk : chunks) size += kGridStepSize + chunk.runs.size();
  std::string blob(kSmoothGridHeader);
  blob.reserve(size);
  GridPoint last{};
  for (const TerrainChunk& chunk : chunks) {
    AppendGridStep(std::exchange(last, chunk.position), chunk.position, blob);
    if (chunk.has_studio_runs) {
      blob += chunk.runs;
      continue;
    }
    VoxelRunWriter writer;
    ForEachSpan<1>({chunk.runs}, [&](uint32_t, uint32_t count, const auto& voxels) {
      writer.Add(voxels[0], count);
    });
    blob += std::move(writer).Finish();
  }
  return blob;
}

std::string_view RunsAt(std::span<const TerrainChunk> chunks, const GridPoint& position) {
  const TerrainChunk* chunk = FindTerrainChunk(chunks, position);
  return chunk != nullptr ? chunk->runs : AirRuns();
}

std::optional<std::string> NormalizedSmoothGrid(std::string_view blob) {
  std::optional<TerrainChunks> chunks = DecodeSmoothGrid(blob);
  if (!chunks) return std::nullopt;
  const size_t air_count = std::erase_if(*chunks, [](const TerrainChunk& chunk) {
    if (chunk.has_studio_runs) return chunk.runs == AirRuns();
    bool is_air = true;
    ForEachSpan<1>({chunk.runs},
                   [&](uint32_t, uint32_t, const auto& voxels) { is_air &= voxels[0] == Voxel(); });
    return is_air;
  });
  const auto place_in_blob = [](const TerrainChunk& chunk) { return chunk.runs.data(); };
  if (air_count == 0 && std::ranges::all_of(*chunks, &TerrainChunk::has_studio_runs) &&
      std::ranges::is_sorted(*chunks, {}, place_in_blob)) {
    return std::nullopt;
  }
  return EncodeSmoothGrid(*chunks);
}

void AppendGridStep(const GridPoint& from, const GridPoint& to, std::string& out) {
  AppendInterleaved(
      3, [&](size_t axis) { return static_cast<uint32_t>(to[axis] - from[axis]); }, out);
}

}  // namespace gd::inline codec
