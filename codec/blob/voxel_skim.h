#ifndef GOLDENDIFF_CODEC_BLOB_VOXEL_SKIM_H_
#define GOLDENDIFF_CODEC_BLOB_VOXEL_SKIM_H_

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace gd::inline codec {

struct SkimmedRuns {
  size_t size = 0;
  uint32_t voxel_count = 0;
};

// Passes over whole runs at the start of a chunk, many at a time. It stops before the chunk's last
// run, and before any run that Studio would not have written so: one with a needless byte, or one
// that the next could have joined. It may stop sooner, and without AVX2 it does so at once.
SkimmedRuns SkimStudioRuns(std::string_view bytes);

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_BLOB_VOXEL_SKIM_H_
