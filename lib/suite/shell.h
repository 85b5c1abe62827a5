#ifndef GOLDENDIFF_LIB_SUITE_SHELL_H_
#define GOLDENDIFF_LIB_SUITE_SHELL_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "base/execution.h"
#include "lib/suite/settings.h"

// Runs the user's command from the `exec` setting, and quotes file names for a shell.
namespace gd::inline lib {

// One printable word that a shell reads as `text`.
std::string ShellWord(std::string_view text);

// A path that no program takes for a flag.
std::string AsOperand(const std::string& path);

// Runs the `exec` setting on a file through the shell, and returns what it prints. The file's name
// is never part of the shell's script.
absl::StatusOr<std::string> RunExec(const SuiteSettings& settings, const std::string& path,
                                    const Execution& execution);

}  // namespace gd::inline lib

#endif  // GOLDENDIFF_LIB_SUITE_SHELL_H_
