#ifndef GOLDENDIFF_CODEC_BLOB_VOXELS_H_
#define GOLDENDIFF_CODEC_BLOB_VOXELS_H_

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

// The voxels of one chunk of terrain, which are saved as runs of equal voxels. Everything works on
// the runs, since a large map has over a hundred million voxels in a few megabytes.
//
//   ForEachSpan<1>({chunk.runs}, [&](uint32_t first, uint32_t count, const auto& voxels) {
//     if (voxels[0].material != Voxel::kAir) Draw(VoxelAt(chunk.position, first), count);
//   });
namespace gd::inline codec {

inline constexpr int32_t kStudsPerVoxel = 4;
inline constexpr int32_t kChunkSide = 32;
inline constexpr uint32_t kChunkVoxelCount = kChunkSide * kChunkSide * kChunkSide;

// The x, y and z of a voxel, or of a cube of voxels among cubes of that size.
using GridPoint = std::array<int32_t, 3>;

// The voxel with that number in a chunk. Numbers count along x, then z, then y.
inline GridPoint VoxelAt(const GridPoint& chunk, uint32_t number) {
  const auto n = static_cast<int32_t>(number);
  return {chunk[0] * kChunkSide + n % kChunkSide,
          chunk[1] * kChunkSide + n / (kChunkSide * kChunkSide),
          chunk[2] * kChunkSide + n / kChunkSide % kChunkSide};
}

struct Voxel {
  static constexpr uint8_t kAir = 0, kWater = 1;

  uint8_t material = kAir;  // Below 64.
  uint8_t occupancy = 0;    // 255 is full.
  uint8_t water = 0;        // On a shoreline, the water that shares the voxel with a solid.

  bool is_solid() const { return material > kWater; }
  uint8_t usual_occupancy() const { return material == kAir ? 0 : 255; }
  friend bool operator==(const Voxel&, const Voxel&) = default;
};

// "Grass", or "material 40" for one that we do not know.
std::string TerrainMaterialName(uint8_t material);

struct VoxelRun {
  static constexpr uint32_t kMaxCount = 256;

  Voxel voxel;
  uint32_t count = 0;
};

// Reads the run that `bytes` starts with, and moves past it. The count is 0 if it is cut short.
//
// A run is one to four bytes: the material and two flags, the occupancy if flag 0x40 is set, and
// the count less one if flag 0x80 is. A 0 there means one voxel, whose water follows.
inline VoxelRun ReadVoxelRun(std::string_view& bytes) {
  uint32_t word = 0;
  if (bytes.size() >= sizeof(word)) [[likely]] {
    std::memcpy(&word, bytes.data(), sizeof(word));
  } else {
    bytes.copy(reinterpret_cast<char*>(&word), sizeof(word));
  }
  // The flags are too irregular for branch prediction, so they are used as factors.
  const uint32_t has_occupancy = word >> 6 & 1, has_count = word >> 7 & 1;
  const uint32_t after_occupancy = word >> (8 + 8 * has_occupancy);
  VoxelRun run{{static_cast<uint8_t>(word & 63)}, 1 + (after_occupancy & 255) * has_count};
  run.voxel.occupancy =
      (word >> 8) * has_occupancy + run.voxel.usual_occupancy() * (1 - has_occupancy);
  size_t size = 1 + has_occupancy + has_count;
  if (run.count == has_count) [[unlikely]] {
    run.voxel.water = after_occupancy >> 8;
    ++size;
  }
  if (size > bytes.size()) return {};
  bytes.remove_prefix(size);
  return run;
}

// The runs of a chunk that holds only air.
std::string_view AirRuns();

// Walks versions of one chunk side by side, and calls visit(first, count, voxels) for each stretch
// in which none of them varies. Each must be the runs of a whole chunk.
template <size_t kCount, typename Visit>
void ForEachSpan(std::array<std::string_view, kCount> versions, Visit visit) {
  std::array<Voxel, kCount> voxels;
  std::array<uint32_t, kCount> ends{};
  for (uint32_t first = 0; first < kChunkVoxelCount;) {
    uint32_t end = kChunkVoxelCount;
    for (size_t i = 0; i < kCount; ++i) {
      if (ends[i] == first) {
        const VoxelRun run = ReadVoxelRun(versions[i]);
        voxels[i] = run.voxel;
        ends[i] += run.count;
      }
      end = std::min(end, ends[i]);
    }
    visit(first, end - first, voxels);
    first = end;
  }
}

// Encodes voxels as Studio does, so that equal chunks have equal bytes.
class VoxelRunWriter {
 public:
  void Add(Voxel voxel, uint32_t count = 1);
  std::string Finish() &&;

 private:
  void Flush();

  std::string runs_;
  VoxelRun pending_;  // Of any length.
};

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_BLOB_VOXELS_H_
