#include "lib/json_reports.h"

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_join.h"
#include "base/text.h"
#include "codec/model/document.h"
#include "diff/merge/conflict_report.h"
#include "diff/merge/merge.h"
#include "diff/report/json_string.h"
#include "golden/generate/edits.h"
#include "golden/path/path.h"
#include "lib/suite/results.h"

namespace gd {
namespace {

// Not a tree of nlohmann/json, which allocates while it frees: out of memory, that ends the
// process.
class JsonObject {
 public:
  JsonObject& Json(std::string_view key, std::string_view json) {
    Append(members_, members_.empty() ? "\"" : ", \"", key, "\": ", json);
    return *this;
  }
  JsonObject& Bool(std::string_view key, bool value) { return Json(key, value ? "true" : "false"); }
  JsonObject& Number(std::string_view key, uint64_t value) { return Json(key, Concat(value)); }
  JsonObject& String(std::string_view key, std::string_view value) {
    AppendJsonString(Json(key, "").members_, value);
    return *this;
  }
  template <typename Text>
  JsonObject& Strings(std::string_view key, const std::vector<Text>& values) {
    const auto append = [](std::string* json, const Text& text) { AppendJsonString(*json, text); };
    return Json(key, Concat("[", absl::StrJoin(values, ", ", append), "]"));
  }
  // One to a line, as in the JSON of a diff.
  JsonObject& Objects(std::string_view key, std::span<const JsonObject> objects) {
    const auto append = [](std::string* json, const JsonObject& object) {
      Append(*json, "\n  {", object.members_, "}");
    };
    return Json(key,
                Concat("[", absl::StrJoin(objects, ",", append), objects.empty() ? "]" : "\n]"));
  }

  std::string AsReport() const { return Concat("{\"version\": 1, ", members_, "}\n"); }

 private:
  std::string members_;
};

std::vector<std::string_view> FilesWith(Outcome outcome, const SuiteResults& results) {
  std::vector<std::string_view> files;
  for (const TestResult& test : results.tests) {
    if (test.outcome == outcome) files.push_back(test.file);
  }
  return files;
}

void AddFailures(std::span<const TestResult> tests, const SourceResult* source,
                 std::vector<JsonObject>& failures) {
  for (const TestResult& test : tests) {
    if (test.outcome != Outcome::kFailed) continue;
    JsonObject& entry = failures.emplace_back();
    entry.String("kind", test.kind).String("file", test.file).Strings("path", test.unit);
    entry.String("error", WithoutColors(test.message));
    if (source != nullptr) entry.String("source", source->name);
  }
}

}  // namespace

std::string JsonReport(const Merged& merged) {
  std::vector<JsonObject> conflicts;
  for (const Conflict& conflict : merged.conflicts) {
    JsonObject& entry = conflicts.emplace_back();
    entry.String("kind", ConflictKindName(conflict.kind)).String("class", conflict.class_name);
    entry.Strings("path", conflict.path);
    if (!conflict.property.empty()) entry.String("property", conflict.property);
    if (conflict.line != 0) entry.Number("line", conflict.line);
    entry.String("base", conflict.base).String("ours", conflict.ours);
    entry.String("theirs", conflict.theirs);
  }
  return JsonObject()
      .Bool("clean", merged.clean())
      .Number("resolved", merged.resolved_count)
      .Strings("warnings", merged.warnings)
      .Objects("conflicts", conflicts)
      .AsReport();
}

std::string JsonReport(const Planting& planting) {
  const Document &old_document = *planting.old_document, &new_document = *planting.new_document;
  std::vector<JsonObject> edits;
  for (const auto& [kind, old_id, new_id, property] : planting.edits) {
    JsonObject& entry = edits.emplace_back();
    entry.String("kind", EditKindName(kind));
    entry.String("class", old_id != kNoInstance ? old_document.class_name(old_id)
                                                : new_document.class_name(new_id));
    if (old_id != kNoInstance) {
      entry.Strings("old_path", PathNames(old_document, old_id)).Number("old_instance", old_id);
    }
    if (new_id != kNoInstance) {
      entry.Strings("path", PathNames(new_document, new_id)).Number("instance", new_id);
    }
    if (!property.empty()) entry.String("property", property);
  }
  return JsonObject().Objects("edits", edits).AsReport();
}

std::string JsonReport(const SuiteResults& results) {
  std::vector<JsonObject> failures, sources;
  if (!results.is_corpus) AddFailures(results.tests, nullptr, failures);
  for (const SourceResult& source : results.sources) {
    AddFailures(results.TestsOf(source), &source, failures);
    sources.emplace_back()
        .String("name", source.name)
        .Bool("ok", source.ok())
        .String("error", source.error)
        .Number("total", source.test_count)
        .Json("recorded", source.is_new ? "null" : Concat(source.recorded_count))
        .Strings("regressions", source.regressions)
        .Strings("fixed", source.fixed);
  }
  JsonObject report;
  report.Bool("ok", results.ok)
      .Number("passed", results.passed_count())
      .Number("failed", results.Count(Outcome::kFailed))
      .Number("skipped", results.Count(Outcome::kSkipped))
      .Number("total", results.tests.size())
      .Objects("failures", failures)
      .Strings("written", FilesWith(Outcome::kWritten, results))
      .Strings("removed", FilesWith(Outcome::kRemoved, results));
  if (results.is_corpus) report.Objects("sources", sources);
  return report.AsReport();
}

}  // namespace gd
