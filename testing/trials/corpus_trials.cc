#include "testing/trials/corpus_trials.h"

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/os/files.h"
#include "base/text.h"
#include "golden/generate/place.h"
#include "golden/generate/random.h"
#include "golden/generate/resave.h"
#include "golden/load/load.h"
#include "golden/save/save.h"
#include "testing/support/shared_files.h"
#include "testing/support/status_matchers.h"

namespace gd::inline harness {
namespace {

TrialBase BaseOf(std::string name, const std::shared_ptr<const Document>& document) {
  Random random(0xba5e0000'00000000);
  return {std::move(name), Must(View::Create(WithNewIds(document, random), {})),
          Must(View::Create(WithoutIds(document), {}))};
}

void ForEachGeneratedTrial(const TrialOptions& options,
                           absl::FunctionRef<void(const TrialBase&, uint64_t seed)> run) {
  for (uint64_t seed = options.first_seed; seed < options.first_seed + options.count; ++seed) {
    run(BaseOf("a generated place", std::make_shared<Document>(GeneratePlace(seed, 120))), seed);
  }
}

}  // namespace

void ForEachTrial(const TrialOptions& options,
                  absl::FunctionRef<void(const TrialBase&, uint64_t seed)> run) {
  if (options.generated) return ForEachGeneratedTrial(options, run);
  // Above this size, a file of twice the size gets half as many trials.
  constexpr uint64_t kLargeSize = 100'000;
  struct WeightedFile {
    std::string path;
    uint64_t weight;
  };
  std::vector<WeightedFile> files;
  for (const std::string& path : SharedModels("corpus/files")) {
    const uint64_t size = std::filesystem::file_size(path);
    files.push_back({path, 1000 * kLargeSize / std::max(size, kLargeSize)});
  }
  std::map<std::string, std::vector<uint64_t>> seeds_by_path;
  for (uint64_t seed = options.first_seed; seed < options.first_seed + options.count; ++seed) {
    seeds_by_path[Random(~seed).PickByWeight(files).path].push_back(seed);
  }
  for (const auto& [path, seeds] : seeds_by_path) {
    const TrialBase base = BaseOf(std::filesystem::path(path).filename(), Must(LoadDocument(path)));
    for (const uint64_t seed : seeds) run(base, seed);
  }
}

std::shared_ptr<const Document> SavedRevision(const Revision& revision, IdMode mode, bool drifts,
                                              uint64_t seed) {
  Random random(seed + (uint64_t{1} << 40));
  auto document = drifts ? WithDrift(revision.document, random) : revision.document;
  if (mode == IdMode::kKept) return document;
  return mode == IdMode::kRenewed ? WithNewIds(document, random) : WithoutIds(document);
}

bool IdsLast(const TrialBase& base, const Revision& revision, IdMode mode) {
  for (InstanceId id = 0; mode == IdMode::kKept && id < revision.new_ids.size(); ++id) {
    if (revision.new_ids[id] != kNoInstance &&
        Identical(base.with_ids->document().Find(id, "UniqueId"),
                  revision.document->Find(revision.new_ids[id], "UniqueId")))
      return true;
  }
  return false;
}

void SaveTrialFile(const TrialOptions& options, uint64_t seed, std::string_view role,
                   const Document& document) {
  if (options.save_folder.empty()) return;
  std::filesystem::create_directories(options.save_folder);
  Must(WriteFileAtomically(Concat(options.save_folder, "/", seed, "-", role, ".rbxlx"),
                           Must(EncodeDocument(document, Encoding::kXml))));
}

std::string EditsText(const Revision& revision) {
  std::string text;
  for (const BuilderEdit& edit : revision.edits) Append(text, text.empty() ? "" : "; ", edit.text);
  return text;
}

}  // namespace gd::inline harness
