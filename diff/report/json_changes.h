#ifndef GOLDENDIFF_DIFF_REPORT_JSON_CHANGES_H_
#define GOLDENDIFF_DIFF_REPORT_JSON_CHANGES_H_

#include "absl/status/status.h"
#include "base/json_writer.h"
#include "diff/report/entries/report_options.h"
#include "diff/script/diff.h"

// The `changes` field of a JSON report, with one operation on each line:
//
//   {"op": "add", "class": "Seat", "path": ["Car", "Seat"], "instance": 4, "descendants": 2}
namespace gd::inline diff {

// Writes the array. Fails only if cancelled.
absl::Status WriteChangesJson(JsonWriter& json, const Diff& diff, const ReportOptions& options);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_REPORT_JSON_CHANGES_H_
