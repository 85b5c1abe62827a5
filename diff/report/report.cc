#include "diff/report/report.h"

#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "diff/report/json_report.h"
#include "diff/report/markdown_report.h"
#include "diff/report/text_report.h"
#include "diff/script/diff.h"

namespace gd {
namespace {

template <typename Input>
absl::StatusOr<std::string> InFormat(const Input& input, const ReportOptions& options) {
  switch (options.format) {
    case ReportFormat::kJson:
      return JsonReport(input, options);
    case ReportFormat::kMarkdown:
      return MarkdownReport(input, options);
    case ReportFormat::kText:
    case ReportFormat::kStat:
      break;
  }
  return TextReport(input, options);
}

}  // namespace

absl::StatusOr<std::string> MakeReport(const Diff& diff, const ReportOptions& options) {
  return InFormat(diff, options);
}

absl::StatusOr<std::string> MakeReport(std::span<const FileDiff> files,
                                       const ReportOptions& options) {
  return InFormat(files, options);
}

}  // namespace gd
