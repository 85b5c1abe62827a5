#ifndef GOLDENDIFF_DIFF_REPORT_HTML_VOXEL_SURFACE_H_
#define GOLDENDIFF_DIFF_REPORT_HTML_VOXEL_SURFACE_H_

#include <array>
#include <cstdint>
#include <vector>

#include "codec/blob/voxels.h"
#include "diff/report/html/part_record.h"
#include "diff/report/html/voxel_field.h"

namespace gd::inline diff {

struct SurfaceQuad {
  std::array<Floats3, 4> corners;  // In studs, counter-clockwise from outside.
  uint8_t material;

  friend bool operator==(const SurfaceQuad&, const SurfaceQuad&) = default;
};

// The surface of the solids and the water in one chunk, as a surface net: the open faces of the
// cells, with each corner drawn to where the cells around it run out. Chunks of one step fit
// together without gaps.
std::vector<SurfaceQuad> SurfaceOfChunk(VoxelField& field, const GridPoint& chunk, int step,
                                        bool has_undersides);

// Hangs a wall of that depth, in studs, from each open edge of the solids. It fills the cracks
// between chunks of different steps.
void AddSkirts(std::vector<SurfaceQuad>& quads, float depth);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_REPORT_HTML_VOXEL_SURFACE_H_
