#include "diff/report/report.h"

#include <algorithm>
#include <array>
#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "diff/report/entries/report_options.h"
#include "diff/report/html/html_report.h"
#include "diff/report/json_report.h"
#include "diff/report/markdown_report.h"
#include "diff/report/text_report.h"
#include "diff/script/diff.h"

namespace gd::inline diff {
namespace {

constexpr std::array<ReportWriter, 6> kReportWriters = {{
    {ReportFormat::kText, "text", TextReport, TextReport},
    {ReportFormat::kJson, "json", JsonReport, JsonReport},
    {ReportFormat::kStat, "stat", StatReport, StatReport},
    {ReportFormat::kMarkdown, "markdown", MarkdownReport, MarkdownReport},
    {ReportFormat::kHtml, "html", HtmlReport, HtmlReport},
    {ReportFormat::kSummary, "summary", SummaryReport, SummaryReport},
}};

const ReportWriter& WriterOf(const ReportOptions& options) {
  return *std::ranges::find(kReportWriters, options.format, &ReportWriter::format);
}

}  // namespace

std::span<const ReportWriter> ReportWriters() { return kReportWriters; }

absl::StatusOr<std::string> MakeReport(const Diff& diff, const ReportOptions& options) {
  return WriterOf(options).of_diff(diff, options);
}

absl::StatusOr<std::string> MakeReport(std::span<const FileDiff> files,
                                       const ReportOptions& options) {
  return WriterOf(options).of_files(files, options);
}

}  // namespace gd::inline diff
