#include "diff/report/html/html_report.h"

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_replace.h"
#include "base/status.h"
#include "base/text.h"
#include "bazel/embedded_file.h"
#include "diff/report/html/instance_details.h"
#include "diff/report/html/json_pool.h"
#include "diff/report/html/merged_tree.h"
#include "diff/report/html/overview.h"
#include "diff/report/html/page_files.h"
#include "diff/report/html/part_records.h"
#include "diff/report/report.h"
#include "diff/report/summary.h"
#include "diff/script/diff.h"

namespace gd {
namespace {

constexpr std::string_view kDataMarker = "<!--data-->\n";

std::string TreeJson(const MergedTree& merged, JsonPool& pool) {
  JsonArray parents, names, classes, marks;
  for (NodeId node = 0; node < merged.tree.size(); ++node) {
    parents.Add(static_cast<int32_t>(merged.tree.parent(node)));
    names.Add(pool.InternText(merged.nodes[node].name));
    classes.Add(pool.InternText(merged.nodes[node].class_name));
    marks.Add(static_cast<int>(merged.nodes[node].mark));
  }
  return Concat(R"("parents":)", parents.Finish(), R"(,"names":)", names.Finish(), R"(,"classes":)",
                classes.Finish(), R"(,"marks":)", marks.Finish());
}

class HtmlPage {
 public:
  explicit HtmlPage(const ReportOptions& options) : options_(options) {
    const std::string_view page = EmbeddedContent(HtmlPageFiles(), "report.html");
    const size_t marker = page.find(kDataMarker);
    html_ = page.substr(0, marker);
    tail_ = page.substr(marker + kDataMarker.size());
  }

  // Each file has its own elements, so that the page parses only the file that it shows.
  absl::Status AddFile(std::string_view title, std::string_view summary, FileDiff::State state,
                       const Diff* diff) {
    const bool has_data = diff != nullptr && !diff->equal();
    if (has_data) GD_RETURN_IF_ERROR(AddData(*diff));
    files_.Add(Concat(R"({"title":)", PrintableJson(title), R"(,"summary":)",
                      PrintableJson(summary), R"(,"state":)", static_cast<int>(state), "}"));
    ++file_count_;
    return absl::OkStatus();
  }

  std::string Finish(std::string_view summary) {
    AddJson("index",
            Concat(R"({"summary":)", PrintableJson(summary), R"(,"files":)", files_.Finish(), "}"));
    if (has_parts_) html_ += EmbeddedContent(HtmlPageFiles(), "three.html");
    html_ += tail_;
    return std::move(html_);
  }

 private:
  absl::Status AddData(const Diff& diff) {
    GD_ASSIGN_OR_RETURN(const MergedTree merged, MergeTrees(diff));
    JsonPool pool;
    const std::string tree = TreeJson(merged, pool);
    GD_ASSIGN_OR_RETURN(const std::string details, DetailsJson(diff, merged, options_, pool));
    GD_ASSIGN_OR_RETURN(const std::string overview, OverviewJson(diff, merged, options_));
    AddJson(Concat("file-", file_count_),
            Concat("{", tree, R"(,"details":)", details, R"(,"overview":)", overview, R"(,"pool":)",
                   pool.Finish(), "}"));
    if (const std::string parts = PartRecords(diff, merged, options_.verbose); !parts.empty()) {
      Append(html_, R"(<script type="text/plain" id="parts-)", file_count_, R"(">)",
             absl::Base64Escape(parts), "</script>\n");
      has_parts_ = true;
    }
    return absl::OkStatus();
  }

  // With no "<" left, nothing can end the element or open a comment in it.
  void AddJson(std::string_view id, const std::string& json) {
    Append(html_, R"(<script type="application/json" id=")", id, R"(">)",
           absl::StrReplaceAll(json, {{"<", "\\u003c"}}), "</script>\n");
  }

  const ReportOptions& options_;
  std::string html_;
  std::string_view tail_;
  JsonArray files_;
  size_t file_count_ = 0;
  bool has_parts_ = false;
};

}  // namespace

absl::StatusOr<std::string> HtmlReport(const Diff& diff, const ReportOptions& options) {
  HtmlPage page(options);
  const std::string summary = Summarize(diff);
  GD_RETURN_IF_ERROR(page.AddFile("", summary, FileDiff::State::kCompared, &diff));
  return page.Finish(summary);
}

absl::StatusOr<std::string> HtmlReport(std::span<const FileDiff> files,
                                       const ReportOptions& options) {
  HtmlPage page(options);
  for (const FileDiff& file : files) {
    if (file.equal()) continue;
    GD_RETURN_IF_ERROR(
        page.AddFile(FileTitle(file), FileSummary(file), file.state, file.diff.get()));
  }
  return page.Finish(SummarizeFiles(files));
}

}  // namespace gd
