#include "diff/report/html/html_report.h"

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_replace.h"
#include "base/json_writer.h"
#include "base/status.h"
#include "base/text.h"
#include "bazel/embedded_file.h"
#include "codec/model/value.h"
#include "diff/causes/causes.h"
#include "diff/report/entries/report_options.h"
#include "diff/report/entries/summary.h"
#include "diff/report/html/gui_data.h"
#include "diff/report/html/instance_details.h"
#include "diff/report/html/json_pool.h"
#include "diff/report/html/merged_tree.h"
#include "diff/report/html/overview.h"
#include "diff/report/html/page_files.h"
#include "diff/report/html/world_data.h"
#include "diff/script/diff.h"
#include "golden/path/quoting.h"

namespace gd::inline diff {
namespace {

constexpr std::string_view kDataMarker = "<!--data-->\n";

void WriteTree(JsonWriter& json, const MergedTree& merged, JsonPool& pool) {
  const auto write_column = [&](std::string_view key, const auto& number_of) {
    json.Key(key).BeginArray();
    for (NodeId node = 0; node < merged.tree.size(); ++node) json.Number(number_of(node));
    json.EndArray();
  };
  write_column("parents",
               [&](NodeId node) { return static_cast<int32_t>(merged.tree.parent(node)); });
  write_column("names", [&](NodeId node) { return pool.InternText(merged.nodes[node].name); });
  write_column("classes",
               [&](NodeId node) { return pool.InternText(merged.nodes[node].class_name); });
  write_column("marks", [&](NodeId node) { return static_cast<int>(merged.nodes[node].mark); });
}

// The name and the parent that each renamed or moved node had.
void WriteOldPlaces(JsonWriter& json, const Diff& diff, const MergedTree& merged, JsonPool& pool) {
  json.BeginObject();
  for (NodeId node = 0; node < merged.nodes.size(); ++node) {
    if (merged.nodes[node].mark != NodeMark::kMoved) continue;
    const InstanceId id = merged.nodes[node].old_id, parent = diff.old_view->tree().parent(id);
    json.Key(Concat(node)).BeginArray().Number(pool.InternText(diff.old_view->name(id)));
    json.Number(static_cast<int32_t>(parent == kNoInstance ? parent : merged.node_of_old[parent]));
    json.EndArray();
  }
  json.EndObject();
}

// "old.rbxl -> new.rbxl", or as much of that as is known.
std::string TitleOfPair(std::string_view old_name, std::string_view new_name) {
  if (old_name.empty() || old_name == new_name) return Printable(new_name);
  return Printable(new_name.empty() ? old_name : Concat(old_name, " -> ", new_name));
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
    files_.BeginObject().Key("title").String(title).Key("summary").String(summary);
    files_.Key("state").Number(static_cast<int>(state)).Key("hasData").Bool(has_data).EndObject();
    ++file_count_;
    return absl::OkStatus();
  }

  std::string Finish(std::string_view summary, bool is_list) {
    JsonWriter index(JsonWriter::kCompact);
    index.BeginObject().Key("summary").String(summary).Key("isList").Bool(is_list);
    index.Key("files").Raw(files_.EndArray().Finish());
    AddJson("index", index.EndObject().Finish());
    html_ += tail_;
    return std::move(html_);
  }

 private:
  absl::Status AddData(const Diff& diff) {
    GD_ASSIGN_OR_RETURN(const Explanation explanation, Explain(diff, options_.execution));
    GD_ASSIGN_OR_RETURN(const MergedTree merged, MergeTrees(diff, explanation.causes));
    GD_ASSIGN_OR_RETURN(const WorldData world, MakeWorldData(diff, merged, options_));
    JsonPool pool;
    JsonWriter json(JsonWriter::kCompact);
    WriteTree(json.BeginObject(), merged, pool);
    WriteOldPlaces(json.Key("oldPlaces"), diff, merged, pool);
    GD_RETURN_IF_ERROR(WriteDetails(json.Key("details"), diff, merged, options_, pool));
    GD_RETURN_IF_ERROR(WriteOverview(json.Key("entries"), diff, explanation, merged, options_));
    WriteGuis(json.Key("guis"), diff, merged, options_.verbose, pool);
    json.Key("hasWorld").Bool(!world.json.empty()).Key("changesWorld").Bool(world.has_changes);
    AddJson(Concat("file-", file_count_), json.Key("pool").Raw(pool.Finish()).EndObject().Finish());
    if (!world.json.empty()) AddJson(Concat("world-", file_count_), world.json);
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
  JsonWriter files_ = OpenArray();
  size_t file_count_ = 0;
};

}  // namespace

absl::StatusOr<std::string> HtmlReport(const Diff& diff, const ReportOptions& options) {
  HtmlPage page(options);
  const std::string summary = Summarize(diff);
  GD_RETURN_IF_ERROR(page.AddFile(TitleOfPair(options.old_name, options.new_name), summary,
                                  FileDiff::State::kCompared, &diff));
  return page.Finish(summary, /*is_list=*/false);
}

absl::StatusOr<std::string> HtmlReport(std::span<const FileDiff> files,
                                       const ReportOptions& options) {
  HtmlPage page(options);
  for (const FileDiff& file : files) {
    if (!IsWorthListing(file)) continue;
    GD_RETURN_IF_ERROR(
        page.AddFile(FileTitle(file), FileSummary(file), file.state, file.diff.get()));
  }
  return page.Finish(SummarizeFiles(files), /*is_list=*/true);
}

}  // namespace gd::inline diff
