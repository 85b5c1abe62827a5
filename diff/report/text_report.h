#ifndef GOLDENDIFF_DIFF_REPORT_TEXT_REPORT_H_
#define GOLDENDIFF_DIFF_REPORT_TEXT_REPORT_H_

#include <cstdint>
#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "diff/report/entry.h"
#include "diff/report/report.h"
#include "diff/script/diff.h"

namespace gd {

enum class TextStyle : uint8_t {
  kPlain,
  kColor,
  kPatch,  // The sign of each changed line stands at column 0, where highlighters look for it.
};

void AppendEntry(std::string& text, const ReportEntry& entry, TextStyle style);

// These write ReportFormat::kStat too.
absl::StatusOr<std::string> TextReport(const Diff& diff, const ReportOptions& options);
absl::StatusOr<std::string> TextReport(std::span<const FileDiff> files,
                                       const ReportOptions& options);

}  // namespace gd

#endif  // GOLDENDIFF_DIFF_REPORT_TEXT_REPORT_H_
