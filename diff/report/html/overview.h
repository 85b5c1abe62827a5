#ifndef GOLDENDIFF_DIFF_REPORT_HTML_OVERVIEW_H_
#define GOLDENDIFF_DIFF_REPORT_HTML_OVERVIEW_H_

#include "absl/status/status.h"
#include "base/json_writer.h"
#include "diff/causes/causes.h"
#include "diff/report/entries/report_options.h"
#include "diff/report/html/merged_tree.h"
#include "diff/script/diff.h"

namespace gd::inline diff {

// The entries of the text report: what came in, then the causes, each with the nodes that it is
// about. The page scrolls, so none is folded. Fails only if cancelled.
absl::Status WriteOverview(JsonWriter& json, const Diff& diff, const Explanation& explanation,
                           const MergedTree& merged, const ReportOptions& options);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_REPORT_HTML_OVERVIEW_H_
