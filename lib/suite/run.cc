#include "lib/suite/run.h"

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_join.h"
#include "base/os/files.h"
#include "base/status.h"
#include "base/text.h"
#include "golden/path/quoting.h"
#include "lib/suite/check_file.h"
#include "lib/suite/walk.h"

namespace gd::inline lib {
namespace {

enum class Mode : uint8_t { kCheck, kUpdate, kReview };

bool HasFailed(const TestResult& result) { return result.outcome == Outcome::kFailed; }

bool HasFailure(const CheckedFile& file) {
  return HasFailed(file.result) || std::ranges::any_of(file.units, HasFailed);
}

bool IsAcceptable(const CheckedFile& file, const SuiteSettings& settings) {
  return file.new_golden || (settings.prune && file.result.kind == failure::kOrphanGolden);
}

void Accept(CheckedFile& file) {
  const std::string name = file.result.file;
  const bool is_orphan = !file.new_golden;
  const std::string path = is_orphan ? name : GoldenPathOf(name);
  absl::Status status;
  if (!is_orphan) {
    status = WriteFileAtomically(path, *file.new_golden);
  } else if (std::remove(path.c_str()) != 0) {
    status = absl::ErrnoToStatus(errno, "cannot remove");
  }
  file.result = status.ok()
                    ? TestResult{.outcome = is_orphan ? Outcome::kRemoved : Outcome::kWritten,
                                 .file = name,
                                 .message = (is_orphan ? "removed " : "wrote ") + Printable(path)}
                    : Failed(name, failure::kUnwritable, ToStd(InFile(status, path).message()));
}

absl::StatusOr<std::vector<CheckedFile>> CheckFiles(const std::vector<TestFile>& tests,
                                                    const SuiteSettings& settings, Mode mode) {
  std::vector<CheckedFile> files(tests.size());
  std::atomic<size_t> first_failure = tests.size();
  // An update that halts on failure must write no later file, or its result would depend on timing.
  Execution execution = settings.execution;
  if (settings.halt_on_failure && mode == Mode::kUpdate) execution.threads = 1;
  const auto check = [&](size_t index, const Execution& share) {
    if (index > first_failure) return absl::OkStatus();
    CheckedFile& file = files[index] = CheckFile(tests[index], settings, share);
    if (mode == Mode::kUpdate && IsAcceptable(file, settings)) Accept(file);
    if (mode != Mode::kReview) file.new_golden.reset();
    if (settings.halt_on_failure && HasFailure(file)) {
      size_t known = first_failure;
      while (index < known && !first_failure.compare_exchange_weak(known, index)) continue;
    }
    return absl::OkStatus();
  };
  GD_RETURN_IF_ERROR(ForEachFile(tests.size(), execution, "checking", check));
  for (size_t index = first_failure + 1; index < tests.size(); ++index) {
    files[index] = {.result = Skipped(tests[index].path, "an earlier file failed")};
  }
  return files;
}

absl::Status Review(std::vector<CheckedFile>& files, const SuiteSettings& settings,
                    const Reviewer& review) {
  std::vector<CheckedFile*> pending;
  for (CheckedFile& file : files) {
    if (IsAcceptable(file, settings)) pending.push_back(&file);
  }
  bool has_quit = false;
  for (size_t index = 0; index < pending.size(); ++index) {
    TestResult& result = pending[index]->result;
    Verdict verdict = Verdict::kSkip;
    if (!has_quit) {
      GD_ASSIGN_OR_RETURN(verdict, review(result.message + '\n', index, pending.size()));
    }
    has_quit |= verdict == Verdict::kQuit;
    if (verdict == Verdict::kAccept) {
      Accept(*pending[index]);
      continue;
    }
    // It still fails. The user has seen the diff, or chosen not to.
    result.message =
        Concat(verdict == Verdict::kReject ? "rejected " : "skipped ", Printable(result.file));
    result.remedy.clear();
  }
  return absl::OkStatus();
}

TestResult NoTests(const SuiteSettings& settings) {
  const std::string paths = absl::StrJoin(settings.paths, ", ");
  return Failed(paths, failure::kNoTests,
                Concat("No tests in ", paths, settings.filters.empty() ? "" : " match the filter",
                       ". To allow that, add --pass-with-no-tests."));
}

absl::StatusOr<SuiteResults> RunSuite(const SuiteSettings& settings, Mode mode,
                                      const Reviewer& review) {
  if (settings.paths.empty()) return absl::InvalidArgumentError("the suite has no path");
  GD_ASSIGN_OR_RETURN(std::vector<TestFile> found, FindTests(settings.paths));
  std::erase_if(found, [&](const TestFile& test) {
    return test.error.ok() && !settings.PassesFilters(test.path);
  });
  // A shard may be empty when the suite is not.
  if (found.empty() && !settings.pass_with_no_tests) {
    return SuiteResults{.ok = false, .tests = {NoTests(settings)}};
  }
  std::vector<TestFile> tests;
  for (size_t index = 0; index < found.size(); ++index) {
    if (settings.InShard(index)) tests.push_back(std::move(found[index]));
  }
  GD_ASSIGN_OR_RETURN(std::vector<CheckedFile> files, CheckFiles(tests, settings, mode));
  if (mode == Mode::kReview) GD_RETURN_IF_ERROR(Review(files, settings, review));
  SuiteResults results{.ok = std::ranges::none_of(files, HasFailure)};
  for (CheckedFile& file : files) {
    results.tests.push_back(std::move(file.result));
    std::ranges::move(file.units, std::back_inserter(results.tests));
  }
  return results;
}

}  // namespace

absl::StatusOr<SuiteResults> CheckSuite(const SuiteSettings& settings) {
  return RunSuite(settings, Mode::kCheck, nullptr);
}

absl::StatusOr<SuiteResults> UpdateSuite(const SuiteSettings& settings, const Reviewer& review) {
  return RunSuite(settings, review ? Mode::kReview : Mode::kUpdate, review);
}

}  // namespace gd::inline lib
