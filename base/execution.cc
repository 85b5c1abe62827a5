#include "base/execution.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <limits>
#include <string_view>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

#include "base/status.h"

namespace gd::inline base {

absl::Status Execution::Report(std::string_view stage, uint64_t done, uint64_t total) const {
  if (progress && !progress(stage, done, total)) return absl::CancelledError("cancelled");
  return absl::OkStatus();
}

unsigned Execution::WorkersFor(size_t task_count, size_t size) const {
  constexpr size_t kSizePerWorker = size_t{256} << 10;
  const size_t useful = std::min(task_count, size / kSizePerWorker);
  if (useful <= 1) return 1;
  const unsigned allowed = threads != 0 ? threads : std::thread::hardware_concurrency();
  return static_cast<unsigned>(std::clamp<size_t>(allowed, 1, useful));
}

absl::Status ParallelFor(size_t task_count, unsigned worker_count,
                         absl::FunctionRef<absl::Status(size_t task, unsigned worker)> body) {
  if (worker_count <= 1) {
    for (size_t task = 0; task < task_count; ++task) GD_RETURN_IF_ERROR(body(task, 0));
    return absl::OkStatus();
  }
  struct Failure {
    size_t task = std::numeric_limits<size_t>::max();
    absl::Status status;
    std::exception_ptr exception;
  };
  std::vector<Failure> failures(worker_count);
  std::atomic<size_t> next_task = 0;
  const auto work = [&](unsigned worker) {
    Failure& failure = failures[worker];
    for (size_t task = next_task++; task < task_count; task = next_task++) {
      try {
        failure.status = body(task, worker);
      } catch (...) {
        failure.exception = std::current_exception();
      }
      if (failure.exception || !failure.status.ok()) {
        failure.task = task;
        next_task = task_count;
        return;
      }
    }
  };
  {
    std::vector<std::jthread> threads;
    threads.reserve(worker_count - 1);
    for (unsigned worker = 1; worker < worker_count; ++worker) {
      try {
        threads.emplace_back(work, worker);
      } catch (const std::system_error&) {
        break;  // The system has no more threads to give. The others do the work.
      }
    }
    work(0);
  }
  Failure& first = *std::ranges::min_element(failures, {}, &Failure::task);
  if (first.exception) std::rethrow_exception(first.exception);
  return std::move(first.status);
}

}  // namespace gd::inline base
