#ifndef GOLDENDIFF_APPS_CLI_GIT_HOOK_H_
#define GOLDENDIFF_APPS_CLI_GIT_HOOK_H_

#include <string>

// The pre-commit check, which keeps a file with unsettled conflicts out of the history. A hook that
// is already there goes on running.
//
//   if (!HasPreCommitCheck()) Print("Added the check to " + AddPreCommitCheck());
namespace gd::cli {

bool HasPreCommitCheck();
// Adds or updates it, and returns the hook's path.
std::string AddPreCommitCheck();
// Leaves the hooks as they were before. Returns whether it was there.
bool RemovePreCommitCheck();

}  // namespace gd::cli

#endif  // GOLDENDIFF_APPS_CLI_GIT_HOOK_H_
