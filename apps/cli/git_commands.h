#ifndef GOLDENDIFF_APPS_CLI_GIT_COMMANDS_H_
#define GOLDENDIFF_APPS_CLI_GIT_COMMANDS_H_

#include "apps/cli/command.h"

namespace gd::cli {

Command GitInstallCommand();
Command GitUninstallCommand();
Command GitDiffCommand();
Command GitResolveCommand();
Command GitPreCommitCommand();

// The drivers, which git calls.
Command GitExternalDiffCommand();
Command GitTextconvCommand();
Command GitMergeDriverCommand();
Command GitMergeToolCommand();

}  // namespace gd::cli

#endif  // GOLDENDIFF_APPS_CLI_GIT_COMMANDS_H_
