#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "base/limits.h"
#include "base/os/files.h"
#include "base/os/pages.h"
#include "base/status.h"

namespace gd::inline base {
namespace {

constexpr size_t kFirstPipeCapacity = size_t{64} << 10;
constexpr int kAttempts = 3;

absl::Status ReadError() { return absl::ErrnoToStatus(errno, "cannot read"); }

absl::StatusOr<Input> ReadToEnd(int file, size_t capacity, uint64_t max_bytes) {
  std::shared_ptr<std::byte[]> buffer = AllocatePages(capacity);
  size_t size = 0;
  while (true) {
    if (size == capacity) {
      capacity *= 2;
      std::shared_ptr<std::byte[]> larger = AllocatePages(capacity);
      std::copy_n(buffer.get(), size, larger.get());
      buffer = std::move(larger);
    }
    const ssize_t count = read(file, buffer.get() + size, capacity - size);
    if (count == 0) return Input{{reinterpret_cast<const char*>(buffer.get()), size}, buffer};
    if (count < 0 && errno != EINTR) return ReadError();
    size += static_cast<size_t>(std::max<ssize_t>(count, 0));
    if (size > max_bytes) return TooLargeError(max_bytes);
  }
}

bool SameVersion(const struct stat& a, const struct stat& b) {
  return a.st_size == b.st_size && a.st_mtim.tv_sec == b.st_mtim.tv_sec &&
         a.st_mtim.tv_nsec == b.st_mtim.tv_nsec;
}

absl::StatusOr<Input> ReadOpenFile(int file, uint64_t max_bytes) {
  const off_t start = lseek(file, 0, SEEK_CUR);
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    struct stat before = {}, after = {};
    if (fstat(file, &before) != 0) return ReadError();
    if (!S_ISREG(before.st_mode)) return ReadToEnd(file, kFirstPipeCapacity, max_bytes);
    const auto size = static_cast<uint64_t>(before.st_size);
    if (size > max_bytes) return TooLargeError(max_bytes);
    // With one byte to spare, the read that finds the end needs no larger buffer.
    GD_ASSIGN_OR_RETURN(Input input, ReadToEnd(file, size + 1, max_bytes));
    if (fstat(file, &after) != 0) return ReadError();
    if (SameVersion(before, after)) return input;
    if (lseek(file, start, SEEK_SET) < 0) return ReadError();
  }
  return absl::AbortedError(
      "the file kept changing while it was read. Try again when it has been saved.");
}

}  // namespace

absl::StatusOr<Input> ReadInput(const std::string& path, uint64_t max_bytes) {
  if (path == "-") return ReadOpenFile(STDIN_FILENO, max_bytes);
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return ReadError();
  const absl::Cleanup closer = [file] { close(file); };
  return ReadOpenFile(file, max_bytes);
}

}  // namespace gd::inline base
