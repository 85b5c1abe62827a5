#ifndef GOLDENDIFF_LIB_SUITE_SETTINGS_H_
#define GOLDENDIFF_LIB_SUITE_SETTINGS_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "base/execution.h"
#include "base/limits.h"
#include "diff/report/report.h"
#include "golden/view/view.h"

namespace gd::inline lib {

// What to test, and how. goldendiff.h describes each setting.
struct SuiteSettings {
  std::vector<std::string> paths, filters;
  uint32_t shard = 1, shard_count = 1;
  std::string exec;
  double timeout_seconds = 60;
  bool halt_on_failure = false, pass_with_no_tests = false, prune = false;
  std::string cache;

  Limits limits;
  ViewOptions view;
  double tolerance = 0;
  ReportOptions report;
  Execution execution;

  absl::Status Set(std::string_view name, std::string_view value);

  bool PassesFilters(std::string_view name) const;
  bool InShard(size_t index) const { return index % shard_count == shard - 1; }
};

// Runs `test` for each of `count` files, on all cores, and reports progress. Each test gets the
// Execution for its own work: one thread, unless it is the only file.
absl::Status ForEachFile(size_t count, const Execution& execution, std::string_view stage,
                         absl::FunctionRef<absl::Status(size_t index, const Execution&)> test);

}  // namespace gd::inline lib

#endif  // GOLDENDIFF_LIB_SUITE_SETTINGS_H_
