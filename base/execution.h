#ifndef GOLDENDIFF_BASE_EXECUTION_H_
#define GOLDENDIFF_BASE_EXECUTION_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"

namespace gd::inline base {

// How a long call may run. Results never depend on it.
struct Execution {
  unsigned threads = 0;  // 0 means every core.
  // Returns false to cancel. Any thread of the call may report, also two at once.
  std::function<bool(std::string_view stage, uint64_t done, uint64_t total)> progress;

  // Fails with Cancelled if the caller asks for that. Call it every few milliseconds of work.
  absl::Status Report(std::string_view stage, uint64_t done, uint64_t total) const;

  // How many workers `task_count` tasks should get, if together they touch about `size` bytes.
  // Starting a thread costs as much as reading a few hundred kilobytes.
  unsigned WorkersFor(size_t task_count, size_t size) const;
};

// Runs body(task, worker) for each task below `task_count`, handing them out in order to
// `worker_count` workers. Worker 0 is the calling thread. After a failure no new task starts, and
// the result is that of the lowest failed task. An exception is thrown again on the calling thread.
absl::Status ParallelFor(size_t task_count, unsigned worker_count,
                         absl::FunctionRef<absl::Status(size_t task, unsigned worker)> body);

}  // namespace gd::inline base

#endif  // GOLDENDIFF_BASE_EXECUTION_H_
