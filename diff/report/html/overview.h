#ifndef GOLDENDIFF_DIFF_REPORT_HTML_OVERVIEW_H_
#define GOLDENDIFF_DIFF_REPORT_HTML_OVERVIEW_H_

#include <string>

#include "absl/status/statusor.h"
#include "diff/report/html/merged_tree.h"
#include "diff/report/report.h"
#include "diff/script/diff.h"

namespace gd {

// The entries of the text report without their hunks, each with the node that it leads to.
absl::StatusOr<std::string> OverviewJson(const Diff& diff, const MergedTree& merged,
                                         const ReportOptions& options);

}  // namespace gd

#endif  // GOLDENDIFF_DIFF_REPORT_HTML_OVERVIEW_H_
