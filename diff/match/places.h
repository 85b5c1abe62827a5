#ifndef GOLDENDIFF_DIFF_MATCH_PLACES_H_
#define GOLDENDIFF_DIFF_MATCH_PLACES_H_

#include <cstdint>

#include "codec/model/value.h"
#include "diff/geometry/motion.h"
#include "diff/match/side.h"

// Keys for where an instance stands in the world. A part that drifted by 0.00003 studs, or that
// was painted, has the same key as before, unless it lies on the edge of a cell. Then a later pass,
// which measures distances, pairs it.
namespace gd::inline diff {

// The cell of space that holds the instance, with a part's orientation. The instance must have a
// place.
uint64_t SpaceCell(const Side& side, InstanceId id);
uint64_t SpaceCell(const Side& side, InstanceId id, const Motion& motion);  // After the motion.

// Far quicker to work out, and the same for any two instances with the same SpaceCell().
uint64_t RoughCell(const Side& side, InstanceId id);

// Its outline and its cell, or kNoKey if it has no place.
uint64_t PlaceKey(const Side& side, InstanceId id);

// What shows that an instance is intact: its PlaceKey, or else the content of its subtree.
uint64_t IntactKey(const Side& side, InstanceId id);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_MATCH_PLACES_H_
