#include "codec/blob/voxels.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string>
#include <string_view>
#include <utility>

#include "base/text.h"

namespace gd::inline codec {

std::string TerrainMaterialName(uint8_t material) {
  static constexpr std::string_view kNames[] = {
      "Air",  "Water",      "Grass",  "Slate",       "Concrete", "Brick",
      "Sand", "WoodPlanks", "Rock",   "Glacier",     "Snow",     "Sandstone",
      "Mud",  "Basalt",     "Ground", "CrackedLava", "Asphalt",  "Cobblestone",
      "Ice",  "LeafyGrass", "Salt",   "Limestone",   "Pavement"};
  return material < std::size(kNames) ? std::string(kNames[material])
                                      : Concat("material ", int{material});
}

std::string_view AirRuns() {
  static constexpr auto kRuns = [] {
    std::array<char, 2 * kChunkVoxelCount / VoxelRun::kMaxCount> runs{};
    for (size_t i = 0; i < runs.size(); ++i) runs[i] = i % 2 == 0 ? '\x80' : '\xFF';
    return runs;
  }();
  return {kRuns.data(), kRuns.size()};
}

void VoxelRunWriter::Add(Voxel voxel, uint32_t count) {
  if (voxel != pending_.voxel) Flush();
  pending_ = {voxel, pending_.count + count};
}

void VoxelRunWriter::Flush() {
  const Voxel voxel = pending_.voxel;
  const bool has_occupancy = voxel.occupancy != voxel.usual_occupancy();
  while (pending_.count > 0) {
    const uint32_t count = voxel.water != 0 ? 1 : std::min(pending_.count, VoxelRun::kMaxCount);
    const bool has_count = count > 1 || voxel.water != 0;
    runs_ +=
        static_cast<char>(voxel.material | (has_occupancy ? 0x40 : 0) | (has_count ? 0x80 : 0));
    if (has_occupancy) runs_ += static_cast<char>(voxel.occupancy);
    if (has_count) runs_ += static_cast<char>(count - 1);
    if (voxel.water != 0) runs_ += static_cast<char>(voxel.water);
    pending_.count -= count;
  }
}

std::string VoxelRunWriter::Finish() && {
  Flush();
  return std::move(runs_);
}

}  // namespace gd::inline codec
