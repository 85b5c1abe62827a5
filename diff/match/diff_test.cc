#include "diff/script/diff.h"

#include <cstdint>
#include <filesystem>
#include <iostream>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "codec/model/editor.h"
#include "diff/report/report.h"
#include "gmock/gmock.h"
#include "golden/generate/edits.h"
#include "golden/generate/model.h"
#include "golden/generate/place.h"
#include "golden/load/load.h"
#include "gtest/gtest.h"
#include "testing/oracles/diffing.h"
#include "testing/oracles/script_check.h"
#include "testing/support/shared_files.h"
#include "testing/support/trials.h"
#include "testing/trials/identity_trials.h"

namespace gd::inline diff {
namespace {

TEST(DiffTest, EachHardCaseGivesItsExpectedReport) {
  int count = 0;
  for (const auto& entry : std::filesystem::directory_iterator("testdata/pairs")) {
    if (!entry.is_directory()) continue;
    SCOPED_TRACE(entry.path());
    const Diff diff = MustDiff(Must(LoadDocument(entry.path() / "old.golden")),
                               Must(LoadDocument(entry.path() / "new.golden")));
    EXPECT_EQ(ErrorOf(CheckScript(diff)), "");
    EXPECT_EQ(Must(MakeReport(diff)), ReadTestFile(entry.path() / "report.txt"));
    ++count;
  }
  EXPECT_GT(count, 10);
}

TEST(DiffTest, ScriptTurnsOldIntoNewForSeededPairs) {
  for (uint64_t seed = 0; seed < Trials(10'000); ++seed) {
    Random random(seed);
    const ModelOptions model{.wild = seed % 4 == 0};
    const auto old_document = Share(GenerateModel(random, model));
    // Unrelated models, and edits that overlap, leave the matcher the most room to go wrong.
    auto new_document = seed % 3 == 0 ? Share(GenerateModel(random, model)) : old_document;
    for (int round = 0; round < 2; ++round) {
      new_document =
          Must(PlantEdits(new_document, {.seed = random.Bits(), .edit_count = 3})).new_document;
    }
    const Diff diff =
        MustDiff(old_document, new_document, {.raw = seed % 5 == 0, .ordered = seed % 7 == 0});
    ASSERT_EQ(ErrorOf(CheckScript(diff)), "") << "seed " << seed << "\n" << Differences(diff);
  }
}

TEST(DiffTest, ShuffledSiblingsAreEqual) {
  for (uint64_t seed = 0; seed < Trials(3'000); ++seed) {
    Random random(seed);
    const Planting shuffled =
        Must(PlantEdits(Share(GenerateModel(random, {.max_instances = 80})),
                        {.seed = seed, .edit_count = 0, .remove_unique_ids = true}));
    ASSERT_EQ(Differences(MustDiff(shuffled.old_document, shuffled.new_document)), "") << seed;
  }
}

TEST(DiffTest, ScriptTurnsOldIntoNewForEveryHistoryPair) {
  GD_SKIP_WITHOUT_SHARED_FILES();
  for (const auto& [name, old_path, new_path] : HistoryPairs()) {
    const auto old_document = Must(LoadDocument(old_path));
    const auto new_document = Must(LoadDocument(new_path));
    EXPECT_EQ(ErrorOf(CheckScript(MustDiff(old_document, new_document))), "") << name;
    EXPECT_EQ(
        ErrorOf(CheckScript(MustDiff(new_document, old_document, {.raw = true, .ordered = true}))),
        "")
        << name;
  }
}

TEST(DiffTest, ScriptTurnsOldIntoNewForEveryChainStep) {
  GD_SKIP_WITHOUT_SHARED_FILES();
  std::filesystem::path chain;
  std::shared_ptr<const Document> previous;
  for (const std::filesystem::path path : SharedModels("chains")) {
    if (!RunsEveryTrial() && std::filesystem::file_size(path) > 100'000) continue;
    const auto document = Must(LoadDocument(path));
    if (path.parent_path() == chain) {
      EXPECT_EQ(ErrorOf(CheckScript(MustDiff(previous, document))), "") << path;
    }
    chain = path.parent_path();
    previous = document;
  }
}

TEST(DiffTest, BuildersEditsKeepTheirTrueIdentities) {
  GD_SKIP_WITHOUT_SHARED_FILES();
  for (const IdMode mode : {IdMode::kKept, IdMode::kRenewed, IdMode::kAbsent}) {
    const IdentityResults results = RunIdentityTrials({.mode = mode, .count = Trials(300)});
    EXPECT_GT(results.total.trials, 0);
    EXPECT_EQ(results.total.wrong, 0) << results.Text();
    if (!RunsEveryTrial()) continue;
    EXPECT_LT(50 * results.total.distinct_in_doubt, results.total.distinct_edited)
        << results.Text();
  }
}

struct Plantings {
  uint32_t edit_count;
  uint64_t count_per_file;
  int percent;
};

class SmallScriptTest : public testing::TestWithParam<Plantings> {};

TEST_P(SmallScriptTest, HasNoMoreOperationsThanEditsWerePlanted) {
  GD_SKIP_WITHOUT_SHARED_FILES();
  const auto [edit_count, count_per_file, percent] = GetParam();
  int total = 0, small = 0;
  uint64_t seed = 0;
  for (const std::string& path : SharedModels("corpus/files")) {
    const auto document = Must(LoadDocument(path));
    for (uint64_t trial = 0; trial < Trials(count_per_file); ++trial) {
      const Planting planting = Must(PlantEdits(
          document, {.seed = ++seed, .edit_count = edit_count, .remove_unique_ids = true}));
      if (planting.edits.empty()) continue;
      const Diff diff = MustDiff(planting.old_document, planting.new_document);
      ASSERT_FALSE(diff.equal()) << path << ", seed " << seed;
      ++total;
      if (diff.changes.size() <= planting.edits.size()) {
        ++small;
      } else {
        std::cout << path << ", seed " << seed << ": " << diff.changes.size() << " operations for "
                  << planting.edits.size() << " edits\n";
      }
    }
  }
  std::cout << small << " of " << total << " scripts are small\n";
  EXPECT_GE(100 * small, (RunsEveryTrial() ? percent : 90) * total);
}

INSTANTIATE_TEST_SUITE_P(Corpus, SmallScriptTest,
                         testing::Values(Plantings{1, 4, 100}, Plantings{10, 2, 99},
                                         Plantings{100, 2, 99}));

// Siblings that are all called Part, each set up by `fill`, in an order that `seed` decides.
template <typename Fill>
std::shared_ptr<const Document> Namesakes(uint32_t count, uint64_t seed, Fill fill) {
  DocumentEditor editor;
  editor.Add(kNoInstance, "Model");
  Random random(seed);
  for (uint32_t i = 0; i < count; ++i) {
    const InstanceId id = editor.Add(0, "Part");
    editor.SetRank(id, static_cast<double>(random.Below(1 << 30)));
    fill(editor, id);
  }
  return Share(Must(std::move(editor).Finish()));
}

CFrame OnAGrid(InstanceId id) {
  const InstanceId x = id % 50 * 4, y = id / 50 % 7, z = id / 350 * 3;
  return {{static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)}};
}

TEST(DiffTest, ThousandsOfNamesakesThatAllChangeKeepTheirPartners) {
  const auto parts = [](uint64_t seed, float transparency) {
    return Namesakes(5'000, seed, [&](DocumentEditor& editor, InstanceId id) {
      editor.Set(id, "CFrame", Type::kCFrame, OnAGrid(id));
      editor.Set(id, "Transparency", Type::kFloat, transparency);
    });
  };
  const Diff diff = MustDiff(parts(1, 0.25F), parts(2, 0.5F));
  EXPECT_EQ(diff.changes.size(), 5'000);
  EXPECT_THAT(diff.changes, testing::Each(testing::Field(&Change::property, "Transparency")));
}

TEST(DiffTest, TurnedNamesakesKeepTheirPartners) {
  const auto parts = [](uint64_t seed, bool turned) {
    return Namesakes(3'000, seed, [&](DocumentEditor& editor, InstanceId id) {
      CFrame frame = OnAGrid(id);
      const auto [x, y, z] = frame.position;
      if (turned) frame = {{z + 7, y, 3 - x}, {0, 0, 1, 0, 1, 0, -1, 0, 0}};
      editor.Set(id, "CFrame", Type::kCFrame, frame);
    });
  };
  const Diff diff = MustDiff(parts(1, false), parts(2, true));
  ASSERT_EQ(diff.changes.size(), 3'000);
  for (const Change& change : diff.changes) {
    ASSERT_EQ(change.new_value.as<CFrame>().position.x,
              change.old_value.as<CFrame>().position.z + 7);
  }
  EXPECT_THAT(diff.matching.doubts, testing::IsEmpty());
}

TEST(DiffTest, AShuffledRingOfIdenticalReferrersIsEqual) {
  const auto ring = [](uint64_t seed) {
    return Namesakes(5'000, seed, [](DocumentEditor& editor, InstanceId id) {
      editor.Set(id, "Next", Type::kRef, InstanceId{id % 5'000 + 1});
    });
  };
  EXPECT_TRUE(MustDiff(ring(1), ring(2)).equal());
}

TEST(DiffTest, UniqueIdsThatLandedOnOtherInstancesChangeNothing) {
  const auto parts = [](uint32_t shift) {
    return Namesakes(20, shift, [&](DocumentEditor& editor, InstanceId id) {
      editor.Set(id, "CFrame", Type::kCFrame, OnAGrid(id));
      editor.Set(id, "UniqueId", Type::kUniqueId, UniqueId{1, 1, (id + shift) % 20});
    });
  };
  const Diff diff = MustDiff(parts(0), parts(3));
  EXPECT_TRUE(diff.equal());
  EXPECT_EQ(diff.hidden_count, 20);
}

TEST(DiffTest, AHiddenRemovalAndAHiddenAdditionAreTwoDifferences) {
  const auto car = [](std::string_view other_name, float transparency) {
    DocumentEditor editor(Share({}));
    const InstanceId root = editor.Add(kNoInstance, "Model");
    editor.Add(root, "Seat");
    const InstanceId other = editor.Add(root, "Part");
    editor.Set(other, "Name", Type::kString, other_name);
    editor.Set(other, "Transparency", Type::kFloat, transparency);
    return Share(Must(std::move(editor).Finish()));
  };
  const ViewOptions only_seat{.only = {"Model.Seat"}};
  EXPECT_EQ(MustDiff(car("Door", 0), car("Door", 1), only_seat).hidden_count, 1);
  EXPECT_EQ(MustDiff(car("Door", 0), car("Hood", 1), only_seat).hidden_count, 2);
}

TEST(DiffTest, OrderedReportsOnlyWhatChangedPlaces) {
  const auto old_document = Namesakes(9, 0, [](DocumentEditor& editor, InstanceId id) {
    editor.Set(id, "CFrame", Type::kCFrame, OnAGrid(id));
  });
  DocumentEditor editor(old_document);
  editor.SetRank(2, 100);
  const auto new_document = Share(Must(std::move(editor).Finish()));
  EXPECT_TRUE(MustDiff(old_document, new_document).equal());
  const Diff diff = MustDiff(old_document, new_document, {.ordered = true});
  ASSERT_EQ(diff.changes.size(), 1);
  EXPECT_EQ(diff.changes[0].operation, Operation::kReorder);
  EXPECT_EQ(diff.changes[0].old_id, 2);
}

TEST(DiffTest, ShowsAChangeInAnUnknownChunk) {
  const auto with_chunk = [](std::string_view bytes) {
    return Share({.encoding = Encoding::kBinary, .unknown_chunks = {{"ABCD", bytes}}});
  };
  EXPECT_TRUE(MustDiff(with_chunk("x"), with_chunk("x")).equal());
  const Diff diff = MustDiff(with_chunk("x"), with_chunk("y"));
  ASSERT_EQ(diff.changes.size(), 1);
  EXPECT_EQ(diff.changes[0].property, "Chunk ABCD");
}

TEST(DiffTest, IsTheSameForAnyThreadCountAndCanBeCancelled) {
  const Planting planting = Must(PlantEdits(Share(GeneratePlace(1, 10'000)), {.edit_count = 200}));
  const auto old_view = Must(View::Create(planting.old_document, {}));
  const auto new_view = Must(View::Create(planting.new_document, {}));
  const auto report = [&](unsigned threads) {
    return Must(MakeReport(Must(DiffViews(old_view, new_view, {.execution = {threads}})),
                           {.format = ReportFormat::kJson}));
  };
  EXPECT_EQ(report(1), report(4));
  const Execution cancelling{.progress = [](auto...) { return false; }};
  EXPECT_TRUE(absl::IsCancelled(DiffViews(old_view, new_view, {.execution = cancelling}).status()));
}

}  // namespace
}  // namespace gd::inline diff
