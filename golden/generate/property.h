#ifndef GOLDENDIFF_GOLDEN_GENERATE_PROPERTY_H_
#define GOLDENDIFF_GOLDEN_GENERATE_PROPERTY_H_

#include <cstdint>
#include <string>

#include "absl/functional/function_ref.h"
#include "golden/generate/random.h"

namespace gd::inline golden {

// Runs `check` with the seeds from 0 to `case_count` - 1. It makes its case from the Random, and
// returns "" if the property holds, or else the case and what is wrong with it.
//
// Returns "" if every case passes. Otherwise returns the first failing seed, and the message for
// the smallest failing case found by dropping and lowering that seed's choices. No generator
// needs a shrinker of its own, and every reduced case is one that the generator can make.
std::string CheckProperty(uint64_t case_count, absl::FunctionRef<std::string(Random&)> check);

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_GENERATE_PROPERTY_H_
