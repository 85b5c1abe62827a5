#include "testing/trials/merge_trials.h"

#include <cstdint>
#include <iostream>
#include <memory>
#include <string>
#include <utility>

#include "diff/merge/conflict_report.h"
#include "diff/merge/merge.h"
#include "golden/generate/model.h"
#include "golden/load/load.h"
#include "golden/save/save.h"
#include "gtest/gtest.h"
#include "testing/oracles/diffing.h"
#include "testing/oracles/merge_trial.h"
#include "testing/support/shared_files.h"
#include "testing/support/trials.h"

namespace gd::inline diff {
namespace {

using Shared = std::shared_ptr<const Document>;

Shared SavedAndLoaded(const Document& document, Encoding encoding) {
  const auto bytes = std::make_shared<std::string>(Must(EncodeDocument(document, encoding)));
  return Must(LoadDocumentFromBytes(*bytes, bytes, "merged"));
}

void ExpectMergeGives(const Shared& base, const Shared& ours, const Shared& theirs,
                      const Shared& expected) {
  const Merged merged = Must(MergeDocuments(base, ours, theirs));
  EXPECT_EQ(ConflictsToText(merged.conflicts), "");
  EXPECT_EQ(Differences(MustDiff(expected, SavedAndLoaded(merged.document, ours->encoding))), "");
}

TEST(MergeTrialsTest, AChangeOnOneSideOrOnBothGivesThatChange) {
  GD_SKIP_WITHOUT_SHARED_FILES();
  for (const auto& [name, old_path, new_path] : HistoryPairs()) {
    SCOPED_TRACE(name);
    const Shared base = Must(LoadDocument(old_path)), changed = Must(LoadDocument(new_path));
    ExpectMergeGives(base, changed, base, changed);
    ExpectMergeGives(base, base, changed, changed);
    ExpectMergeGives(base, changed, changed, changed);
  }
}

TEST(MergeTrialsTest, IndependentEditsOfCorpusFilesMergeToTheExpectedModel) {
  GD_SKIP_WITHOUT_SHARED_FILES();
  int total = 0, clean = 0;
  uint64_t seed = 0;
  for (const std::string& path : SharedModels("corpus/files")) {
    const Shared document = Must(LoadDocument(path));
    for (uint32_t trial = 0; trial < Trials(8); ++trial) {
      // Two shuffles of one GUI would be two reorders, which is a real disagreement.
      const MergeTrial sides =
          Must(MakeMergeTrial(document, {.seed = ++seed,
                                         .edit_count = 1 + trial % 5,
                                         .shuffle_siblings = false,
                                         .remove_unique_ids = trial % 2 == 0}));
      Merged merged = Must(MergeDocuments(sides.ours.old_document, sides.ours.new_document,
                                          sides.theirs.new_document));
      ++total;
      if (!merged.clean()) {
        std::cout << path << ", seed " << seed << "\n" << ConflictsToText(merged.conflicts);
        continue;
      }
      ++clean;
      EXPECT_EQ(Differences(MustDiff(sides.expected, Share(std::move(merged.document)))), "")
          << path << ", seed " << seed;
    }
  }
  std::cout << clean << " of " << total << " merges are clean\n";
  EXPECT_GE(total, RunsEveryTrial() ? 700 : 20);
  EXPECT_GE(100 * clean, (RunsEveryTrial() ? 99 : 90) * total);
}

// `bazel run //testing/trials:run` runs ten times as many, and repeats any seed.
TEST(MergeTrialsTest, BuildersEditsNeverMergeCleanlyToAModelThatNeitherMeant) {
  GD_SKIP_WITHOUT_SHARED_FILES();
  constexpr uint64_t kTrialsInEachMode = 170;
  uint64_t first_seed = 0;
  for (const IdMode mode : {IdMode::kKept, IdMode::kRenewed, IdMode::kAbsent}) {
    const MergeResults results = RunMergeTrials({mode, first_seed, Trials(kTrialsInEachMode)});
    first_seed += kTrialsInEachMode;
    const MergeCounts& total = results.total;
    EXPECT_EQ(total.wrong, 0) << results.Text();
    EXPECT_GE(2 * total.clean, total.trials - 1) << results.Text();
    if (mode == IdMode::kKept) {
      EXPECT_LE(100 * total.independent_conflicts, total.independent) << results.Text();
    }
  }
}

TEST(MergeTrialsTest, TheSameHoldsOnGeneratedPlaces) {
  for (const IdMode mode : {IdMode::kKept, IdMode::kAbsent}) {
    const MergeResults results = RunMergeTrials({.mode = mode, .count = 200, .generated = true});
    EXPECT_EQ(results.total.wrong, 0) << results.Text();
    EXPECT_GE(2 * results.total.clean, results.total.trials) << results.Text();
  }
}

TEST(MergeTrialsTest, AnyTwoSidesGiveAFileThatLoads) {
  for (uint64_t seed = 0; seed < Trials(3'000); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Shared base = Share(GenerateModel(random, {.max_instances = 20, .wild = seed % 3 == 0}));
    const auto edited = [&] {
      Shared document = base;
      for (int round = 0; round < 2; ++round) {
        document =
            Must(PlantEdits(document, {.seed = random.Bits(), .edit_count = 4})).new_document;
      }
      return document;
    };
    const Shared ours = edited(), theirs = edited();
    const Merged merged = Must(MergeDocuments(base, ours, theirs));
    EXPECT_EQ(SavedAndLoaded(merged.document, Encoding::kXml)->instance_count(),
              merged.document.instance_count());
    EXPECT_TRUE(
        Must(MergeDocuments(base, ours, theirs, {.elsewhere = ConflictWinner::kTheirs})).clean());
    ASSERT_EQ(
        Differences(MustDiff(theirs, Share(Must(MergeDocuments(base, base, theirs)).document))),
        "");
    ASSERT_EQ(Differences(MustDiff(ours, Share(Must(MergeDocuments(base, ours, ours)).document))),
              "");
  }
}

}  // namespace
}  // namespace gd::inline diff
