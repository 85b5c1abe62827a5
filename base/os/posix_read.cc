#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include "absl/cleanup/cleanup.h"
#include "base/os/files.h"
#include "base/os/open_file.h"

namespace gd::inline base {
namespace {

absl::Status ReadError() { return absl::ErrnoToStatus(errno, "cannot read"); }

class PosixInput final : public OpenInput {
 public:
  explicit PosixInput(int file) : file_(file) {}

 private:
  absl::StatusOr<State> CurrentState() override {
    struct stat status = {};
    if (fstat(file_, &status) != 0) return ReadError();
#ifdef __APPLE__
    const timespec time = status.st_mtimespec;
#else
    const timespec time = status.st_mtim;
#endif
    return State{S_ISREG(status.st_mode), static_cast<uint64_t>(status.st_size),
                 static_cast<uint64_t>(time.tv_sec) * 1'000'000'000 + time.tv_nsec};
  }

  absl::StatusOr<size_t> ReadSome(std::span<std::byte> buffer) override {
    while (true) {
      const ssize_t count = read(file_, buffer.data(), buffer.size());
      if (count >= 0) return static_cast<size_t>(count);
      if (errno != EINTR) return ReadError();
    }
  }

  absl::Status MoveBack(size_t size) override {
    return lseek(file_, -static_cast<off_t>(size), SEEK_CUR) < 0 ? ReadError() : absl::OkStatus();
  }

  const int file_;
};

}  // namespace

absl::StatusOr<Input> ReadInput(const std::string& path, uint64_t max_bytes) {
  if (path == "-") return PosixInput(STDIN_FILENO).ReadWhole(max_bytes);
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return ReadError();
  const absl::Cleanup closer = [file] { close(file); };
  return PosixInput(file).ReadWhole(max_bytes);
}

}  // namespace gd::inline base
