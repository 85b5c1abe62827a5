#include "lib/suite/results.h"

#include <algorithm>
#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "base/text.h"
#include "diff/report/entries/wording.h"
#include "diff/report/markdown_comment.h"
#include "golden/path/printable_message.h"
#include "golden/path/quoting.h"

namespace gd::inline lib {
namespace {

// A failure's first line, without what differs from file to file.
std::string CauseOf(const TestResult& test) {
  std::string_view line = test.first_line();
  const std::string prefix = Printable(test.file) + ": ";
  if (line.starts_with(prefix)) line.remove_prefix(prefix.size());
  if (line.ends_with(':')) line.remove_suffix(1);
  if (test.kind == failure::kExec) return std::string(line);
  std::string cause;
  for (size_t i = 0; i < line.size(); ++i) {
    const bool starts_word = i == 0 || line[i - 1] == ' ';
    const size_t start = i;
    while (starts_word && i < line.size() && absl::ascii_isdigit(line[i])) ++i;
    if (i > start) cause.push_back('N');
    cause.append(line.substr(i, 1));
  }
  return cause;
}

std::string_view LeadOfRemedy(std::string_view kind) {
  if (kind == failure::kMissingGolden) return "To write it";
  if (kind == failure::kOrphanGolden) return "To remove it";
  return kind == failure::kUnreadable ? "To replace it" : "If this is intended";
}

void AppendSource(std::string& text, const SourceResult& source,
                  std::span<const TestResult> tests) {
  Append(text, Printable(source.name), ": ");
  if (!source.error.empty()) return Append(text, "FAILED: ", source.error, "\n");
  std::map<std::string, std::vector<const TestResult*>> by_cause;
  size_t failed_count = 0;
  for (const TestResult& test : tests) {
    if (test.outcome != Outcome::kFailed) continue;
    by_cause[CauseOf(test)].push_back(&test);
    ++failed_count;
  }
  Append(text, Counted(tests.size(), "file"), ", ", failed_count, " failing, ",
         source.is_new ? "no record yet" : Concat(source.recorded_count, " recorded"));
  if (!source.fixed.empty()) Append(text, ", ", source.fixed.size(), " fixed");
  Append(text, source.ok() ? "" : Concat(", ", source.regressions.size(), " REGRESSED"), "\n");
  for (const auto& [cause, group] : by_cause) {
    constexpr size_t kMostKnownShown = 3;
    Append(text, "  ", Counted(group.size(), "file"), ": ", cause, "\n");
    size_t known_count = 0;
    for (const TestResult* test : group) {
      if (source.IsRegression(*test)) {
        Append(text, "    new: ", absl::StrReplaceAll(test->message, {{"\n", "\n      "}}), "\n");
      } else if (++known_count <= kMostKnownShown) {
        Append(text, "    ", Printable(test->file), "\n");
      }
    }
    if (known_count > kMostKnownShown) {
      Append(text, "    and ", known_count - kMostKnownShown, " more\n");
    }
  }
}

std::string FailureText(const TestResult& test) {
  if (test.remedy.empty()) return test.message + "\n";
  return Concat(test.message, "\n", LeadOfRemedy(test.kind), ", run: ", test.remedy, "\n");
}

std::string CountsLine(const SuiteResults& results) {
  std::string text =
      Concat(results.passed_count(), " passed, ", results.Count(Outcome::kFailed), " failed");
  if (const size_t count = results.Count(Outcome::kSkipped)) Append(text, ", ", count, " skipped");
  if (const size_t count = results.Count(Outcome::kWritten)) {
    Append(text, "; ", Counted(count, "golden"), " written");
  }
  if (const size_t count = results.Count(Outcome::kRemoved)) {
    Append(text, "; ", Counted(count, "golden"), " removed");
  }
  return text;
}

}  // namespace

TestResult Failed(const std::string& file, std::string_view kind, std::string_view message) {
  return {.outcome = Outcome::kFailed,
          .file = file,
          .kind = kind,
          .message = PrintableMessage(message, file)};
}

bool SourceResult::IsRegression(const TestResult& test) const {
  return std::ranges::binary_search(regressions, Printable(test.file));
}

TestResult Skipped(const std::string& file, std::string_view reason) {
  return {.outcome = Outcome::kSkipped, .file = file, .message = Printable(reason)};
}

std::string WithoutColors(std::string_view message) {
  std::string text;
  for (size_t escape = 0; (escape = message.find('\x1B')) != std::string_view::npos;) {
    text.append(message.substr(0, escape));
    message.remove_prefix(std::min(message.find('m', escape), message.size() - 1) + 1);
  }
  return text.append(message);
}

std::string TextReport(const SuiteResults& results) {
  std::string text;
  for (const SourceResult& source : results.sources) {
    AppendSource(text, source, results.TestsOf(source));
  }
  if (!results.sources.empty())
    return results.note.empty() ? text : Concat(text, results.note, "\n");

  for (const TestResult& test : results.tests) {
    if (test.outcome == Outcome::kWritten || test.outcome == Outcome::kRemoved) {
      Append(text, test.message, "\n");
    }
  }
  for (const TestResult& test : results.tests) {
    if (test.outcome != Outcome::kFailed) continue;
    Append(text, text.empty() ? "" : "\n", FailureText(test));
  }
  return Concat(text, text.empty() ? "" : "\n", CountsLine(results), "\n");
}

std::string MarkdownReport(const SuiteResults& results, size_t size_limit) {
  if (results.is_corpus) {
    const CommentSection sources{"Sources", WithoutColors(TextReport(results))};
    return MarkdownComment(results.ok ? "**No regressions**" : "**Failed**", {&sources, 1},
                           size_limit);
  }
  std::vector<CommentSection> sections;
  for (const TestResult& test : results.tests) {
    if (test.outcome == Outcome::kPassed || test.outcome == Outcome::kSkipped) continue;
    const std::string text = WithoutColors(FailureText(test));
    const std::string_view title = std::string_view(text).substr(0, text.find('\n'));
    sections.push_back({HtmlCode(title), text.substr(title.size() + 1)});
  }
  return MarkdownComment(Concat("**", CountsLine(results), "**"), sections, size_limit);
}

}  // namespace gd::inline lib
