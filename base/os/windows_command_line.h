#ifndef GOLDENDIFF_BASE_OS_WINDOWS_COMMAND_LINE_H_
#define GOLDENDIFF_BASE_OS_WINDOWS_COMMAND_LINE_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace gd::inline base {

// Windows hands a program one line, which the program splits into arguments by rules of its own.
struct CommandLine {
  std::wstring program, line;
};

// Finds the program on the PATH, and never in the current folder, which may be a stranger's clone.
// `sh` and `/bin/sh` are the shell of Git for Windows, which also runs a file that is a script.
absl::StatusOr<CommandLine> CommandLineFor(std::vector<std::string> arguments);

}  // namespace gd::inline base

#endif  // GOLDENDIFF_BASE_OS_WINDOWS_COMMAND_LINE_H_
