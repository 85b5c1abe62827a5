#ifndef GOLDENDIFF_LIB_SUITE_PROCESS_H_
#define GOLDENDIFF_LIB_SUITE_PROCESS_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "base/execution.h"

namespace gd {

struct ProcessLimits {
  double timeout_seconds;
  uint64_t max_output_size;
};

// Runs a program from the PATH, with no input and no terminal, and returns its standard output.
// Unless it exits with 0, the error says how it ended, with the end of its standard error on the
// lines below. Nothing that it started outlives the call.
absl::StatusOr<std::string> RunProcess(const std::vector<std::string>& arguments,
                                       const ProcessLimits& limits, const Execution& execution);

}  // namespace gd

#endif  // GOLDENDIFF_LIB_SUITE_PROCESS_H_
