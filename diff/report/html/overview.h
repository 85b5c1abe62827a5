#ifndef GOLDENDIFF_DIFF_REPORT_HTML_OVERVIEW_H_
#define GOLDENDIFF_DIFF_REPORT_HTML_OVERVIEW_H_

#include "absl/status/status.h"
#include "base/json_writer.h"
#include "diff/report/entries/report_options.h"
#include "diff/report/html/merged_tree.h"
#include "diff/script/diff.h"

namespace gd::inline diff {

// What came in, then the causes, each with the node that it leads to.
absl::Status WriteOverview(JsonWriter& json, const Diff& diff, const MergedTree& merged,
                           const ReportOptions& options);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_REPORT_HTML_OVERVIEW_H_
