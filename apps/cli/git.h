#ifndef GOLDENDIFF_APPS_CLI_GIT_H_
#define GOLDENDIFF_APPS_CLI_GIT_H_

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "lib/goldendiff.hpp"

// Asking git. Each of these throws if it fails.
namespace gd::cli {

inline constexpr std::array<std::string_view, 4> kRobloxPatterns{"*.rbxm", "*.rbxl", "*.rbxmx",
                                                                 "*.rbxlx"};

// What the git command prints.
std::string Git(std::vector<std::string> arguments, std::string_view input = {});
// The same without its last line feed.
std::string GitLine(std::vector<std::string> arguments);

bool IsLfsPointer(std::string_view bytes);

// Decodes one revision of the file that git calls `path`, following a pointer into Git LFS.
goldendiff::Document DecodeRevision(std::string bytes, const std::string& path,
                                    const goldendiff::Options& options);

}  // namespace gd::cli

#endif  // GOLDENDIFF_APPS_CLI_GIT_H_
