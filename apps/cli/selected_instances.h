// The instance that a PATH on the command line names.
//
//   SelectOne(document, "lobby.rbxl", "Workspace.Car.Wheel#2", options)
#ifndef GOLDENDIFF_APPS_CLI_SELECTED_INSTANCES_H_
#define GOLDENDIFF_APPS_CLI_SELECTED_INSTANCES_H_

#include <string>

#include "lib/goldendiff.hpp"

namespace gd::cli {

// Gives GD_NO_INSTANCE if nothing has the path. Throws if several do, and calls the document
// `name`.
gd_instance SelectIfAny(const goldendiff::Document& document, const std::string& name,
                        const std::string& path, const goldendiff::Options& options);
// Also throws if nothing has it.
gd_instance SelectOne(const goldendiff::Document& document, const std::string& name,
                      const std::string& path, const goldendiff::Options& options);

}  // namespace gd::cli

#endif  // GOLDENDIFF_APPS_CLI_SELECTED_INSTANCES_H_
