#include <filesystem>
#include <string>
#include <string_view>

#include "base/os/folders.h"

namespace gd::inline base {

std::filesystem::path ToPath(std::string_view utf8) { return utf8; }

std::string FromPath(const std::filesystem::path& path) { return path.native(); }

}  // namespace gd::inline base
