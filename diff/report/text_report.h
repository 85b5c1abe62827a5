#ifndef GOLDENDIFF_DIFF_REPORT_TEXT_REPORT_H_
#define GOLDENDIFF_DIFF_REPORT_TEXT_REPORT_H_

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "diff/report/entries/entry.h"
#include "diff/report/entries/report_options.h"
#include "diff/script/diff.h"

// The reports for a terminal. An entry of the text report reads:
//
//   ~ Part Car.Body  Anchored: false -> true
namespace gd::inline diff {

enum class TextStyle : uint8_t {
  kPlain,
  kColor,
  kPatch,  // The sign of each changed line stands at column 0, where highlighters look for it.
};

// The entry without its sections, and the lines of one of those.
void AppendEntry(std::string& text, const ReportEntry& entry, TextStyle style);
void AppendEntryLines(std::string& text, std::span<const EntryLine> lines, TextStyle style);

// What follows the entries if any is folded.
inline constexpr std::string_view kFoldRemark =
    "Nearby changes share lines. --only PATH shows an area in full, and --verbose all of them.";

absl::StatusOr<std::string> TextReport(const Diff& diff, const ReportOptions& options);
absl::StatusOr<std::string> TextReport(std::span<const FileDiff> files,
                                       const ReportOptions& options);
absl::StatusOr<std::string> StatReport(const Diff& diff, const ReportOptions& options);
absl::StatusOr<std::string> StatReport(std::span<const FileDiff> files,
                                       const ReportOptions& options);
absl::StatusOr<std::string> SummaryReport(const Diff& diff, const ReportOptions& options);
absl::StatusOr<std::string> SummaryReport(std::span<const FileDiff> files,
                                          const ReportOptions& options);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_REPORT_TEXT_REPORT_H_
