#ifndef GOLDENDIFF_DIFF_MATCH_SURROUNDINGS_H_
#define GOLDENDIFF_DIFF_MATCH_SURROUNDINGS_H_

#include <optional>

#include "diff/geometry/motion.h"
#include "diff/match/pairing.h"

// A place only counts relative to what is around it. When a whole map is lifted by 2,000 studs, a
// tree that went along has stayed in its place.
namespace gd::inline diff {

// The motion that took along most of the paired parts below this old instance, or below its nearest
// ancestor that has a few. There is none if they stayed, or went their own ways.
std::optional<Motion> MotionOfSurroundings(const Pairing& pairing, InstanceId old_parent);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_MATCH_SURROUNDINGS_H_
