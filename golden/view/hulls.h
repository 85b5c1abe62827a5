#ifndef GOLDENDIFF_GOLDEN_VIEW_HULLS_H_
#define GOLDENDIFF_GOLDEN_VIEW_HULLS_H_

#include <cstdint>

#include "codec/model/value.h"

// A mesh or a union collides by convex hulls, which Studio computes and saves in a blob. That blob
// is also the only record of the CollisionFidelity that the author chose. So a view keeps the
// fidelity and hides the rest: the hulls of a precise mesh are "(hulls) Precise" in a golden.
namespace gd::inline golden {

// Blobs from before version 7 say only whether they are a box.
enum class HullFidelity : uint8_t { kUnknown, kBox, kHull, kDefault, kPrecise };

// Takes a canonical blob, or what HullSummary() made of one.
HullFidelity FidelityOfHulls(Value value);

// What a view shows in place of the blob. It is the blob itself if that is a box, or does not say.
Value HullSummary(Value blob);

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_VIEW_HULLS_H_
