#ifndef GOLDENDIFF_DIFF_REPORT_REPORT_H_
#define GOLDENDIFF_DIFF_REPORT_REPORT_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "base/execution.h"
#include "diff/script/diff.h"

namespace gd {

enum class ReportFormat : uint8_t {
  kText,      // For people: like changes are grouped, and a summary line comes last.
  kStat,      // Counts for each service or other root, and the summary line.
  kJson,      // Every operation.
  kMarkdown,  // For a pull request comment.
};

struct ReportOptions {
  ReportFormat format = ReportFormat::kText;
  bool color = false;    // Terminal escapes, in kText and kStat.
  bool verbose = false;  // Groups nothing and shortens nothing.
  uint32_t context_line_count = 3;
  size_t markdown_size_limit = 65'000;  // In bytes. GitHub takes 65,536 characters.
  Execution execution;
};

// One of many files: of two folders, or of two revisions.
struct FileDiff {
  enum class State : uint8_t { kCompared, kAdded, kRemoved, kUnreadable };

  std::string name;
  std::string old_name;  // Only if the file was renamed.
  State state = State::kCompared;
  // Null for kUnreadable. An added or removed file has its diff against an empty model, or null.
  // A compared file with none is equal.
  std::shared_ptr<const Diff> diff;
  std::string error;  // For kUnreadable.

  bool equal() const {
    return state == State::kCompared && old_name.empty() && (diff == nullptr || diff->equal());
  }
};

// A report is UTF-8 and ends with a newline, also when nothing differs. Fails only if cancelled.
absl::StatusOr<std::string> MakeReport(const Diff& diff, const ReportOptions& options = {});
// Reports for people only count the equal files.
absl::StatusOr<std::string> MakeReport(std::span<const FileDiff> files,
                                       const ReportOptions& options = {});

// One line without its newline: "2 added, 1 property changed (3 differences hidden)".
std::string Summarize(const Diff& diff);

}  // namespace gd

#endif  // GOLDENDIFF_DIFF_REPORT_REPORT_H_
