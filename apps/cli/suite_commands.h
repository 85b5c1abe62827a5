#ifndef GOLDENDIFF_APPS_CLI_SUITE_COMMANDS_H_
#define GOLDENDIFF_APPS_CLI_SUITE_COMMANDS_H_

#include "apps/cli/command.h"

namespace gd::cli {

Command CheckCommand();
Command UpdateCommand();
Command ReviewCommand();
Command CorpusCommand();

}  // namespace gd::cli

#endif  // GOLDENDIFF_APPS_CLI_SUITE_COMMANDS_H_
