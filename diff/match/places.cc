#include "diff/match/places.h"

#include <bit>
#include <cmath>
#include <cstdint>

#include "diff/geometry/geometry.h"
#include "diff/match/group.h"

namespace gd::inline diff {
namespace {

constexpr double kCellsPerStud = 16;
constexpr double kCellOffset = 0.43;  // No round number then lies near the edge of a cell.

uint64_t CellAlongAxis(double coordinate) {
  return std::bit_cast<uint64_t>(std::floor(coordinate * kCellsPerStud + kCellOffset));
}

[[gnu::always_inline]] inline uint64_t HashCell(const Triple& point) {
  return Mix(Mix(Mix(0, CellAlongAxis(point[0])), CellAlongAxis(point[1])),
             CellAlongAxis(point[2]));
}

// A direction that every turn of the part changes, short of one about that very direction.
[[gnu::always_inline]] inline Triple Facing(const Side& side, InstanceId id) {
  const CFrame* frame = side.view().placement(id);
  if (frame == nullptr) return {};
  const auto& m = frame->rotation;
  return {m[0] + 2.0 * m[1] + 3.0 * m[2], m[3] + 2.0 * m[4] + 3.0 * m[5],
          m[6] + 2.0 * m[7] + 3.0 * m[8]};
}

}  // namespace

uint64_t SpaceCell(const Side& side, InstanceId id) {
  return Mix(HashCell(side.centre(id)), HashCell(Facing(side, id)));
}

uint64_t SpaceCell(const Side& side, InstanceId id, const Motion& motion) {
  return Mix(HashCell(motion.Carry(side.centre(id))),
             HashCell(Apply(motion.rotation, Facing(side, id))));
}

uint64_t RoughCell(const Side& side, InstanceId id) {
  const Triple centre = side.centre(id);
  return CellAlongAxis(centre[0]) ^ std::rotl(CellAlongAxis(centre[2]), 32);
}

uint64_t PlaceKey(const Side& side, InstanceId id) {
  return side.has_place(id) ? Mix(side.outline(id), SpaceCell(side, id)) : kNoKey;
}

uint64_t IntactKey(const Side& side, InstanceId id) {
  return side.has_place(id) ? PlaceKey(side, id) : Mix(side.unplaced(id), 0);
}

}  // namespace gd::inline diff
