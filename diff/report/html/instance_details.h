#ifndef GOLDENDIFF_DIFF_REPORT_HTML_INSTANCE_DETAILS_H_
#define GOLDENDIFF_DIFF_REPORT_HTML_INSTANCE_DETAILS_H_

#include "absl/status/status.h"
#include "base/json_writer.h"
#include "diff/report/entries/report_options.h"
#include "diff/report/html/json_pool.h"
#include "diff/report/html/merged_tree.h"
#include "diff/script/diff.h"

namespace gd::inline diff {

// An object with the properties and texts of each marked node. Every operation is in it. Unless
// `verbose`, what merely goes with them stops at a budget: the properties that did not change, the
// content of added and removed instances, and the lines far from an edit.
absl::Status WriteDetails(JsonWriter& json, const Diff& diff, const MergedTree& merged,
                          const ReportOptions& options, JsonPool& pool);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_REPORT_HTML_INSTANCE_DETAILS_H_
