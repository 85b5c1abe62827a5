#ifndef GOLDENDIFF_BASE_OS_OPEN_FILE_H_
#define GOLDENDIFF_BASE_OS_OPEN_FILE_H_

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "base/os/files.h"

// The steps of reading and writing a file that are the same on every system.
namespace gd::inline base {

// A file, a pipe or a device that is open for reading.
class OpenInput {
 public:
  struct State {
    bool is_file;
    uint64_t size;
    uint64_t write_time;  // In the system's own unit.
    bool operator==(const State&) const = default;
  };

  virtual ~OpenInput() = default;
  absl::StatusOr<Input> ReadWhole(uint64_t max_bytes);

 private:
  virtual absl::StatusOr<State> CurrentState() = 0;
  virtual absl::StatusOr<size_t> ReadSome(std::span<std::byte> buffer) = 0;  // 0 at the end.
  virtual absl::Status MoveBack(size_t size) = 0;

  absl::StatusOr<Input> ReadToEnd(size_t capacity, uint64_t max_bytes);
};

using Producer = absl::FunctionRef<absl::Status(WriteBytes)>;

// Passes all that `produce` makes to `write_some`, which returns how much of it was written.
absl::Status WriteAll(Producer produce,
                      absl::FunctionRef<absl::StatusOr<size_t>(std::string_view)> write_some);

// Whether this folder is a link to another. On Windows, std::filesystem misses a junction.
bool IsLinkToFolder(const std::filesystem::directory_entry& folder);

// Unlike canonical(), this also follows a link to a file that does not exist yet.
std::filesystem::path FollowLinks(std::filesystem::path path);

// "goldendiff-" and random digits.
std::string TemporaryName();

}  // namespace gd::inline base

#endif  // GOLDENDIFF_BASE_OS_OPEN_FILE_H_
