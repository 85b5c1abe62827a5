#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>

#include "base/os/folders.h"
#include "base/os/open_file.h"

namespace gd::inline base {

std::filesystem::path ToPath(std::string_view utf8) { return utf8; }

std::string FromPath(const std::filesystem::path& path) { return path.native(); }

bool IsLinkToFolder(const std::filesystem::directory_entry& folder) {
  std::error_code ignored;
  return folder.is_symlink(ignored);
}

}  // namespace gd::inline base
