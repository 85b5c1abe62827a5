#include "lib/suite/corpus.h"

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <iterator>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "base/os/files.h"
#include "base/os/folders.h"
#include "base/status.h"
#include "base/text.h"
#include "diff/report/entries/summary.h"
#include "diff/script/diff.h"
#include "golden/load/load.h"
#include "golden/path/quoting.h"
#include "golden/save/save.h"
#include "golden/text/writer.h"
#include "golden/view/view.h"
#include "lib/suite/corpus_files.h"
#include "lib/suite/git_cache.h"
#include "lib/suite/shell.h"
#include "lib/suite/walk.h"

namespace gd::inline lib {
namespace {

namespace fs = std::filesystem;

// Whether `bytes` read back as what `view` shows.
absl::Status CheckReadsBack(const std::shared_ptr<const View>& view, std::string_view bytes,
                            const ReadOptions& options) {
  GD_ASSIGN_OR_RETURN(auto document, LoadDocumentFromBytes(bytes, nullptr, "", options));
  GD_ASSIGN_OR_RETURN(auto copy, View::Create(document, view->options(), options.execution));
  GD_ASSIGN_OR_RETURN(const Diff diff, DiffViews(view, copy, {.execution = options.execution}));
  return diff.equal() ? absl::OkStatus() : absl::InternalError(Summarize(diff));
}

// Through the file's own encoding, and through the golden text, with nothing hidden.
absl::Status CheckRoundTrips(const std::shared_ptr<const Document>& document,
                             const ReadOptions& options) {
  const Execution& execution = options.execution;
  if (document->encoding != Encoding::kBinary && document->encoding != Encoding::kXml) {
    return absl::InvalidArgumentError("the file is empty or a golden, not a model");
  }
  GD_ASSIGN_OR_RETURN(const auto view,
                      View::Create(document, {.raw = true, .ordered = true}, execution));
  const auto bytes = EncodeDocument(*document, document->encoding, {.execution = execution});
  GD_RETURN_IF_ERROR(WithPrefix(bytes.ok() ? CheckReadsBack(view, *bytes, options) : bytes.status(),
                                "saved and read again"));
  GD_ASSIGN_OR_RETURN(const std::string text, GoldenText(*view, execution));
  return WithPrefix(CheckReadsBack(view, text, options), "dumped and read again");
}

// `name` is the file's path within its source.
TestResult TryFile(const TestFile& file, const std::string& name, const SuiteSettings& settings,
                   const Execution& execution) {
  const auto failed = [&](std::string_view kind, const absl::Status& status) {
    return Failed(name, kind, ToStd(InFile(status, name).message()));
  };
  const ReadOptions options{settings.limits, execution};
  const absl::StatusOr<Input> input = ReadInput(file.path, settings.limits.max_bytes);
  if (!input.ok()) return failed(failure::kUnreadable, input.status());
  const auto document = LoadDocumentFromBytes(input->bytes, input->owner, "", options);
  if (!document.ok()) return failed(failure::kUnreadable, document.status());
  const absl::Status round_trips = CheckRoundTrips(*document, options);
  if (!round_trips.ok()) return failed(failure::kRoundTrip, round_trips);
  if (settings.exec.empty()) return {.file = name};
  const absl::Status ran = RunExec(settings, file.path, execution).status();
  return ran.ok() ? TestResult{.file = name} : failed(failure::kExec, ran);
}

absl::StatusOr<std::vector<TestResult>> TrySource(const CorpusSource& source,
                                                  const SuiteSettings& settings) {
  std::string folder = source.path;
  if (!source.git.empty()) {
    GD_ASSIGN_OR_RETURN(
        const std::string checkout,
        CachedCheckout(source.git, source.revision, settings.cache, settings.execution));
    folder = FromPath(ToPath(checkout) / ToPath(source.path));
  }
  GD_ASSIGN_OR_RETURN(std::vector<TestFile> files, FindTests({&folder, 1}));
  // If a folder cannot be listed, stop: an update would drop its files from the record.
  for (const TestFile& file : files) GD_RETURN_IF_ERROR(file.error);
  std::erase_if(files, [](const TestFile& file) { return !file.has_input; });
  if (files.empty()) return InFile(absl::NotFoundError("it holds no models or places"), folder);
  std::vector<TestResult> results(files.size());
  const auto test = [&](size_t index, const Execution& execution) {
    const fs::path path = ToPath(files[index].path), root = ToPath(folder);
    const fs::path name = path == root ? path.filename() : path.lexically_relative(root);
    results[index] = TryFile(files[index], FromPath(name.generic_u8string()), settings, execution);
    return absl::OkStatus();
  };
  GD_RETURN_IF_ERROR(ForEachFile(files.size(), settings.execution, source.name, test));
  return results;
}

std::set<std::string> FailingNames(const SuiteResults& results, const SourceResult& source) {
  std::set<std::string> names;
  for (const TestResult& test : results.TestsOf(source)) {
    if (test.outcome == Outcome::kFailed) names.insert(Printable(test.file));
  }
  return names;
}

absl::Status AddSource(const CorpusSource& source, const CorpusRecord& record,
                       const SuiteSettings& settings, SuiteResults& results) {
  SourceResult& result = results.sources.emplace_back(source.name, results.tests.size());
  absl::StatusOr<std::vector<TestResult>> tests = TrySource(source, settings);
  if (absl::IsCancelled(tests.status())) return tests.status();
  if (!tests.ok()) {
    result.error =
        Failed(source.name, failure::kUnreadable, ToStd(tests.status().message())).message;
    return absl::OkStatus();
  }
  result.test_count = tests->size();
  std::ranges::move(*tests, std::back_inserter(results.tests));
  const auto recorded = record.find(source.name);
  result.is_new = recorded == record.end();
  if (result.is_new) return absl::OkStatus();
  const std::set<std::string> failing = FailingNames(results, result);
  result.recorded_count = recorded->second.size();
  std::ranges::set_difference(failing, recorded->second, std::back_inserter(result.regressions));
  std::ranges::set_difference(recorded->second, failing, std::back_inserter(result.fixed));
  return absl::OkStatus();
}

absl::Status LowerRecord(const std::string& path, const SuiteResults& results) {
  // Read again, since another shard may have ended meanwhile.
  GD_ASSIGN_OR_RETURN(CorpusRecord record, ReadCorpusRecord(path));
  for (const SourceResult& source : results.sources) {
    if (source.is_new) record.try_emplace(source.name, FailingNames(results, source));
    for (const std::string& file : source.fixed) record[source.name].erase(file);
  }
  return WriteCorpusRecord(path, record);
}

}  // namespace

absl::StatusOr<SuiteResults> RunCorpus(const SuiteSettings& settings, bool update) {
  if (settings.paths.size() != 1) return absl::InvalidArgumentError("a corpus has one list");
  const std::string& list_path = settings.paths[0];
  const std::string record_path = RecordPathOf(list_path);
  GD_ASSIGN_OR_RETURN(std::vector<CorpusSource> sources, ReadCorpusList(list_path));
  GD_ASSIGN_OR_RETURN(const CorpusRecord record, ReadCorpusRecord(record_path));
  std::erase_if(sources, [&](const auto& source) { return !settings.PassesFilters(source.name); });
  if (sources.empty()) {
    return InFile(
        absl::InvalidArgumentError(settings.filters.empty() ? "the list has no [[source]]"
                                                            : "no source matches the filter"),
        list_path);
  }
  SuiteResults results{.is_corpus = true};
  bool can_lower = false;
  for (size_t index = 0; index < sources.size(); ++index) {
    if (!settings.InShard(index)) continue;
    GD_RETURN_IF_ERROR(AddSource(sources[index], record, settings, results));
    const SourceResult& source = results.sources.back();
    results.ok &= source.ok();
    can_lower |= source.is_new || !source.fixed.empty();
  }
  if (can_lower && update) {
    GD_RETURN_IF_ERROR(LowerRecord(record_path, results));
    results.note = "wrote " + Printable(record_path);
  } else if (can_lower) {
    results.note = "To record what is new or fixed, run again with --update.";
  }
  return results;
}

}  // namespace gd::inline lib
