#ifndef GOLDENDIFF_APPS_CLI_SCRIPT_EDITOR_H_
#define GOLDENDIFF_APPS_CLI_SCRIPT_EDITOR_H_

#include <optional>
#include <string>
#include <string_view>

// Lets the user settle a script's conflicts in the editor that git would start.
//
//   if (const auto source = EditMarkedSource(conflict.marked_source())) Use(*source);
namespace gd::cli {

// Why the source looks unfinished, or an empty string.
std::string UnfinishedSign(std::string_view source);

// Gives the edited source, or nothing if the user gives up. It asks before it accepts a source that
// is empty or still has conflict markers.
std::optional<std::string> EditMarkedSource(std::string_view marked_source);

}  // namespace gd::cli

#endif  // GOLDENDIFF_APPS_CLI_SCRIPT_EDITOR_H_
