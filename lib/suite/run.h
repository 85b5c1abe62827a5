#ifndef GOLDENDIFF_LIB_SUITE_RUN_H_
#define GOLDENDIFF_LIB_SUITE_RUN_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string_view>

#include "absl/status/statusor.h"
#include "lib/suite/results.h"
#include "lib/suite/settings.h"

// Tests that fail are results. These calls fail only for a path that does not exist, or if
// cancelled.
namespace gd::inline lib {

absl::StatusOr<SuiteResults> CheckSuite(const SuiteSettings& settings);

enum class Verdict : uint8_t { kSkip, kAccept, kReject, kQuit };
// Judges the `index`th of `count` failures, on the calling thread.
using Reviewer =
    std::function<absl::StatusOr<Verdict>(std::string_view report, size_t index, size_t count)>;

// Writes the goldens that `review` accepts, or with no reviewer all that fail.
absl::StatusOr<SuiteResults> UpdateSuite(const SuiteSettings& settings, const Reviewer& review);

}  // namespace gd::inline lib

#endif  // GOLDENDIFF_LIB_SUITE_RUN_H_
