#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstddef>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>
#include <tuple>

#include "absl/cleanup/cleanup.h"
#include "base/os/files.h"
#include "base/os/folders.h"
#include "base/os/open_file.h"
#include "base/status.h"
#include "base/text.h"

namespace gd::inline base {
namespace {

absl::Status WriteError() { return absl::ErrnoToStatus(errno, "cannot write"); }

absl::Status WriteTo(int file, Producer produce) {
  return WriteAll(produce, [file](std::string_view bytes) -> absl::StatusOr<size_t> {
    const ssize_t count = write(file, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) return WriteError();
    return count < 0 ? 0 : static_cast<size_t>(count);
  });
}

absl::Status WriteDirectly(const std::string& path, Producer produce) {
  const int file = open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
  if (file < 0) return WriteError();
  const absl::Cleanup closer = [file] { close(file); };
  return WriteTo(file, produce);
}

// A file with no name vanishes with its process, so that even Ctrl-C leaves nothing behind.
// Returns -1 where the system cannot make one, or cannot name it later.
int OpenUnnamed([[maybe_unused]] const std::filesystem::path& folder) {
#ifdef O_TMPFILE
  if (access("/proc/self/fd", X_OK) == 0) {
    return open((folder / ".").c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
  }
#endif
  return -1;
}

}  // namespace

absl::Status WriteFileAtomically(const std::string& path, Producer produce) {
  struct stat old = {};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (!exists && errno != ENOENT) return WriteError();
  // Such a path may lead to a file, but the shell has opened that already, perhaps to append.
  const bool is_open =
      path == "/dev/stdout" || path == "/dev/stderr" || path.starts_with("/dev/fd/");
  if (exists && (is_open || !S_ISREG(old.st_mode))) return WriteDirectly(path, produce);

  // A rename would get past the mode, with which Git LFS and Perforce say that a file is locked.
  if (exists && faccessat(AT_FDCWD, path.c_str(), W_OK, AT_EACCESS) != 0) return WriteError();

  const std::filesystem::path target = FollowLinks(path);
  const std::filesystem::path temporary = target.parent_path() / ("." + TemporaryName());
  int file = OpenUnnamed(target.parent_path());
  const bool unnamed = file >= 0;
  if (!unnamed) file = open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (file < 0) return WriteError();
  const absl::Cleanup cleanup = [&] {
    close(file);
    unlink(temporary.c_str());
  };

  if (exists) {
    // Only root may give a file away, and some file systems have no modes. Neither stops a write.
    std::ignore = fchown(file, old.st_uid, old.st_gid);
    fchmod(file, old.st_mode & 0777);
  }
  GD_RETURN_IF_ERROR(WriteTo(file, produce));
  // A full disk may show only now, and a power cut must not leave the name on an empty file.
  if (fsync(file) != 0 && errno != EINVAL) return WriteError();
  if (unnamed && linkat(AT_FDCWD, Concat("/proc/self/fd/", file).c_str(), AT_FDCWD,
                        temporary.c_str(), AT_SYMLINK_FOLLOW) != 0) {
    return WriteError();
  }
  return rename(temporary.c_str(), target.c_str()) == 0 ? absl::OkStatus() : WriteError();
}

absl::StatusOr<TemporaryFolder> TemporaryFolder::Make() {
  std::error_code error;
  const std::filesystem::path parent = std::filesystem::temp_directory_path(error);
  if (error) return absl::ErrnoToStatus(error.value(), "cannot use the folder that TMPDIR names");
  std::string pattern = std::filesystem::absolute(parent / "goldendiff-XXXXXX", error);
  if (mkdtemp(pattern.data()) == nullptr) {
    return absl::ErrnoToStatus(errno, Concat("cannot make the folder ", pattern));
  }
  TemporaryFolder folder;
  folder.path_ = pattern;
  return folder;
}

}  // namespace gd::inline base
