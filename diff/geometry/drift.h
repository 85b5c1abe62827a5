#ifndef GOLDENDIFF_DIFF_GEOMETRY_DRIFT_H_
#define GOLDENDIFF_DIFF_GEOMETRY_DRIFT_H_

#include <cstdint>

#include "codec/model/value.h"

// Saving a file again can move a part by 0.00003 studs, or turn the red of its colour from 163 to
// 162. Matching, reports and merging all ask here whether a difference is that small.
namespace gd::inline diff {

enum class Drift : uint8_t {
  kNone,  // The difference is larger, so someone made it.
  kRounding,
  kColorStep,  // At most one step of 255 on each channel.
};

// For two canonical values of one property. Either may be absent.
Drift DriftBetween(Value old_value, Value new_value);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_GEOMETRY_DRIFT_H_
