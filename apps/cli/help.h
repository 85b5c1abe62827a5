#ifndef GOLDENDIFF_APPS_CLI_HELP_H_
#define GOLDENDIFF_APPS_CLI_HELP_H_

#include <span>
#include <string>
#include <string_view>

#include "apps/cli/command.h"

namespace gd::cli {

inline constexpr std::string_view kTagline = "compare, test and merge Roblox models and places";
inline constexpr std::string_view kConventions =
    "The exit status is 0 for equal, passed or merged, 1 for different, failed or in conflict, and "
    "2 for an error. `-` is standard input. An empty file or /dev/null is an empty model.";

std::string Usage(const Command& command);   // "goldendiff dump [OPTIONS] FILE"
std::string FlagSpelling(const Flag& flag);  // "-o, --output FILE"
std::string FlagHelp(const Flag& flag);

std::string CommandHelp(const Command& command);
// Lists the commands whose first word is `group`, or all if that is empty.
std::string Overview(std::span<const Command> commands, std::string_view group = {});

}  // namespace gd::cli

#endif  // GOLDENDIFF_APPS_CLI_HELP_H_
