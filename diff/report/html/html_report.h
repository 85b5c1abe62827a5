#ifndef GOLDENDIFF_DIFF_REPORT_HTML_HTML_REPORT_H_
#define GOLDENDIFF_DIFF_REPORT_HTML_HTML_REPORT_H_

#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "diff/report/entries/report_options.h"
#include "diff/script/diff.h"

namespace gd::inline diff {

// One page that needs no other file. What the files hold enters it only as JSON, whose layout
// page/data/report.js describes. With `verbose` no details are left out, however
// large the page becomes. Fails only if cancelled.
absl::StatusOr<std::string> HtmlReport(const Diff& diff, const ReportOptions& options);
absl::StatusOr<std::string> HtmlReport(std::span<const FileDiff> files,
                                       const ReportOptions& options);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_REPORT_HTML_HTML_REPORT_H_
