#include "lib/json_reports.h"

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/json_writer.h"
#include "codec/model/document.h"
#include "diff/merge/conflict_report.h"
#include "diff/merge/merge.h"
#include "golden/generate/edits.h"
#include "golden/path/path.h"
#include "lib/suite/results.h"

namespace gd::inline lib {
namespace {

JsonWriter BeginReport() {
  JsonWriter json;
  json.BeginObject().Key("version").Number(1);
  return json;
}

std::string EndReport(JsonWriter& json) { return json.EndObject().Finish() + "\n"; }

std::vector<std::string_view> FilesWith(Outcome outcome, const SuiteResults& results) {
  std::vector<std::string_view> files;
  for (const TestResult& test : results.tests) {
    if (test.outcome == outcome) files.push_back(test.file);
  }
  return files;
}

void WriteFailures(JsonWriter& json, std::span<const TestResult> tests,
                   const SourceResult* source) {
  for (const TestResult& test : tests) {
    if (test.outcome != Outcome::kFailed) continue;
    json.BeginObject().Key("kind").String(test.kind).Key("file").String(test.file);
    json.Key("path").Strings(test.unit).Key("error").String(WithoutColors(test.message));
    if (source != nullptr) json.Key("source").String(source->name);
    json.EndObject();
  }
}

void WriteSource(JsonWriter& json, const SourceResult& source) {
  json.BeginObject().Key("name").String(source.name).Key("ok").Bool(source.ok());
  json.Key("error").String(source.error).Key("total").Number(source.test_count).Key("recorded");
  source.is_new ? json.Null() : json.Number(source.recorded_count);
  json.Key("regressions")
      .Strings(source.regressions)
      .Key("fixed")
      .Strings(source.fixed)
      .EndObject();
}

}  // namespace

std::string JsonReport(const Merged& merged) {
  JsonWriter json = BeginReport();
  json.Key("clean").Bool(merged.clean()).Key("resolved").Number(merged.resolved_count);
  json.Key("warnings").Strings(merged.warnings).Key("conflicts").BeginLines();
  for (const Conflict& conflict : merged.conflicts) {
    json.BeginObject().Key("kind").String(ConflictKindName(conflict.kind));
    json.Key("class").String(conflict.class_name).Key("path").Strings(conflict.path());
    if (!conflict.property.empty()) json.Key("property").String(conflict.property);
    if (conflict.line != 0) json.Key("line").Number(conflict.line);
    json.Key("base").String(conflict.base).Key("ours").String(conflict.ours);
    json.Key("theirs").String(conflict.theirs);
    if (!conflict.which.empty()) json.Key("which").String(conflict.which);
    if (conflict.instance != kNoInstance) {
      json.Key("side").String(conflict.side).Key("instance").Number(conflict.instance);
    }
    json.Key("key").String(conflict.key).Key("group").Number(conflict.group);
    json.Key("cause").String(conflict.cause).Key("offers_both").Bool(conflict.offers_both);
    json.EndObject();
  }
  return EndReport(json.EndArray());
}

std::string JsonReport(const Planting& planting) {
  const Document &old_document = *planting.old_document, &new_document = *planting.new_document;
  JsonWriter json = BeginReport();
  json.Key("edits").BeginLines();
  for (const auto& [kind, old_id, new_id, property] : planting.edits) {
    json.BeginObject().Key("kind").String(EditKindName(kind)).Key("class");
    json.String(old_id != kNoInstance ? old_document.class_name(old_id)
                                      : new_document.class_name(new_id));
    if (old_id != kNoInstance) {
      json.Key("old_path")
          .Strings(PathNames(old_document, old_id))
          .Key("old_instance")
          .Number(old_id);
    }
    if (new_id != kNoInstance) {
      json.Key("path").Strings(PathNames(new_document, new_id)).Key("instance").Number(new_id);
    }
    if (!property.empty()) json.Key("property").String(property);
    json.EndObject();
  }
  return EndReport(json.EndArray());
}

std::string JsonReport(const SuiteResults& results) {
  JsonWriter json = BeginReport();
  json.Key("ok").Bool(results.ok).Key("passed").Number(results.passed_count());
  json.Key("failed").Number(results.Count(Outcome::kFailed));
  json.Key("skipped").Number(results.Count(Outcome::kSkipped));
  json.Key("total").Number(results.tests.size()).Key("failures").BeginLines();
  if (!results.is_corpus) WriteFailures(json, results.tests, nullptr);
  for (const SourceResult& source : results.sources)
    WriteFailures(json, results.TestsOf(source), &source);
  json.EndArray().Key("written").Strings(FilesWith(Outcome::kWritten, results));
  json.Key("removed").Strings(FilesWith(Outcome::kRemoved, results));
  if (results.is_corpus) {
    json.Key("sources").BeginLines();
    for (const SourceResult& source : results.sources) WriteSource(json, source);
    json.EndArray();
  }
  return EndReport(json);
}

}  // namespace gd::inline lib
