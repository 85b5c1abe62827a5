#ifndef GOLDENDIFF_APPS_SERVER_STUDIO_LOCATION_H_
#define GOLDENDIFF_APPS_SERVER_STUDIO_LOCATION_H_

#include <filesystem>

// Where Roblox Studio is. Each call looks again, since an update moves it.
namespace gd::server {

// Studio's `content` folder. `named` is the user's --studio, or empty. Throws a message that lists
// the places it tried.
std::filesystem::path FindStudioContent(const std::filesystem::path& named);

// The folder of local plugins, which may not exist yet. Throws likewise.
std::filesystem::path FindStudioPlugins();

}  // namespace gd::server

#endif  // GOLDENDIFF_APPS_SERVER_STUDIO_LOCATION_H_
