#ifndef GOLDENDIFF_APPS_CLI_MERGE_COMMANDS_H_
#define GOLDENDIFF_APPS_CLI_MERGE_COMMANDS_H_

#include "apps/cli/command.h"

namespace gd::cli {

Command MergeCommand();
Command GitMergeDriverCommand();

}  // namespace gd::cli

#endif  // GOLDENDIFF_APPS_CLI_MERGE_COMMANDS_H_
