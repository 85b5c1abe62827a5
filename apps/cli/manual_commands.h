#ifndef GOLDENDIFF_APPS_CLI_MANUAL_COMMANDS_H_
#define GOLDENDIFF_APPS_CLI_MANUAL_COMMANDS_H_

#include "apps/cli/command.h"

namespace gd::cli {

Command ManCommand();
Command CompletionsCommand();
Command CompleteCommand();

}  // namespace gd::cli

#endif  // GOLDENDIFF_APPS_CLI_MANUAL_COMMANDS_H_
