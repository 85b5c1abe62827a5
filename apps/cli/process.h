#ifndef GOLDENDIFF_APPS_CLI_PROCESS_H_
#define GOLDENDIFF_APPS_CLI_PROCESS_H_

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "base/os/process.h"
#include "base/os/this_process.h"

namespace gd::cli {

// The result of a call to //base. These throw Failure for an error.
void Check(const absl::Status& status);
template <typename Result>
Result Checked(absl::StatusOr<Result> result) {
  Check(result.status());
  return *std::move(result);
}

// Runs a program from the PATH, with no shell between. Throws Failure if it cannot start.
ProgramResult RunProgram(const std::vector<std::string>& arguments, std::string_view input = {});

// Freeing a large document takes milliseconds, and the system is about to take it all back.
template <typename Result>
const Result& KeepUntilExit(Result result) {
  static const Result* volatile kept;  // Reachable, so no leak to a checker.
  kept = new Result(std::move(result));
  return *kept;
}

}  // namespace gd::cli

#endif  // GOLDENDIFF_APPS_CLI_PROCESS_H_
