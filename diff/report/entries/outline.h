#ifndef GOLDENDIFF_DIFF_REPORT_ENTRIES_OUTLINE_H_
#define GOLDENDIFF_DIFF_REPORT_ENTRIES_OUTLINE_H_

#include <cstddef>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "diff/report/entries/entry.h"
#include "diff/report/entries/report_options.h"
#include "diff/script/diff.h"

// The entries of a report for people: one for each cause, folded if they would not fit a screen.
// Each change is in exactly one entry. With `verbose`, each entry is about one instance.
//
//   GD_RETURN_IF_ERROR(VisitEntries(diff, options, notices.size(), [&](ReportEntry entry) {
//     AppendEntry(text, entry, TextStyle::kPlain);
//   }));
namespace gd::inline diff {

// The lines that a text report should stay within, apart from hunks.
inline constexpr size_t kReportLineBudget = 40;

// `notice_count` lines of the budget are left to the caller. Fails only if cancelled.
absl::Status VisitEntries(const Diff& diff, const ReportOptions& options, size_t notice_count,
                          absl::FunctionRef<void(ReportEntry)> visit);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_REPORT_ENTRIES_OUTLINE_H_
