#include <cstddef>
#include <string>
#include <utility>

#include "lib/suite/results.h"
#include "nlohmann/json.hpp"

namespace gd {

std::string JsonReport(const SuiteResults& results) {
  using Json = nlohmann::ordered_json;
  Json failures = Json::array(), written = Json::array(), removed = Json::array();
  auto source = results.sources.begin();
  for (size_t index = 0; index < results.tests.size(); ++index) {
    const TestResult& test = results.tests[index];
    if (test.outcome == Outcome::kWritten) written.push_back(test.file);
    if (test.outcome == Outcome::kRemoved) removed.push_back(test.file);
    if (test.outcome != Outcome::kFailed) continue;
    failures.push_back({{"kind", test.kind},
                        {"file", test.file},
                        {"path", test.unit},
                        {"error", WithoutColors(test.message)}});
    while (source != results.sources.end() && index >= source->first_test + source->test_count) {
      ++source;
    }
    if (source != results.sources.end()) failures.back()["source"] = source->name;
  }
  Json report = {{"version", 1},
                 {"ok", results.ok},
                 {"passed", results.passed_count()},
                 {"failed", results.Count(Outcome::kFailed)},
                 {"skipped", results.Count(Outcome::kSkipped)},
                 {"total", results.tests.size()},
                 {"failures", std::move(failures)},
                 {"written", std::move(written)},
                 {"removed", std::move(removed)}};
  for (const SourceResult& result : results.sources) {
    report["sources"].push_back({{"name", result.name},
                                 {"ok", result.ok()},
                                 {"error", result.error},
                                 {"total", result.test_count},
                                 {"recorded", result.is_new ? Json() : Json(result.recorded_count)},
                                 {"regressions", result.regressions},
                                 {"fixed", result.fixed}});
  }
  return report.dump(2, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace) + '\n';
}

}  // namespace gd
