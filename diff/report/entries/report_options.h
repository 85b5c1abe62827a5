#ifndef GOLDENDIFF_DIFF_REPORT_ENTRIES_REPORT_OPTIONS_H_
#define GOLDENDIFF_DIFF_REPORT_ENTRIES_REPORT_OPTIONS_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "base/execution.h"
#include "diff/script/diff.h"

// What a report is asked for, and what it is made from if there are many files. For example,
// `ReportOptions{.format = ReportFormat::kMarkdown, .hunks = false}` asks for a short comment.
namespace gd::inline diff {

enum class ReportFormat : uint8_t {
  kText,      // For people: one entry for each cause, and a summary line last.
  kStat,      // Counts for each service or other root, and the summary line.
  kJson,      // Every operation.
  kMarkdown,  // For a pull request comment.
  kHtml,      // A page to explore.
  kSummary,   // The summary line alone.
};

struct ReportOptions {
  ReportFormat format = ReportFormat::kText;
  bool color = false;    // Terminal escapes, in kText and kStat.
  bool verbose = false;  // Groups nothing and shortens nothing.
  bool hunks = true;     // Without them, changed lines are only counted.
  uint32_t context_line_count = 3;
  size_t markdown_size_limit = 65'000;  // In bytes. GitHub takes 65,536 characters.
  Execution execution;
  std::string_view old_name, new_name;  // Of one diff's files, for kHtml. Any bytes, or empty.
  // The diff is about a part of the files, so a report for people leaves out their sizes.
  bool is_narrowed = false;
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

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_REPORT_ENTRIES_REPORT_OPTIONS_H_
