#include "base/os/open_file.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <random>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include "base/limits.h"
#include "base/os/pages.h"
#include "base/status.h"
#include "base/text.h"

namespace gd::inline base {

absl::StatusOr<Input> OpenInput::ReadToEnd(size_t capacity, uint64_t max_bytes) {
  std::shared_ptr<std::byte[]> buffer = AllocatePages(capacity);
  size_t size = 0;
  while (true) {
    if (size == capacity) {
      capacity *= 2;
      std::shared_ptr<std::byte[]> larger = AllocatePages(capacity);
      std::copy_n(buffer.get(), size, larger.get());
      buffer = std::move(larger);
    }
    // Only Linux takes a request for more than 2 GiB.
    constexpr size_t kLargestRead = size_t{1} << 30;
    GD_ASSIGN_OR_RETURN(const size_t count,
                        ReadSome({buffer.get() + size, std::min(capacity - size, kLargestRead)}));
    if (count == 0) return Input{{reinterpret_cast<const char*>(buffer.get()), size}, buffer};
    size += count;
    if (size > max_bytes) return TooLargeError(max_bytes);
  }
}

absl::StatusOr<Input> OpenInput::ReadWhole(uint64_t max_bytes) {
  constexpr size_t kFirstPipeCapacity = size_t{64} << 10;
  constexpr int kAttempts = 3;
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    GD_ASSIGN_OR_RETURN(const State before, CurrentState());
    if (!before.is_file) return ReadToEnd(kFirstPipeCapacity, max_bytes);
    if (before.size > max_bytes) return TooLargeError(max_bytes);
    // With one byte to spare, the read that finds the end needs no larger buffer.
    GD_ASSIGN_OR_RETURN(Input input, ReadToEnd(before.size + 1, max_bytes));
    GD_ASSIGN_OR_RETURN(const State after, CurrentState());
    if (before == after) return input;
    GD_RETURN_IF_ERROR(MoveBack(input.bytes.size()));
  }
  return absl::AbortedError(
      "the file kept changing while it was read. Try again when it has been saved.");
}

absl::Status WriteAll(Producer produce,
                      absl::FunctionRef<absl::StatusOr<size_t>(std::string_view)> write_some) {
  constexpr size_t kLargestWrite = size_t{1} << 30;
  absl::Status written;  // Remembered, in case the producer overlooks a failure.
  GD_RETURN_IF_ERROR(produce([&](std::string_view bytes) {
    while (written.ok() && !bytes.empty()) {
      const absl::StatusOr<size_t> count = write_some(bytes.substr(0, kLargestWrite));
      written = count.status();
      bytes.remove_prefix(count.value_or(0));
    }
    return written;
  }));
  return written;
}

absl::Status WriteFileAtomically(const std::string& path, std::string_view bytes) {
  return WriteFileAtomically(path, [bytes](WriteBytes write) { return write(bytes); });
}

std::filesystem::path FollowLinks(std::filesystem::path path) {
  constexpr int kMostLinks = 40;
  for (int i = 0; i < kMostLinks; ++i) {
    std::error_code not_a_link;
    const std::filesystem::path target = std::filesystem::read_symlink(path, not_a_link);
    if (not_a_link) break;
    path = path.parent_path() / target;
  }
  return path;
}

std::string TemporaryName() {
  std::random_device random;
  return Concat("goldendiff-", absl::Hex(random()), absl::Hex(random()));
}

}  // namespace gd::inline base
