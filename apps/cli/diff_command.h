#ifndef GOLDENDIFF_APPS_CLI_DIFF_COMMAND_H_
#define GOLDENDIFF_APPS_CLI_DIFF_COMMAND_H_

#include <string_view>
#include <vector>

#include "apps/cli/command.h"
#include "lib/goldendiff.hpp"

namespace gd::cli {

Command DiffCommand();

// For other commands that report a diff.
std::vector<Flag> DiffFlags();
goldendiff::Options DiffOptions(const Arguments& arguments, std::string_view path);
ExitStatus ReportDiffs(const goldendiff::DiffList& diffs, const Arguments& arguments,
                       const goldendiff::Options& options);

}  // namespace gd::cli

#endif  // GOLDENDIFF_APPS_CLI_DIFF_COMMAND_H_
