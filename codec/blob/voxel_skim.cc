#include "codec/blob/voxel_skim.h"

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "base/processor.h"
#include "codec/blob/voxels.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace gd::inline codec {

#ifdef __x86_64__
namespace {

// Two lanes of 16 bytes. A comparison gives -1 for true.
using SkimBytes = int8_t __attribute__((vector_size(32)));
constexpr size_t kSkimLaneSize = 16, kLongestRunSize = 4;

[[gnu::target("avx2")]] SkimBytes LoadSkimBytes(const char* at) {
  SkimBytes bytes;
  std::memcpy(&bytes, at, sizeof(bytes));
  return bytes;
}

// For each byte, what `table` holds at that place in the lane, or 0 for a place past the lane.
[[gnu::target("avx2")]] SkimBytes LookUpInLane(SkimBytes table, SkimBytes places) {
  const __m256i index = _mm256_add_epi8(__m256i(places), _mm256_set1_epi8(0x70));
  return SkimBytes(_mm256_shuffle_epi8(__m256i(table), index));
}

// Where a run starts depends on all those before it. So every byte is read as if a run started
// there, as ReadVoxelRun() would. Following `next` then doubles the runs that each byte stands for,
// until they reach the end of its lane. Only one step for each lane is left to take in order.
[[gnu::target("avx2")]] SkimmedRuns SkimByAvx2(std::string_view bytes) {
  constexpr SkimBytes kPlaces = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15,
                                 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  SkimmedRuns skimmed;
  for (size_t block = 0; block + sizeof(SkimBytes) + kLongestRunSize <= bytes.size();
       block += sizeof(SkimBytes)) {
    const char* const at = bytes.data() + block;
    const SkimBytes flags = LoadSkimBytes(at), second = LoadSkimBytes(at + 1),
                    third = LoadSkimBytes(at + 2), fourth = LoadSkimBytes(at + 3),
                    fifth = LoadSkimBytes(at + 4);
    const SkimBytes has_occupancy = (flags & 0x40) != 0, has_count = flags < 0;
    const SkimBytes extra_count = has_count & (has_occupancy ? third : second);
    const SkimBytes has_water = has_count & (extra_count == 0);
    const SkimBytes water = has_occupancy ? fourth : third;
    // For a run without water.
    const SkimBytes next_flags = has_count ? water : has_occupancy ? third : second;
    const SkimBytes next_occupancy = has_count ? fifth : fourth;
    const SkimBytes could_join = (((flags ^ next_flags) & 0x7F) == 0) & (extra_count != -1) &
                                 (~has_occupancy | (next_occupancy == second));
    const SkimBytes is_odd = (has_occupancy & (second == ((flags & 0x3F) != 0))) |
                             (has_water & (water == 0)) | (~has_water & could_join);

    SkimBytes next = kPlaces + 1 - has_occupancy - has_count - has_water;
    // A lane's voxels are counted in two bytes: ones, and sixteens. The top bit of the second
    // marks an odd run.
    SkimBytes ones = (extra_count & 15) + 1;
    SkimBytes sixteens = (SkimBytes(_mm256_srli_epi16(__m256i(extra_count), 4)) & 15) | is_odd;
#pragma GCC unroll 4
    for (size_t run_count = 1; run_count < kSkimLaneSize; run_count *= 2) {
      ones = SkimBytes(_mm256_add_epi8(__m256i(ones), __m256i(LookUpInLane(ones, next))));
      sixteens =
          SkimBytes(_mm256_adds_epu8(__m256i(sixteens), __m256i(LookUpInLane(sixteens, next))));
      next = SkimBytes(_mm256_max_epu8(__m256i(next), __m256i(LookUpInLane(next, next))));
    }
    for (const size_t lane : {size_t{0}, kSkimLaneSize}) {
      const size_t place = skimmed.size - block;
      const uint32_t voxel_count = skimmed.voxel_count + static_cast<uint8_t>(ones[place]) +
                                   16 * static_cast<uint8_t>(sixteens[place]);
      if (sixteens[place] < 0 || voxel_count >= kChunkVoxelCount) return skimmed;
      skimmed = {block + lane + static_cast<size_t>(next[place]), voxel_count};
    }
  }
  return skimmed;
}

}  // namespace
#endif

SkimmedRuns SkimStudioRuns([[maybe_unused]] std::string_view bytes) {
#ifdef __x86_64__
  if (WidestVectors() >= Vectors::kAvx2) return SkimByAvx2(bytes);
#endif
  return {};
}

}  // namespace gd::inline codec
