#ifndef GOLDENDIFF_APPS_CLI_STUDIO_COMMANDS_H_
#define GOLDENDIFF_APPS_CLI_STUDIO_COMMANDS_H_

#include "apps/cli/command.h"

namespace gd::cli {

Command ServeCommand();
Command PluginInstallCommand();
Command PluginKitCommand();

}  // namespace gd::cli

#endif  // GOLDENDIFF_APPS_CLI_STUDIO_COMMANDS_H_
