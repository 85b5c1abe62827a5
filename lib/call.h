#ifndef GOLDENDIFF_LIB_CALL_H_
#define GOLDENDIFF_LIB_CALL_H_

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "base/status.h"
#include "lib/goldendiff.h"

// The rules at the top of goldendiff.h, for the functions that implement it.
namespace gd::inline lib {

// Runs the body of a call that can fail, and turns its status or exception into a gd_error.
gd_status RunCall(gd_error** error, absl::FunctionRef<absl::Status()> body);

// Fails unless every argument is true or not null.
absl::Status NullArgumentError();
template <typename... Arguments>
absl::Status Require(const Arguments&... arguments) {
  return (static_cast<bool>(arguments) && ...) ? absl::OkStatus() : NullArgumentError();
}

// RunCall for a body that returns a new handle's content.
template <typename Handle, typename Body>
gd_status CreateHandle(Handle** handle, gd_error** error, const Body& body) {
  if (handle != nullptr) *handle = nullptr;
  return RunCall(error, [&]() -> absl::Status {
    GD_RETURN_IF_ERROR(Require(handle));
    absl::StatusOr<Handle> content = body();
    GD_RETURN_IF_ERROR(content.status());
    *handle = new Handle(*std::move(content));
    return absl::OkStatus();
  });
}

absl::StatusOr<std::string_view> StringArgument(const char* data, size_t size);
// Refuses a NUL, at which the system would cut the path short.
absl::StatusOr<std::string> PathArgument(const char* data, size_t size);

// InFile for an error of the system. A full disk is then not mistaken for one of our limits.
absl::Status SystemError(const absl::Status& status, std::string_view file);

// Never null. `size` may be.
const char* StringResult(std::string_view text, size_t* size);

// The status for what a callback returned.
absl::Status CallbackStatus(int result);
absl::Status Write(gd_write_fn write, void* user, std::string_view text);

}  // namespace gd::inline lib

#endif  // GOLDENDIFF_LIB_CALL_H_
