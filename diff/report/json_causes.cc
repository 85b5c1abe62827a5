#include "diff/report/json_causes.h"

#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "absl/status/statusor.h"
#include "base/execution.h"
#include "base/json_writer.h"
#include "base/status.h"
#include "codec/model/value.h"
#include "diff/causes/cause.h"
#include "diff/causes/causes.h"
#include "diff/geometry/geometry.h"
#include "diff/report/entries/describer.h"
#include "diff/report/entries/entry.h"
#include "diff/report/entries/report_options.h"
#include "diff/script/diff.h"

namespace gd::inline diff {
namespace {

constexpr size_t kRecordsPerReport = 1024;

// By RenamePattern::Form.
constexpr std::array<std::string_view, 5> kRenameFormNames = {"replaced", "prefixed", "suffixed",
                                                              "recased", "numbered"};

// By Churn.
constexpr std::array<std::string_view, 6> kChurnNames = {
    "", "rojo-target", "hulls", "new-property", "dropped-property", "editor-state"};

// Writes the fields of each kind of facts. docs/reference/reports.md lists them.
struct FactsWriter {
  void operator()(const AlikeEdits&) {}
  void operator()(const WholeFile&) {}
  void operator()(const RepeatedEdit&) {}
  void operator()(const Reindentation&) {}
  void operator()(const LineEndingChange&) {}

  void operator()(const Regrouping& facts) {
    Numbers(facts.is_grouping ? "instances" : "old_instances", facts.containers);
  }
  void operator()(const RenamePattern& facts) {
    json.Key("form").String(kRenameFormNames[static_cast<size_t>(facts.form)]);
    json.Key("from").String(facts.from).Key("to").String(facts.to);
  }
  void operator()(const MovedCode& facts) {
    json.Key("blocks").BeginArray();
    for (const CodeBlock& block : facts.blocks) {
      json.BeginObject().Key("old_instance").Number(block.old_script);
      json.Key("old_start").Number(block.range.old_begin + 1);
      json.Key("old_count").Number(block.range.removed_count());
      json.Key("instance").Number(block.new_script);
      json.Key("new_start").Number(block.range.new_begin + 1);
      json.Key("new_count").Number(block.range.added_count());
      json.Key("edited").Bool(!block.edits.empty()).EndObject();
    }
    json.EndArray();
  }
  void operator()(const SharedMotion& facts) {
    const Turn turn = TurnOf(facts.rotation);
    Numbers("instances", facts.roots);
    json.Key("parts").Number(facts.part_count).Key("jittered").Number(facts.jitter_count);
    Floats("offset", facts.offset);
    Floats("axis", turn.axis);
    json.Key("degrees").Number(static_cast<float>(turn.degrees));
    json.Key("scale").Number(static_cast<float>(facts.scale));
  }
  void operator()(const PosedRig& facts) {
    json.Key("instance").Number(facts.rig).Key("joints").Number(facts.joint_count);
    json.Key("parts").Number(facts.part_count);
    Floats("offset", facts.offset);
  }
  void operator()(const EditedAnimation& facts) {
    json.Key("instance").Number(facts.animation).Key("added").Number(facts.added_count);
    json.Key("removed").Number(facts.removed_count).Key("edited").Number(facts.edited_count);
  }
  void operator()(const OneSidedProperty& facts) { json.Key("in_schema").Bool(facts.is_in_schema); }
  void operator()(const SaveChurn& facts) {
    json.Key("form").String(kChurnNames[static_cast<size_t>(facts.churn)]);
  }
  void operator()(const UnionDataStore& facts) { json.Key("instance").Number(facts.service); }
  void operator()(const SaveDrift& facts) {
    json.Key("roundings").Number(facts.rounding_count);
    json.Key("color_steps").Number(facts.color_step_count);
    json.Key("largest_rounding").Number(static_cast<float>(facts.largest_rounding));
  }

  void Numbers(std::string_view key, std::span<const InstanceId> ids) {
    json.Key(key).BeginArray();
    for (const InstanceId id : ids) json.Number(id);
    json.EndArray();
  }
  // The files hold floats, so further digits would be noise.
  void Floats(std::string_view key, const Triple& triple) {
    json.Key(key).BeginArray();
    for (const double number : triple) json.Number(static_cast<float>(number));
    json.EndArray();
  }

  JsonWriter& json;
};

}  // namespace

absl::StatusOr<std::vector<CauseRecord>> CauseRecordsOf(const Diff& diff,
                                                        const Execution& execution) {
  GD_ASSIGN_OR_RETURN(const Explanation explanation, Explain(diff, execution));
  const ReportOptions options{.hunks = false, .execution = execution};
  Describer describer(diff, explanation.sources, options);
  std::vector<CauseRecord> records;
  for (const Cause& cause : explanation.causes) {
    if (records.size() % kRecordsPerReport == 0) {
      GD_RETURN_IF_ERROR(execution.Report("reporting", records.size(), explanation.causes.size()));
    }
    GD_ASSIGN_OR_RETURN(ReportEntry entry, DescribeCause(describer, cause));
    JsonWriter json;
    std::visit(FactsWriter{json.BeginObject()}, cause.facts);
    records.push_back({cause.kind(), OneLineOf(entry).Text(), json.EndObject().Finish(),
                       std::move(entry.changes)});
  }
  return records;
}

}  // namespace gd::inline diff
