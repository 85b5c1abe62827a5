#ifndef GOLDENDIFF_APPS_CLI_SPEC_COMMANDS_H_
#define GOLDENDIFF_APPS_CLI_SPEC_COMMANDS_H_

#include "apps/cli/command.h"

namespace gd::cli {

Command SpecCommand();
// Hidden. A spec's `toMatchGolden` runs it to get the answer that the server would give.
Command SpecRequestCommand();

}  // namespace gd::cli

#endif  // GOLDENDIFF_APPS_CLI_SPEC_COMMANDS_H_
