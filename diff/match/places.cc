#include "diff/match/places.h"

#include <bit>
#include <cstdint>

#include "diff/geometry/geometry.h"
#include "diff/match/group.h"

namespace gd::inline diff {
namespace {

constexpr double kCellsPerStud = 16;
constexpr double kCellOffset = -0.07;  // No round number then lies near the edge of a cell.

// Adding so large a number rounds to a whole one, without a call to std::floor.
uint64_t CellAlongAxis(double coordinate) {
  return std::bit_cast<uint64_t>(coordinate * kCellsPerStud + kCellOffset + 0x1.8p52);
}

// Not yet mixed.
[[gnu::always_inline]] inline uint64_t HashCell(const Triple& point) {
  return CellAlongAxis(point[0]) * 0x9e3779b97f4a7c15 +
         CellAlongAxis(point[1]) * 0xc2b2ae3d27d4eb4f +
         CellAlongAxis(point[2]) * 0x165667b19e3779f9;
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
