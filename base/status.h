#ifndef GOLDENDIFF_BASE_STATUS_H_
#define GOLDENDIFF_BASE_STATUS_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

// Codes: DataLoss for damage, InvalidArgument for a wrong kind of input or option, Unimplemented
// for a newer format, ResourceExhausted for a stated limit, Cancelled, and the codes of errno.
// A failed allocation throws std::bad_alloc, which the C API catches.
namespace gd::inline base {

// Where an error is, for programs. The message says the same for people.
struct ErrorPlace {
  std::string file;
  std::optional<uint64_t> line;    // From 1, in a text file.
  std::optional<uint64_t> offset;  // In the file, not in a decompressed chunk.
};

// Each of these returns an OK status as it is.
absl::Status WithPrefix(const absl::Status& status, std::string_view prefix);  // "prefix: ..."
absl::Status InFile(const absl::Status& status, std::string_view file);        // "file: ..."
absl::Status AtLine(const absl::Status& status, uint64_t line);                // "line 7: ..."
absl::Status AtOffset(absl::Status status, uint64_t offset);  // Leaves the message alone.

ErrorPlace PlaceOf(const absl::Status& status);

}  // namespace gd::inline base

#define GD_RETURN_IF_ERROR(expression)                                       \
  do {                                                                       \
    if (absl::Status gd_result = (expression); !gd_result.ok()) [[unlikely]] \
      return gd_result;                                                      \
  } while (false)

#define GD_JOIN_INNER(a, b) a##b
#define GD_JOIN(a, b) GD_JOIN_INNER(a, b)

// NOLINTBEGIN(bugprone-macro-parentheses): `target` may be a declaration.
#define GD_ASSIGN_OR_RETURN(target, expression)                                           \
  auto GD_JOIN(gd_result_, __LINE__) = (expression);                                      \
  if (!GD_JOIN(gd_result_, __LINE__).ok()) return GD_JOIN(gd_result_, __LINE__).status(); \
  target = *std::move(GD_JOIN(gd_result_, __LINE__))
// NOLINTEND(bugprone-macro-parentheses)

#endif  // GOLDENDIFF_BASE_STATUS_H_
