#ifndef GOLDENDIFF_APPS_CLI_MANUAL_COMMANDS_H_
#define GOLDENDIFF_APPS_CLI_MANUAL_COMMANDS_H_

#include <vector>

#include "apps/cli/command.h"

namespace gd::cli {

// The commands that people type, without those that git and shells call.
std::vector<Command> ListedCommands();

Command ManCommand();
Command CompletionsCommand();
Command CompleteCommand();

}  // namespace gd::cli

#endif  // GOLDENDIFF_APPS_CLI_MANUAL_COMMANDS_H_
