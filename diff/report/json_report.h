#ifndef GOLDENDIFF_DIFF_REPORT_JSON_REPORT_H_
#define GOLDENDIFF_DIFF_REPORT_JSON_REPORT_H_

#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "diff/report/entries/report_options.h"
#include "diff/script/diff.h"

namespace gd::inline diff {

// One change on each line. docs/reference/reports.md lists the fields, which never change their
// meaning.
absl::StatusOr<std::string> JsonReport(const Diff& diff, const ReportOptions& options);
absl::StatusOr<std::string> JsonReport(std::span<const FileDiff> files,
                                       const ReportOptions& options);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_REPORT_JSON_REPORT_H_
