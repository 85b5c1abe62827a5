#ifndef GOLDENDIFF_DIFF_REPORT_REPORT_H_
#define GOLDENDIFF_DIFF_REPORT_REPORT_H_

#include <span>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "diff/report/entries/report_options.h"
#include "diff/script/diff.h"

// Writes a diff, or the diffs of many files, in any format.
//
//   GD_ASSIGN_OR_RETURN(const std::string text, MakeReport(diff, {.format = ReportFormat::kStat}));
namespace gd::inline diff {

struct ReportWriter {
  ReportFormat format;
  std::string_view name;  // As --format spells it.
  absl::StatusOr<std::string> (*of_diff)(const Diff&, const ReportOptions&);
  absl::StatusOr<std::string> (*of_files)(std::span<const FileDiff>, const ReportOptions&);
};

// One for each format.
std::span<const ReportWriter> ReportWriters();

// A report is UTF-8 and ends with a newline, also when nothing differs. Fails only if cancelled.
absl::StatusOr<std::string> MakeReport(const Diff& diff, const ReportOptions& options = {});
// Reports for people only count the equal files.
absl::StatusOr<std::string> MakeReport(std::span<const FileDiff> files,
                                       const ReportOptions& options = {});

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_REPORT_REPORT_H_
