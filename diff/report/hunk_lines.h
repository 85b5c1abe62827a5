#ifndef GOLDENDIFF_DIFF_REPORT_HUNK_LINES_H_
#define GOLDENDIFF_DIFF_REPORT_HUNK_LINES_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "diff/report/entry.h"
#include "diff/report/report.h"

namespace gd {

// "line endings CRLF -> LF"
Phrase LineEndingsPhrase(std::string_view old_text, std::string_view new_text);

// Appends a property line that counts the changed lines, then the hunks with their changed words.
absl::Status AppendHunkLines(const std::string& label, std::string_view old_text,
                             std::string_view new_text, const ReportOptions& options,
                             std::vector<EntryLine>& lines);

}  // namespace gd

#endif  // GOLDENDIFF_DIFF_REPORT_HUNK_LINES_H_
