#include "diff/report/html/overview.h"

#include "absl/status/status.h"
#include "base/json_writer.h"
#include "base/status.h"
#include "codec/model/value.h"
#include "diff/causes/cause.h"
#include "diff/causes/causes.h"
#include "diff/report/entries/describer.h"
#include "diff/report/entries/entry.h"
#include "diff/report/entries/notices.h"
#include "diff/report/entries/report_options.h"
#include "diff/report/html/json_pool.h"
#include "diff/report/html/merged_tree.h"
#include "diff/script/diff.h"

namespace gd::inline diff {

absl::Status WriteOverview(JsonWriter& json, const Diff& diff, const MergedTree& merged,
                           const ReportOptions& options) {
  const auto write = [&](const ReportEntry& entry) {
    const NodeId node = entry.focus != kNoInstance ? merged.node_of_new[entry.focus]
                                                   : merged.node_of_change[entry.changes.front()];
    const NodeId marked =
        entry.changes.empty() ? node : merged.node_of_change[entry.changes.front()];
    json.BeginObject().Key("node").Number(node);
    json.Key("mark").Number(static_cast<int>(merged.nodes[marked].mark));
    WritePhrase(json.Key("subject"), entry.subject).Key("lines").BeginArray();
    if (!entry.action.empty()) WritePhrase(json, entry.action);
    for (const EntryLine& line : entry.lines) {
      if (line.kind == EntryLine::Kind::kProperty) WritePhrase(json, line.phrase);
    }
    json.EndArray().EndObject();
  };
  json.BeginArray();
  for (const ReportEntry& notice : NoticesOf(diff, options.verbose)) write(notice);
  // The page scrolls, and lists the entries below any instance, so none needs to be folded.
  GD_ASSIGN_OR_RETURN(const Explanation explanation, Explain(diff, options.execution));
  const ReportOptions brief{.hunks = false, .execution = options.execution};
  Describer describer(diff, explanation.sources, brief);
  for (const Cause& cause : explanation.causes) {
    GD_ASSIGN_OR_RETURN(const ReportEntry entry, DescribeCause(describer, cause));
    write(entry);
  }
  json.EndArray();
  return absl::OkStatus();
}

}  // namespace gd::inline diff
