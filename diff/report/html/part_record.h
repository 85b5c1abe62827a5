#ifndef GOLDENDIFF_DIFF_REPORT_HTML_PART_RECORD_H_
#define GOLDENDIFF_DIFF_REPORT_HTML_PART_RECORD_H_

#include <array>
#include <bit>
#include <cstdint>

#include "codec/model/value.h"
#include "diff/report/html/merged_tree.h"

namespace gd::inline diff {

using Floats3 = std::array<float, 3>;

// The page knows these numbers. The first five are the values of Enum.PartType.
enum PartShape : uint16_t {
  kBallShape,
  kBlockShape,
  kCylinderShape,
  kWedgeShape,
  kCornerWedgeShape,
  kUprightCylinderShape,
  kStandInShape,    // A box in place of a shape that the file does not hold.
  kFirstMeshShape,  // From here on, the meshes of a MeshTable.
};

// Which file a record shows. A changed part has a record for each file that holds it.
enum class PartSide : uint8_t {
  kBoth,
  kOld,
  kNew,
  kNeither,  // The voxels that changed, which are drawn only among the changes.
};

// One thing in the 3D view: a shape that fills the unit cube, and where to put it.
struct PartRecord {
  NodeId node = 0;
  Floats3 position{}, size{1, 1, 1};
  // The first two rows, in 32,767ths. The third follows from them.
  std::array<int16_t, 6> rotation{INT16_MAX, 0, 0, 0, INT16_MAX, 0};
  uint16_t shape = kBlockShape;
  PartSide side = PartSide::kBoth;
  NodeMark mark = NodeMark::kNone;  // Its colour among the changes.
  Color3uint8 color{163, 162, 165};
  uint8_t opacity = 255;
};
static_assert(sizeof(PartRecord) == 48 && std::endian::native == std::endian::little,
              "page/scene/world.js reads these bytes");

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_REPORT_HTML_PART_RECORD_H_
