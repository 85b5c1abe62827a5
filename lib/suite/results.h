#ifndef GOLDENDIFF_LIB_SUITE_RESULTS_H_
#define GOLDENDIFF_LIB_SUITE_RESULTS_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gd::inline lib {

// The kinds of failure, as reports name them. Programs rely on these words.
namespace failure {
inline constexpr std::string_view kDiff = "diff";
inline constexpr std::string_view kMissingGolden = "missing-golden";
inline constexpr std::string_view kOrphanGolden = "orphan-golden";
inline constexpr std::string_view kConflicts = "conflicts";
inline constexpr std::string_view kUnit = "unit";
inline constexpr std::string_view kDirective = "directive";
inline constexpr std::string_view kUnreadable = "unreadable";
inline constexpr std::string_view kUnwritable = "unwritable";
inline constexpr std::string_view kExec = "exec";
inline constexpr std::string_view kRoundTrip = "round-trip";
inline constexpr std::string_view kNoTests = "no-tests";
}  // namespace failure

enum class Outcome : uint8_t { kPassed, kFailed, kSkipped, kWritten, kRemoved };

// A file against its golden, or one of its units.
struct TestResult {
  Outcome outcome = Outcome::kPassed;
  std::string file;
  std::vector<std::string> unit;  // Empty for the file itself.
  std::string_view kind;          // Of a failure.
  // Why it failed or was skipped, in printable lines. The first names the file. A diff may hold
  // terminal colours.
  std::string message;
  std::string remedy;  // What to run, if the failure is intended.

  std::string_view first_line() const {
    return std::string_view(message).substr(0, message.find('\n'));
  }
};

// One source of a corpus. Its results are a range of SuiteResults::tests.
struct SourceResult {
  std::string name;
  size_t first_test = 0, test_count = 0;
  std::string error;  // If it could not be run at all.
  bool is_new = false;
  size_t recorded_count = 0;
  std::vector<std::string> regressions, fixed;

  bool ok() const { return error.empty() && regressions.empty(); }
  bool IsRegression(const TestResult& test) const;
};

struct SuiteResults {
  bool ok = true;
  bool is_corpus = false;
  std::vector<TestResult> tests;
  std::vector<SourceResult> sources;  // Of a corpus. A shard may have none.
  std::string note;                   // A line for people, or nothing.

  std::span<const TestResult> TestsOf(const SourceResult& source) const {
    return std::span(tests).subspan(source.first_test, source.test_count);
  }
  size_t Count(Outcome outcome) const {
    return static_cast<size_t>(std::ranges::count(tests, outcome, &TestResult::outcome));
  }
  // A golden that was written or removed no longer fails.
  size_t passed_count() const {
    return tests.size() - Count(Outcome::kFailed) - Count(Outcome::kSkipped);
  }
};

// `message` may hold anything.
TestResult Failed(const std::string& file, std::string_view kind, std::string_view message);
TestResult Skipped(const std::string& file, std::string_view reason);

std::string WithoutColors(std::string_view message);

// Each ends in a newline.
std::string TextReport(const SuiteResults& results);
std::string MarkdownReport(const SuiteResults& results, size_t size_limit);
std::string JunitReport(const SuiteResults& results);

}  // namespace gd::inline lib

#endif  // GOLDENDIFF_LIB_SUITE_RESULTS_H_
