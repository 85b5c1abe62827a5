#ifndef GOLDENDIFF_DIFF_REPORT_MARKDOWN_REPORT_H_
#define GOLDENDIFF_DIFF_REPORT_MARKDOWN_REPORT_H_

#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "diff/report/entries/report_options.h"
#include "diff/script/diff.h"

namespace gd::inline diff {

// The files' own text stands only in code fences, or escaped in HTML blocks, so none of it can
// become markup or a mention. The summary is never cut, even under a limit too small for it.
absl::StatusOr<std::string> MarkdownReport(const Diff& diff, const ReportOptions& options);
absl::StatusOr<std::string> MarkdownReport(std::span<const FileDiff> files,
                                           const ReportOptions& options);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_REPORT_MARKDOWN_REPORT_H_
