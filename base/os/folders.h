#ifndef GOLDENDIFF_BASE_OS_FOLDERS_H_
#define GOLDENDIFF_BASE_OS_FOLDERS_H_

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"

// Paths and folders. A path in a string is UTF-8 on every system, which std::filesystem does not
// assume, so convert with these two functions. FromPath separates with `/`, on Windows too.
namespace gd::inline base {

std::filesystem::path ToPath(std::string_view utf8);
std::string FromPath(const std::filesystem::path& path);

// Whether the name starts with a dot.
bool IsHidden(const std::filesystem::path& path);

// Calls `visit` for what `folder` holds, in no promised order, and goes into each folder for which
// it returns true. It never follows a link. Returns an error, made with InFile(), for each folder
// that cannot be listed.
using VisitEntry = absl::FunctionRef<bool(const std::filesystem::directory_entry& entry)>;
std::vector<absl::Status> WalkFolder(const std::filesystem::path& folder, VisitEntry visit);

// A new folder that only this user can enter. The destructor removes it with all that it holds.
class TemporaryFolder {
 public:
  static absl::StatusOr<TemporaryFolder> Make();
  TemporaryFolder(TemporaryFolder&& other) noexcept { path_.swap(other.path_); }
  ~TemporaryFolder();

  std::string PathOf(std::string_view name) const { return FromPath(path_ / ToPath(name)); }
  // Makes the folders that `name` needs, and returns the file's absolute path.
  absl::StatusOr<std::string> Write(std::string_view name, std::string_view bytes) const;

 private:
  TemporaryFolder() = default;

  std::filesystem::path path_;
};

}  // namespace gd::inline base

#endif  // GOLDENDIFF_BASE_OS_FOLDERS_H_
