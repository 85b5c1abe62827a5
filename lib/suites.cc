// Suites, the corpus ratchet and units.

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/status.h"
#include "lib/call.h"
#include "lib/goldendiff.h"
#include "lib/json_reports.h"
#include "lib/options.h"
#include "lib/suite/corpus.h"
#include "lib/suite/results.h"
#include "lib/suite/run.h"
#include "lib/suite/settings.h"
#include "lib/suite/units.h"

struct gd_suite {
  gd::SuiteSettings settings;
};

struct gd_results {
  gd::SuiteResults results;
};

namespace gd::inline lib {
namespace {

template <typename Run>
gd_status RunSuite(const gd_suite* suite, const gd_options* options, gd_results** results,
                   gd_error** error, const Run& run) {
  return CreateHandle(results, error, [&]() -> absl::StatusOr<gd_results> {
    GD_RETURN_IF_ERROR(Require(suite));
    const gd_options& given = OrDefaults(options);
    SuiteSettings settings = suite->settings;
    settings.limits = given.limits;
    settings.view = given.view;
    settings.tolerance = given.tolerance;
    settings.report = given.report;
    settings.execution = ExecutionOf(given);
    GD_ASSIGN_OR_RETURN(SuiteResults content, run(settings));
    return gd_results{std::move(content)};
  });
}

Reviewer ReviewerOf(gd_review_fn review, void* user) {
  if (review == nullptr) return nullptr;
  return [=](std::string_view report, size_t index, size_t count) -> absl::StatusOr<Verdict> {
    gd_verdict verdict = GD_VERDICT_SKIP;
    GD_RETURN_IF_ERROR(
        CallbackStatus(review(user, report.data(), report.size(), index, count, &verdict)));
    static_assert(static_cast<int>(Verdict::kAccept) == GD_VERDICT_ACCEPT &&
                  static_cast<int>(Verdict::kReject) == GD_VERDICT_REJECT &&
                  static_cast<int>(Verdict::kQuit) == GD_VERDICT_QUIT);
    GD_RETURN_IF_ERROR(Require(verdict >= GD_VERDICT_SKIP && verdict <= GD_VERDICT_QUIT));
    return static_cast<Verdict>(verdict);
  };
}

}  // namespace
}  // namespace gd::inline lib

gd_status gd_suite_new(gd_suite** suite, gd_error** error) {
  return gd::CreateHandle(suite, error, [] { return gd_suite(); });
}

void gd_suite_free(gd_suite* suite) { delete suite; }

gd_status gd_suite_set(gd_suite* suite, const char* name, size_t name_size, const char* value,
                       size_t value_size, gd_error** error) {
  return gd::RunCall(error, [&]() -> absl::Status {
    GD_RETURN_IF_ERROR(gd::Require(suite));
    GD_ASSIGN_OR_RETURN(const auto name_text, gd::StringArgument(name, name_size));
    GD_ASSIGN_OR_RETURN(const auto value_text, gd::StringArgument(value, value_size));
    return suite->settings.Set(name_text, value_text);
  });
}

gd_status gd_suite_check(const gd_suite* suite, const gd_options* options, gd_results** results,
                         gd_error** error) {
  return gd::RunSuite(suite, options, results, error, gd::CheckSuite);
}

gd_status gd_suite_update(const gd_suite* suite, const gd_options* options, gd_review_fn review,
                          void* user, gd_results** results, gd_error** error) {
  return gd::RunSuite(suite, options, results, error, [&](const gd::SuiteSettings& settings) {
    return gd::UpdateSuite(settings, gd::ReviewerOf(review, user));
  });
}

gd_status gd_suite_corpus(const gd_suite* suite, int update, const gd_options* options,
                          gd_results** results, gd_error** error) {
  return gd::RunSuite(suite, options, results, error, [&](const gd::SuiteSettings& settings) {
    return gd::RunCorpus(settings, update != 0);
  });
}

void gd_results_free(gd_results* results) { delete results; }

int gd_results_ok(const gd_results* results) { return results != nullptr && results->results.ok; }

gd_status gd_results_report(const gd_results* results, const gd_options* options, gd_write_fn write,
                            void* user, gd_error** error) {
  return gd::RunCall(error, [&]() -> absl::Status {
    GD_RETURN_IF_ERROR(gd::Require(results));
    switch (gd::OrDefaults(options).report.format) {
      case gd::ReportFormat::kText:
        return gd::Write(write, user, gd::TextReport(results->results));
      case gd::ReportFormat::kJson:
        return gd::Write(write, user, gd::JsonReport(results->results));
      case gd::ReportFormat::kMarkdown:
        return gd::Write(write, user,
                         gd::MarkdownReport(results->results,
                                            gd::OrDefaults(options).report.markdown_size_limit));
      default:
        return absl::InvalidArgumentError(
            "format: the results of tests are text, json or markdown");
    }
  });
}

gd_status gd_results_junit(const gd_results* results, gd_write_fn write, void* user,
                           gd_error** error) {
  return gd::RunCall(error, [&]() -> absl::Status {
    GD_RETURN_IF_ERROR(gd::Require(results));
    return gd::Write(write, user, gd::JunitReport(results->results));
  });
}

gd_status gd_units_visit(const char* path, size_t path_size, const gd_options* options,
                         gd_unit_fn visit, void* user, gd_error** error) {
  return gd::RunCall(error, [&]() -> absl::Status {
    GD_RETURN_IF_ERROR(gd::Require(visit));
    GD_ASSIGN_OR_RETURN(const std::string file, gd::PathArgument(path, path_size));
    GD_ASSIGN_OR_RETURN(const std::vector<gd::Unit> units,
                        gd::ReadUnits(file, gd::OrDefaults(options).limits));
    for (const gd::Unit& unit : units) {
      std::vector<const char*> names;
      std::vector<size_t> sizes;
      for (const std::string& name : unit.path) {
        names.push_back(name.data());
        sizes.push_back(name.size());
      }
      GD_RETURN_IF_ERROR(gd::CallbackStatus(
          visit(user, unit.expected ? 1 : 0, names.data(), sizes.data(), names.size())));
    }
    return absl::OkStatus();
  });
}
