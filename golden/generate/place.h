#ifndef GOLDENDIFF_GOLDEN_GENERATE_PLACE_H_
#define GOLDENDIFF_GOLDEN_GENERATE_PLACE_H_

#include <cstdint>

#include "codec/model/document.h"

namespace gd::inline golden {

// A place of exactly `instance_count` instances that looks like a real one in its classes, depth,
// namesake siblings, copied models, welds and scripts. Every instance has a UniqueId.
Document GeneratePlace(uint64_t seed, uint32_t instance_count);

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_GENERATE_PLACE_H_
