#ifndef GOLDENDIFF_TESTING_ORACLES_SCRIPT_CHECK_H_
#define GOLDENDIFF_TESTING_ORACLES_SCRIPT_CHECK_H_

#include "absl/status/status.h"
#include "diff/script/diff.h"

namespace gd::inline harness {

// Applies the changes, one by one, to a plain copy of the old view, and fails at the first place
// where the result is not the new view. It uses no hash, and none of the diff's own comparing.
absl::Status CheckScript(const Diff& diff);

}  // namespace gd::inline harness

#endif  // GOLDENDIFF_TESTING_ORACLES_SCRIPT_CHECK_H_
