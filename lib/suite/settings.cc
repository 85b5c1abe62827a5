#include "lib/suite/settings.h"

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "base/status.h"
#include "base/text.h"
#include "golden/path/quoting.h"

namespace gd::inline lib {

absl::Status SuiteSettings::Set(std::string_view name, std::string_view value) {
  const auto expected = [&](std::string_view what) {
    return absl::InvalidArgumentError(Concat(name, ": expected ", what, ", not ", Quoted(value)));
  };
  const auto set_switch = [&](bool& setting) {
    if (value != "true" && value != "false") return expected("true or false");
    setting = value == "true";
    return absl::OkStatus();
  };
  if (name == "halt-on-failure") return set_switch(halt_on_failure);
  if (name == "pass-with-no-tests") return set_switch(pass_with_no_tests);
  if (name == "prune") return set_switch(prune);
  if (value.empty() || value.find('\0') != std::string_view::npos) return expected("some text");
  if (name == "path") {
    paths.emplace_back(value);
  } else if (name == "filter") {
    filters.emplace_back(value);
  } else if (name == "exec") {
    exec = value;
  } else if (name == "cache") {
    cache = value;
  } else if (name == "timeout") {
    double seconds = 0;
    if (!absl::SimpleAtod(ToAbsl(value), &seconds) || !(seconds > 0 && seconds <= 1e9)) {
      return expected("a number of seconds above 0");
    }
    timeout_seconds = seconds;
  } else if (name == "shard") {
    const std::pair<std::string, std::string> parts =
        absl::StrSplit(ToAbsl(value), absl::MaxSplits('/', 1));
    uint32_t index = 0, count = 0;
    if (!absl::SimpleAtoi(parts.first, &index) || !absl::SimpleAtoi(parts.second, &count) ||
        index < 1 || index > count) {
      return expected("I/N with I from 1 to N, such as 2/4");
    }
    shard = index;
    shard_count = count;
  } else {
    return absl::InvalidArgumentError(Concat(Printable(name), ": there is no such setting"));
  }
  return absl::OkStatus();
}

bool SuiteSettings::PassesFilters(std::string_view name) const {
  return filters.empty() || std::ranges::any_of(filters, [&](const std::string& filter) {
           return name.find(filter) != std::string_view::npos;
         });
}

absl::Status ForEachFile(size_t count, const Execution& execution, std::string_view stage,
                         absl::FunctionRef<absl::Status(size_t index, const Execution&)> test) {
  std::atomic<uint64_t> done = 0;
  const unsigned worker_count = execution.WorkersFor(count, std::numeric_limits<size_t>::max());
  Execution share{.threads = worker_count > 1 ? 1 : execution.threads};
  // A file's own steps can cancel, but the progress that shows is that of the run.
  share.progress = [&](std::string_view, uint64_t, uint64_t) {
    return execution.Report(stage, done, count).ok();
  };
  return ParallelFor(count, worker_count, [&](size_t index, unsigned) {
    GD_RETURN_IF_ERROR(test(index, share));
    return execution.Report(stage, ++done, count);
  });
}

}  // namespace gd::inline lib
