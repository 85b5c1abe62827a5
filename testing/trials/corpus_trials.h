#ifndef GOLDENDIFF_TESTING_TRIALS_CORPUS_TRIALS_H_
#define GOLDENDIFF_TESTING_TRIALS_CORPUS_TRIALS_H_

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "codec/model/document.h"
#include "golden/generate/builder_edits.h"
#include "golden/view/view.h"

// Seeded trials on the corpus files. A seed decides the file and the edits, which are the same in
// every id mode, so `{.first_seed = 17, .count = 1}` repeats trial 17 of a longer run.
namespace gd::inline harness {

enum class IdMode : uint8_t {
  kKept,     // Every instance has a UniqueId, which lasts.
  kRenewed,  // The same, but the edited file has all new ones.
  kAbsent,
};

struct TrialOptions {
  IdMode mode = IdMode::kKept;
  uint64_t first_seed = 0, count = 0;
  std::string save_folder;  // If set, the files of each trial go there.
  bool generated = false;   // Uses small generated places, and needs no corpus.
};

struct TrialBase {
  std::string name;
  std::shared_ptr<const View> with_ids, without_ids;

  const std::shared_ptr<const View>& In(IdMode mode) const {
    return mode == IdMode::kAbsent ? without_ids : with_ids;
  }
};

// Loads each file once, and gives the larger ones fewer trials.
void ForEachTrial(const TrialOptions& options,
                  absl::FunctionRef<void(const TrialBase&, uint64_t seed)> run);

// The edited file as it is saved in this mode.
std::shared_ptr<const Document> SavedRevision(const Revision& revision, IdMode mode, bool drifts,
                                              uint64_t seed);

// Whether any instance still has its id. If none has, the files are those of IdMode::kRenewed.
bool IdsLast(const TrialBase& base, const Revision& revision, IdMode mode);

// Writes `SEED-ROLE.rbxlx`, if the options name a folder.
void SaveTrialFile(const TrialOptions& options, uint64_t seed, std::string_view role,
                   const Document& document);

std::string EditsText(const Revision& revision);  // "drag House; remove House.Door"

}  // namespace gd::inline harness

#endif  // GOLDENDIFF_TESTING_TRIALS_CORPUS_TRIALS_H_
