#ifndef GOLDENDIFF_DIFF_MATCH_PLACEMENT_H_
#define GOLDENDIFF_DIFF_MATCH_PLACEMENT_H_

#include <array>
#include <cstdint>
#include <optional>

#include "absl/functional/function_ref.h"
#include "codec/model/value.h"
#include "diff/match/pairing.h"
#include "diff/match/point_index.h"

// Telling instances apart by where they stand in the world.
namespace gd {

// Takes old places to new ones.
struct Drag {
  std::array<double, 9> rotation = {1, 0, 0, 0, 1, 0, 0, 0, 1};  // By rows.
  Point offset{};
};

// In studs. Further off, the nearest instance is a worse guess than the next in file order.
inline constexpr double kNearby = 2;

// The mean position of the parts in a subtree, if it has any.
std::optional<Point> CentreOf(const Side& side, InstanceId id);

std::optional<uint64_t> PlacementHash(const Side& side, InstanceId id);  // Only of a part.
bool HaveSamePlacement(const Pairing& pairing, IdPair pair);

// Pairs siblings that differ only in placement. A dragged or turned model keeps the arrangement of
// its parts, which says exactly which old one became which new one.
class MotionMatcher {
 public:
  explicit MotionMatcher(Pairing& pairing) : pairing_(&pairing) {}

  // Remembers how a pair moved, since its siblings probably moved along.
  void Learn(IdPair pair);
  // Pairs the members that one motion, or a few, explain.
  void PairMovedTogether(Group& look_alikes);

 private:
  bool PairByOneMotion(const Group& look_alikes);

  Pairing* pairing_;
  std::optional<Drag> last_motion_;
};

// Pairs each old member with a new one nearby, or else with the next in file order,
// if `accept` agrees. These are guesses, so the old members become rivals.
void PairNearest(Pairing& pairing, const Group& group, absl::FunctionRef<bool(IdPair)> accept);

}  // namespace gd

#endif  // GOLDENDIFF_DIFF_MATCH_PLACEMENT_H_
