#include "diff/report/json_report.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "base/json_writer.h"
#include "base/status.h"
#include "diff/causes/arrivals.h"
#include "diff/report/entries/census.h"
#include "diff/report/entries/report_options.h"
#include "diff/report/entries/summary.h"
#include "diff/report/json_causes.h"
#include "diff/report/json_changes.h"
#include "diff/script/diff.h"
#include "golden/path/path.h"
#include "golden/view/view.h"

namespace gd::inline diff {
namespace {

std::string_view StateName(const FileDiff& file) {
  switch (file.state) {
    case FileDiff::State::kAdded:
      return "added";
    case FileDiff::State::kRemoved:
      return "removed";
    case FileDiff::State::kUnreadable:
      return "unreadable";
    case FileDiff::State::kCompared:
      break;
  }
  return file.equal() ? "equal" : file.old_name.empty() ? "changed" : "renamed";
}

void WriteCauses(JsonWriter& json, std::span<const CauseRecord> causes) {
  json.Key("causes").BeginLines();
  for (const CauseRecord& cause : causes) {
    json.BeginObject().Key("kind").String(cause.kind).Key("text").String(cause.text);
    json.Key("facts").Raw(cause.facts).Key("changes").BeginArray();
    for (const uint32_t index : cause.changes) json.Number(index);
    json.EndArray().EndObject();
  }
  json.EndArray();
}

void WriteArrivals(JsonWriter& json, const Diff& diff) {
  json.Key("arrivals").BeginLines();
  for (const Arrival& arrival : FindArrivals(diff)) {
    json.BeginObject().Key("kind").String(kArrivalKindNames[static_cast<size_t>(arrival.kind)]);
    json.Key("path").Strings(PathNames(diff.new_view->document(), arrival.id));
    json.Key("instance").Number(arrival.id);
    if (arrival.line != 0) json.Key("line").Number(arrival.line);
    if (!arrival.text.empty()) json.Key("text").String(arrival.text);
    json.EndObject();
  }
  json.EndArray();
}

void WriteCensus(JsonWriter& json, const View& view) {
  const Census census = CensusOf(view);
  json.BeginObject().Key("instances").Number(census.instances).Key("parts").Number(census.parts);
  json.Key("scripts").Number(census.scripts).Key("lines").Number(census.lines).EndObject();
}

absl::Status WriteDiffFields(JsonWriter& json, const Diff& diff, const ReportOptions& options) {
  json.Key("equal").Bool(diff.equal()).Key("hidden").Number(diff.hidden_count);
  GD_RETURN_IF_ERROR(WriteChangesJson(json.Key("changes"), diff, options));
  GD_ASSIGN_OR_RETURN(const auto causes, CauseRecordsOf(diff, options.execution));
  WriteCauses(json, causes);
  WriteArrivals(json, diff);
  WriteCensus(json.Key("counts").BeginObject().Key("old"), *diff.old_view);
  WriteCensus(json.Key("new"), *diff.new_view);
  json.EndObject();
  if (IsUnsettled(diff)) json.Key("unsettled_conflicts").Bool(true);
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::string> JsonReport(const Diff& diff, const ReportOptions& options) {
  JsonWriter json;
  GD_RETURN_IF_ERROR(WriteDiffFields(json.BeginObject().Key("version").Number(1), diff, options));
  return json.EndObject().Finish() + "\n";
}

absl::StatusOr<std::string> JsonReport(std::span<const FileDiff> files,
                                       const ReportOptions& options) {
  uint64_t hidden_count = 0;
  for (const FileDiff& file : files) hidden_count += file.diff ? file.diff->hidden_count : 0;
  JsonWriter json;
  json.BeginObject().Key("version").Number(1);
  json.Key("equal").Bool(std::ranges::all_of(files, &FileDiff::equal));
  json.Key("hidden").Number(hidden_count).Key("files").BeginLines("");
  for (const FileDiff& file : files) {
    json.BeginObject().Key("name").String(file.name);
    if (!file.old_name.empty()) json.Key("old_name").String(file.old_name);
    json.Key("state").String(StateName(file));
    if (file.state == FileDiff::State::kUnreadable) json.Key("error").String(file.error);
    if (file.diff != nullptr) {
      GD_RETURN_IF_ERROR(WriteDiffFields(json, *file.diff, options));
    } else {
      json.Key("equal").Bool(file.state == FileDiff::State::kCompared).Key("hidden").Number(0);
      for (const char* key : {"changes", "causes", "arrivals"}) json.Key(key).Raw("[]");
    }
    json.EndObject();
  }
  return json.EndArray().EndObject().Finish() + "\n";
}

}  // namespace gd::inline diff
