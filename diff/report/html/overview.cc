#include "diff/report/html/overview.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/status/status.h"
#include "base/json_writer.h"
#include "base/status.h"
#include "codec/model/value.h"
#include "diff/causes/arrivals.h"
#include "diff/causes/cause.h"
#include "diff/causes/causes.h"
#include "diff/report/entries/describer.h"
#include "diff/report/entries/entry.h"
#include "diff/report/entries/notices.h"
#include "diff/report/entries/report_options.h"
#include "diff/report/html/json_pool.h"
#include "diff/report/html/merged_tree.h"
#include "diff/script/diff.h"
#include "golden/path/quoting.h"

namespace gd::inline diff {
namespace {

// Leaves the entry's object open.
void WriteEntryWords(JsonWriter& json, const ReportEntry& entry) {
  json.BeginObject().Key("sign").String(SignOf(entry.kind));
  WritePhrase(json.Key("subject"), entry.subject).Key("lines").BeginArray();
  if (!entry.action.empty()) WritePhrase(json, entry.action);
  for (const EntryLine& line : entry.lines) {
    if (line.kind == EntryLine::Kind::kProperty || line.kind == EntryLine::Kind::kNote) {
      WritePhrase(json, line.phrase);
    }
  }
  json.EndArray();
}

void WriteMembers(JsonWriter& json, std::vector<NodeId> members) {
  std::ranges::sort(members);
  members.erase(std::ranges::unique(members).begin(), members.end());
  json.Key("members").BeginArray();
  for (const NodeId member : members) json.Number(member);
  json.EndArray();
}

void WriteNotices(JsonWriter& json, const Diff& diff, const MergedTree& merged, bool verbose) {
  const std::vector<ReportEntry> notices = NoticesOf(diff, verbose);
  if (notices.empty()) return;
  const std::vector<Arrival> arrivals = FindArrivals(diff);
  // Each notice stands for the next run of arrivals of one kind.
  auto arrival = arrivals.begin();
  for (const ReportEntry& notice : notices) {
    WriteEntryWords(json, notice);
    const ArrivalKind kind = arrival->kind;
    json.Key("kind").String(kArrivalKindNames[static_cast<size_t>(kind)]);
    json.Key("arrivals").BeginArray();
    std::vector<NodeId> members;
    for (; arrival != arrivals.end() && arrival->kind == kind; ++arrival) {
      const NodeId node = merged.node_of_new[arrival->id];
      if (node == kNoInstance) continue;
      members.push_back(node);
      json.BeginArray()
          .Number(node)
          .Number(arrival->line)
          .String(Printable(arrival->text))
          .EndArray();
    }
    WriteMembers(json.EndArray(), members);
    json.EndObject();
  }
}

void WriteCause(JsonWriter& json, const ReportEntry& entry, const Cause& cause,
                const MergedTree& merged) {
  WriteEntryWords(json, entry);
  std::vector<NodeId> members;
  NodeMark mark = NodeMark::kNone;
  for (const uint32_t change : cause.changes) {
    members.push_back(merged.node_of_change[change]);
    mark = std::max(mark, merged.mark_of_change[change]);
  }
  WriteMembers(json, members);
  json.Key("kind").String(cause.kind()).Key("mark").Number(static_cast<int>(mark));
  json.EndObject();
}

}  // namespace

absl::Status WriteOverview(JsonWriter& json, const Diff& diff, const Explanation& explanation,
                           const MergedTree& merged, const ReportOptions& options) {
  WriteNotices(json.BeginArray(), diff, merged, options.verbose);
  const ReportOptions brief{.hunks = false, .execution = options.execution};
  Describer describer(diff, explanation.sources, brief);
  for (const Cause& cause : explanation.causes) {
    GD_ASSIGN_OR_RETURN(const ReportEntry entry, DescribeCause(describer, cause));
    WriteCause(json, entry, cause, merged);
  }
  json.EndArray();
  return absl::OkStatus();
}

}  // namespace gd::inline diff
