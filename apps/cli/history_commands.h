// The commands that look into a file's past, and bring instances back from it.
//
//   goldendiff log lobby.rbxl Workspace.Door
//   goldendiff restore HEAD~3:lobby.rbxl Workspace.Door
#ifndef GOLDENDIFF_APPS_CLI_HISTORY_COMMANDS_H_
#define GOLDENDIFF_APPS_CLI_HISTORY_COMMANDS_H_

#include "apps/cli/command.h"

namespace gd::cli {

Command LogCommand();
Command BlameCommand();
Command ExtractCommand();
Command RestoreCommand();

}  // namespace gd::cli

#endif  // GOLDENDIFF_APPS_CLI_HISTORY_COMMANDS_H_
