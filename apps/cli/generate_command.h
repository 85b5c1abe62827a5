#ifndef GOLDENDIFF_APPS_CLI_GENERATE_COMMAND_H_
#define GOLDENDIFF_APPS_CLI_GENERATE_COMMAND_H_

#include "apps/cli/command.h"

namespace gd::cli {

Command GenerateCommand();

}  // namespace gd::cli

#endif  // GOLDENDIFF_APPS_CLI_GENERATE_COMMAND_H_
