#ifndef GOLDENDIFF_APPS_PLUGIN_PACKAGE_H_
#define GOLDENDIFF_APPS_PLUGIN_PACKAGE_H_

#include "lib/goldendiff.hpp"

// The Luau sources as models: a folder is a Folder, or the ModuleScript of its init.luau, and a
// `.server.luau` file is a Script.
namespace gd::plugin {

goldendiff::Document PluginModel();
goldendiff::Document SpecKitModel();

}  // namespace gd::plugin

#endif  // GOLDENDIFF_APPS_PLUGIN_PACKAGE_H_
