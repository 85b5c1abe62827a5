#ifndef GOLDENDIFF_DIFF_REPORT_ENTRIES_HUNK_LINES_H_
#define GOLDENDIFF_DIFF_REPORT_ENTRIES_HUNK_LINES_H_

#include <cstdint>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "diff/causes/source_edits.h"
#include "diff/report/entries/entry.h"
#include "diff/report/entries/report_options.h"
#include "diff/script/diff.h"
#include "diff/sequence/lines.h"
#include "diff/sequence/myers.h"

// The changed lines of a text as hunks, with their changed words marked:
//
//   @@ -3 +3 @@ local function drive()
//   -  speed = 10
//   +  speed = 25
namespace gd::inline diff {

// "line endings CRLF -> LF"
Phrase LineEndingsPhrase(std::string_view old_text, std::string_view new_text);
// "3 lines added, 1 removed". Empty if both are 0.
Phrase LineCountsPhrase(uint64_t added_count, uint64_t removed_count);

// Which part of a diff to show.
struct HunkScope {
  std::vector<Edit> omitted;  // Changed lines that are shown elsewhere. Either side may be empty.
  uint32_t old_offset = 0, new_offset = 0;  // The lines that precede the texts in their scripts.
};

// These write no hunks unless the options ask for them, and fail only if cancelled.
absl::Status AppendHunks(const LineDiff& diff, const HunkScope& scope, const ReportOptions& options,
                         std::vector<EntryLine>& lines);
// For a set of text, with no subject. `source` may hold its line diff already, or be null.
absl::StatusOr<HunkSection> TextChangeSection(const Change& change, const SourceEdit* source,
                                              const ReportOptions& options);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_REPORT_ENTRIES_HUNK_LINES_H_
