#include "lib/call.h"

#include <cstddef>
#include <cstdint>
#include <exception>
#include <new>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "base/status.h"
#include "base/text.h"
#include "golden/path/printable_message.h"
#include "lib/goldendiff.h"

struct gd_error {
  gd_status status;
  std::string message;
  gd::ErrorPlace place;
};

namespace gd::inline lib {
namespace {

// Reporting a failed allocation must not need one: the message fits in the string itself.
gd_error* OutOfMemory() {
  static gd_error error{GD_ERROR_MEMORY, "out of memory", {}};
  return &error;
}

gd_status PublicStatus(absl::StatusCode code) {
  switch (code) {
    case absl::StatusCode::kOk:
      return GD_OK;
    case absl::StatusCode::kInvalidArgument:
    case absl::StatusCode::kFailedPrecondition:
      return GD_ERROR_ARGUMENT;
    case absl::StatusCode::kNotFound:
      return GD_ERROR_NOT_FOUND;
    case absl::StatusCode::kDataLoss:
      return GD_ERROR_DAMAGED;
    case absl::StatusCode::kUnimplemented:
      return GD_ERROR_UNSUPPORTED;
    case absl::StatusCode::kResourceExhausted:
      return GD_ERROR_LIMIT;
    case absl::StatusCode::kCancelled:
      return GD_ERROR_CANCELLED;
    case absl::StatusCode::kInternal:
      return GD_ERROR_INTERNAL;
    default:
      return GD_ERROR_IO;
  }
}

absl::Status CatchFaults(absl::FunctionRef<absl::Status()> body) {
  try {
    return body();
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::length_error&) {
    throw std::bad_alloc();
  } catch (const std::exception& exception) {
    return absl::InternalError(Concat("internal error: ", exception.what()));
  }
}

int64_t PositionOrNone(const std::optional<uint64_t>& position) {
  return position ? static_cast<int64_t>(*position) : -1;
}

}  // namespace

gd_status RunCall(gd_error** error, absl::FunctionRef<absl::Status()> body) {
  if (error != nullptr) *error = nullptr;
  try {
    const absl::Status status = CatchFaults(body);
    const gd_status result = PublicStatus(status.code());
    if (result != GD_OK && error != nullptr) {
      const ErrorPlace place = PlaceOf(status);
      // A message may quote a stranger's file, and callers print it as it is.
      *error = new gd_error{result, PrintableMessage(ToStd(status.message()), place.file), place};
    }
    return result;
  } catch (const std::bad_alloc&) {
    if (error != nullptr) *error = OutOfMemory();
    return GD_ERROR_MEMORY;
  }
}

absl::Status NullArgumentError() {
  return absl::InvalidArgumentError("an argument is NULL or out of range");
}

absl::StatusOr<std::string_view> StringArgument(const char* data, size_t size) {
  if (size == 0) return std::string_view("");
  GD_RETURN_IF_ERROR(Require(data));
  return std::string_view(data, size);
}

absl::StatusOr<std::string> PathArgument(const char* data, size_t size) {
  GD_ASSIGN_OR_RETURN(const std::string_view path, StringArgument(data, size));
  if (path.find('\0') != std::string_view::npos) {
    return absl::InvalidArgumentError("a file's path cannot hold a NUL");
  }
  return std::string(path);
}

absl::Status SystemError(const absl::Status& status, std::string_view file) {
  // Abseil gives these codes to a full disk, and to a folder in a file's place.
  if (!absl::IsResourceExhausted(status) && !absl::IsFailedPrecondition(status)) {
    return InFile(status, file);
  }
  return InFile(absl::UnavailableError(status.message()), file);
}

const char* StringResult(std::string_view text, size_t* size) {
  if (size != nullptr) *size = text.size();
  return text.empty() ? "" : text.data();
}

absl::Status CallbackStatus(int result) {
  return result == 0 ? absl::OkStatus() : absl::CancelledError("cancelled");
}

absl::Status Write(gd_write_fn write, void* user, std::string_view text) {
  GD_RETURN_IF_ERROR(Require(write));
  return text.empty() ? absl::OkStatus() : CallbackStatus(write(user, text.data(), text.size()));
}

}  // namespace gd::inline lib

const char* gd_version() { return GD_VERSION; }

void gd_error_free(gd_error* error) {
  if (error != gd::OutOfMemory()) delete error;
}

gd_status gd_error_status(const gd_error* error) { return error ? error->status : GD_OK; }

const char* gd_error_message(const gd_error* error, size_t* size) {
  return gd::StringResult(error ? error->message : std::string_view(), size);
}

const char* gd_error_file(const gd_error* error, size_t* size) {
  return gd::StringResult(error ? error->place.file : std::string_view(), size);
}

int64_t gd_error_line(const gd_error* error) {
  return error ? gd::PositionOrNone(error->place.line) : -1;
}

int64_t gd_error_offset(const gd_error* error) {
  return error ? gd::PositionOrNone(error->place.offset) : -1;
}
