#ifndef GOLDENDIFF_BENCH_OR_EXIT_H_
#define GOLDENDIFF_BENCH_OR_EXIT_H_

#include <cstdio>
#include <cstdlib>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

namespace gd {

// A benchmark has nothing to measure after an error.
inline void OrExit(const absl::Status& status) {
  if (status.ok()) return;
  std::fprintf(stderr, "%s\n", status.ToString().c_str());
  std::exit(2);
}
template <typename T>
T OrExit(absl::StatusOr<T> result) {
  OrExit(result.status());
  return *std::move(result);
}

}  // namespace gd

#endif  // GOLDENDIFF_BENCH_OR_EXIT_H_
