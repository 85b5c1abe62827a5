#ifndef GOLDENDIFF_DIFF_REPORT_HTML_TEXT_DETAILS_H_
#define GOLDENDIFF_DIFF_REPORT_HTML_TEXT_DETAILS_H_

#include <cstdint>
#include <string_view>

#include "absl/status/statusor.h"
#include "diff/report/entries/report_options.h"
#include "diff/report/html/json_pool.h"
#include "diff/script/diff.h"

namespace gd::inline diff {

// These put a script or another text into the pool, as page/data/report.js describes it, and return
// its index.

// The changed lines. If `is_whole`, both exact texts go with them, and otherwise a few lines of
// context. Fails only if cancelled.
absl::StatusOr<uint32_t> InternTextChange(const Change& change, bool is_whole,
                                          const ReportOptions& options, JsonPool& pool);

// A text that was not edited. `side` is "old" if it went with its instance, and otherwise "new".
uint32_t InternWholeText(std::string_view property, std::string_view text, std::string_view side,
                         JsonPool& pool);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_REPORT_HTML_TEXT_DETAILS_H_
