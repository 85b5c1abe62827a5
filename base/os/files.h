#ifndef GOLDENDIFF_BASE_OS_FILES_H_
#define GOLDENDIFF_BASE_OS_FILES_H_

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "base/limits.h"

// Whole files, in and out. Errors give the cause; the caller adds the path with InFile().
namespace gd::inline base {

struct Input {
  std::string_view bytes;
  std::shared_ptr<const void> owner;  // Keeps `bytes` alive.
};

// Reads a file, a pipe or a device to its end; "-" is standard input. The bytes are a private
// copy, not a mapping, so whatever Studio does to the file afterwards cannot touch them. Fails
// with Aborted if the file keeps changing during the read.
absl::StatusOr<Input> ReadInput(const std::string& path, uint64_t max_bytes = Limits().max_bytes);

// Replaces the file at once, or leaves it as it was. It keeps its mode, and a symbolic link keeps
// pointing to it. A read-only file is refused. A pipe or a device is written directly.
absl::Status WriteFileAtomically(const std::string& path, std::string_view bytes);

// The same for content that `produce` hands to `write` piece by piece, unbuffered. If `produce`
// fails or throws, or one of its writes fails, the file stays as it was.
using WriteBytes = absl::FunctionRef<absl::Status(std::string_view bytes)>;
absl::Status WriteFileAtomically(const std::string& path,
                                 absl::FunctionRef<absl::Status(WriteBytes write)> produce);

}  // namespace gd::inline base

#endif  // GOLDENDIFF_BASE_OS_FILES_H_
