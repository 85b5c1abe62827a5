#ifndef GOLDENDIFF_BASE_LIMITS_H_
#define GOLDENDIFF_BASE_LIMITS_H_

#include <cstdint>

#include "absl/status/status.h"
#include "base/text.h"

namespace gd::inline base {

struct Limits {
  uint64_t max_bytes = uint64_t{4} << 30;  // Decoded.
  uint32_t max_instances = 20'000'000;
  uint32_t max_depth = 2'000;
};

inline absl::Status LimitError(const char* what, uint64_t limit, const char* option) {
  return absl::ResourceExhaustedError(Concat(what, " is past the limit of ", limit,
                                             ". If you trust the file, raise ", option, "."));
}
inline absl::Status TooLargeError(uint64_t limit) {
  return LimitError("the decoded size in bytes", limit, "--max-bytes");
}
inline absl::Status TooManyInstancesError(uint32_t limit) {
  return LimitError("the number of instances", limit, "--max-instances");
}
inline absl::Status TooDeepError(uint32_t limit) {
  return LimitError("the depth of nesting", limit, "--max-depth");
}

}  // namespace gd::inline base

#endif  // GOLDENDIFF_BASE_LIMITS_H_
