#ifndef GOLDENDIFF_TESTING_SUPPORT_STATUS_MATCHERS_H_
#define GOLDENDIFF_TESTING_SUPPORT_STATUS_MATCHERS_H_

#include <stdexcept>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

namespace gd::inline harness {

// These throw on an error, which fails the test with the error's message.
inline void Must(const absl::Status& status) {
  if (!status.ok()) throw std::runtime_error(status.ToString());
}
template <typename T>
T Must(absl::StatusOr<T> result) {
  Must(result.status());
  return *std::move(result);
}

// Empty for success.
inline std::string ErrorOf(const absl::Status& status) { return std::string(status.message()); }
template <typename T>
std::string ErrorOf(const absl::StatusOr<T>& result) {
  return ErrorOf(result.status());
}

}  // namespace gd::inline harness

#endif  // GOLDENDIFF_TESTING_SUPPORT_STATUS_MATCHERS_H_
