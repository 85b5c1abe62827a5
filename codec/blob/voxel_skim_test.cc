#include "codec/blob/voxel_skim.h"

#include <cstddef>
#include <cstdint>
#include <random>
#include <string>
#include <string_view>

#include "base/processor.h"
#include "codec/blob/voxels.h"
#include "gtest/gtest.h"
#include "testing/support/trials.h"

namespace gd::inline codec {
namespace {

std::string RandomRunsToSkim(std::mt19937& random) {
  const uint32_t longest = 1U << random() % 11;
  VoxelRunWriter writer;
  for (int i = 0; i < 300; ++i) {
    const auto pick = [&](std::string_view bytes) {
      return static_cast<uint8_t>(bytes[random() % bytes.size()]);
    };
    const Voxel voxel{pick({"\0\1\2\77", 4}), pick({"\0\377\377\200", 4}),
                      pick({"\0\0\0\0\0\0\0\0\0\7", 10})};
    writer.Add(voxel, voxel.water != 0 ? 1 : 1 + random() % longest);
  }
  return std::move(writer).Finish();
}

TEST(VoxelSkimTest, PassesOnlyOverRunsAsStudioWritesThem) {
  size_t skimmed_size = 0;
  for (uint32_t seed = 0; seed < Trials(5000); ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    std::string bytes = RandomRunsToSkim(random);
    for (uint32_t i = 0; i < seed % 4; ++i) {
      const size_t at = random() % bytes.size();
      if (random() % 2 == 0) {
        bytes[at] = "\0\100\200\377\302"[random() % 5];
      } else {
        bytes.insert(at, bytes.substr(at, 1 + random() % 3));
      }
    }
    const SkimmedRuns skimmed = SkimStudioRuns(bytes);
    skimmed_size += skimmed.size;
    std::string_view rest = bytes;
    VoxelRunWriter writer;
    uint32_t voxel_count = 0;
    while (bytes.size() - rest.size() < skimmed.size) {
      const VoxelRun run = ReadVoxelRun(rest);
      ASSERT_GT(run.count, 0);
      writer.Add(run.voxel, run.count);
      voxel_count += run.count;
    }
    ASSERT_EQ(bytes.size() - rest.size(), skimmed.size);
    ASSERT_EQ(voxel_count, skimmed.voxel_count);
    ASSERT_LT(voxel_count, kChunkVoxelCount);
    // The next run must not change how those before it are written, unless it has a needless byte.
    const std::string_view next = rest;
    const VoxelRun run = ReadVoxelRun(rest);
    if (run.count > 0 &&
        ((next[0] & 0x40) == 0 || run.voxel.occupancy != run.voxel.usual_occupancy())) {
      writer.Add(run.voxel, run.count);
    }
    ASSERT_TRUE(std::move(writer).Finish().starts_with(bytes.substr(0, skimmed.size)));
  }
  if (WidestVectors() >= Vectors::kAvx2) {
    EXPECT_GT(skimmed_size, 50 * Trials(5000));
  }
}

}  // namespace
}  // namespace gd::inline codec
