#ifndef GOLDENDIFF_APPS_CLI_PARSER_H_
#define GOLDENDIFF_APPS_CLI_PARSER_H_

#include <optional>
#include <string>
#include <vector>

#include "apps/cli/command.h"

namespace gd::cli {

// Parses the words after a command's name. Returns nothing if they ask for help. Throws UsageError.
std::optional<Arguments> ParseArguments(const Command& command,
                                        const std::vector<std::string>& words);

}  // namespace gd::cli

#endif  // GOLDENDIFF_APPS_CLI_PARSER_H_
