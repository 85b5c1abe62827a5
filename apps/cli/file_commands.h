#ifndef GOLDENDIFF_APPS_CLI_FILE_COMMANDS_H_
#define GOLDENDIFF_APPS_CLI_FILE_COMMANDS_H_

#include "apps/cli/command.h"

namespace gd::cli {

Command DumpCommand();
Command ConvertCommand();

}  // namespace gd::cli

#endif  // GOLDENDIFF_APPS_CLI_FILE_COMMANDS_H_
