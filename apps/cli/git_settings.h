#ifndef GOLDENDIFF_APPS_CLI_GIT_SETTINGS_H_
#define GOLDENDIFF_APPS_CLI_GIT_SETTINGS_H_

#include <string>
#include <string_view>

// What we keep in git's config: the commands by which git starts us. A scope is "--local" or
// "--global".
//
//   WriteGitSettings("--local");
namespace gd::cli {

inline constexpr std::string_view kMergeToolName = "goldendiff";

// A line of shell that runs `goldendiff git COMMAND` with the words that the caller appends. It
// tries this program's path and then the PATH. If neither has it, it says so and runs `fallback`.
std::string ShellLauncher(std::string_view command, std::string_view fallback);

void WriteGitSettings(const std::string& scope);
// Returns whether there were any.
bool RemoveGitSettings(const std::string& scope);

// The first release set `recursive=binary`, with which git gives a criss-cross merge a wrong base.
// This replaces that release's merge settings, or warns if it cannot or the user has changed them.
void MendFirstReleaseSettings();

}  // namespace gd::cli

#endif  // GOLDENDIFF_APPS_CLI_GIT_SETTINGS_H_
