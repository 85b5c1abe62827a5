#include "apps/cli/process.h"

#include <string>
#include <string_view>
#include <vector>

#include "apps/cli/command.h"

namespace gd::cli {

void Check(const absl::Status& status) {
  if (!status.ok()) throw Failure(std::string(status.message()));
}

ProgramResult RunProgram(const std::vector<std::string>& arguments, std::string_view input) {
  absl::StatusOr<ProgramResult> result = RunProcess(arguments, input);
  if (!absl::IsNotFound(result.status())) return Checked(std::move(result));
  throw Failure(std::string(result.status().message()) + ". Install it, or put it on the PATH.");
}

}  // namespace gd::cli
