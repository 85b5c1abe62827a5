#include "base/os/process.h"

#include <chrono>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "base/limits.h"
#include "base/status.h"
#include "base/text.h"

namespace gd::inline base {
namespace {

absl::Status FailureOf(std::string_view name, const ProgramResult& result) {
  const absl::string_view said = absl::StripAsciiWhitespace(result.errors);
  return absl::UnknownError(Concat(name, " ", result.ending, said.empty() ? "" : ":\n", said));
}

absl::StatusOr<ProgramResult> RunToEnd(const std::vector<std::string>& arguments,
                                       ChildProcess::Mode mode, std::string_view input) {
  GD_ASSIGN_OR_RETURN(const auto child, ChildProcess::Start(arguments, mode));
  ProgramResult result;
  do {
    if (input.empty()) child->CloseInput();
  } while (child->Exchange(input, result));
  return result;
}

}  // namespace

absl::StatusOr<ProgramResult> RunProcess(const std::vector<std::string>& arguments,
                                         std::string_view input) {
  return RunToEnd(arguments, ChildProcess::Mode::kPiped, input);
}

absl::StatusOr<ProgramResult> RunOnTerminal(const std::vector<std::string>& arguments) {
  return RunToEnd(arguments, ChildProcess::Mode::kOnTerminal, {});
}

absl::StatusOr<std::string> RunIsolated(const std::vector<std::string>& arguments,
                                        const ProcessLimits& limits, const Execution& execution) {
  using Clock = std::chrono::steady_clock;
  constexpr size_t kKeptErrorSize = 2000;
  GD_ASSIGN_OR_RETURN(const auto child,
                      ChildProcess::Start(arguments, ChildProcess::Mode::kIsolated));
  ProgramResult result;
  const Clock::time_point start = Clock::now();
  for (std::string_view no_input; child->Exchange(no_input, result);) {
    std::string& errors = result.errors;
    if (errors.size() > kKeptErrorSize) errors.erase(0, errors.size() - kKeptErrorSize);
    if (result.output.size() > limits.max_output_size) return TooLargeError(limits.max_output_size);
    GD_RETURN_IF_ERROR(execution.Report("running", 0, 0));
    if (std::chrono::duration<double>(Clock::now() - start).count() > limits.timeout_seconds) {
      result.ending = Concat("timed out after ", limits.timeout_seconds, " s");
      break;
    }
  }
  if (result.status != 0) return FailureOf("the command", result);
  return std::move(result.output);
}

absl::StatusOr<Coprocess> Coprocess::Start(const std::vector<std::string>& arguments) {
  Coprocess program;
  program.name_ = arguments[0];
  GD_ASSIGN_OR_RETURN(program.child_, ChildProcess::Start(arguments, ChildProcess::Mode::kPiped));
  return program;
}

absl::Status Coprocess::Exchange(std::string_view& input) {
  printed_.output.erase(0, std::exchange(read_size_, 0));
  return child_->Exchange(input, printed_) ? absl::OkStatus() : FailureOf(name_, printed_);
}

absl::Status Coprocess::Write(std::string_view bytes) {
  while (!bytes.empty()) GD_RETURN_IF_ERROR(Exchange(bytes));
  return absl::OkStatus();
}

absl::StatusOr<std::string> Coprocess::Read(size_t size) {
  for (std::string_view no_input; printed_.output.size() - read_size_ < size;) {
    GD_RETURN_IF_ERROR(Exchange(no_input));
  }
  return printed_.output.substr(std::exchange(read_size_, read_size_ + size), size);
}

absl::StatusOr<std::string> Coprocess::ReadLine(char end) {
  size_t size = 0;
  std::string_view no_input;
  for (;; ++size) {
    while (read_size_ + size == printed_.output.size()) GD_RETURN_IF_ERROR(Exchange(no_input));
    if (printed_.output[read_size_ + size] == end) break;
  }
  return printed_.output.substr(std::exchange(read_size_, read_size_ + size + 1), size);
}

}  // namespace gd::inline base
