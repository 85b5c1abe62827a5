#include "diff/match/matcher.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "codec/model/editor.h"
#include "diff/match/group.h"
#include "diff/match/likeness.h"
#include "diff/match/point_index.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "testing/oracles/diffing.h"

namespace gd::inline diff {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

constexpr InstanceId kGone = kNoInstance;

// One instance of a small file. A list of them is in pre-order, so an index is also an id.
struct Item {
  int depth;
  std::string_view class_name, name;
  std::optional<float> x;
  float transparency = 0;
  std::string_view source;
  uint64_t unique_id = 0;
};
using Items = std::vector<Item>;

Item PartAt(int depth, float x, float transparency = 0, uint64_t unique_id = 0) {
  return {depth, "Part", "Part", x, transparency, "", unique_id};
}
Item ScriptNamed(std::string_view name, std::string_view source, uint64_t unique_id = 0) {
  return {1, "Script", name, {}, 0, source, unique_id};
}

std::shared_ptr<const View> ViewOf(const Items& items, Encoding encoding) {
  DocumentEditor editor;
  std::vector<InstanceId> ancestors = {kNoInstance};
  for (const Item& item : items) {
    ancestors.resize(item.depth + 1);
    const InstanceId id = ancestors.emplace_back(editor.Add(ancestors.back(), item.class_name));
    editor.Set(id, "Name", Type::kString, item.name);
    if (item.x) {
      editor.Set(id, "CFrame", Type::kCFrame, CFrame{{*item.x, 0, 0}, {1, 0, 0, 0, 1, 0, 0, 0, 1}});
      editor.Set(id, "Transparency", Type::kFloat, item.transparency);
    }
    if (!item.source.empty()) editor.Set(id, "Source", Type::kString, item.source);
    if (item.unique_id != 0) {
      editor.Set(id, "UniqueId", Type::kUniqueId, UniqueId{item.unique_id, 1, 1});
    }
  }
  Document document = Must(std::move(editor).Finish());
  document.encoding = encoding;
  return Must(View::Create(Share(std::move(document)), {}));
}

Matching MatchItems(const Items& before, const Items& after, Encoding encoding = Encoding::kXml,
                    const MatchOptions& options = {}) {
  const auto old_view = ViewOf(before, encoding), new_view = ViewOf(after, encoding);
  return Must(Match(Side(*old_view), Side(*new_view), options));
}

constexpr Item kRoot = {0, "Folder", "Root"};

TEST(MatcherTest, AnIdOutweighsAnUntouchedCopy) {
  const Matching matching =
      MatchItems({kRoot, PartAt(1, 0, 0, 7)}, {kRoot, PartAt(1, 0, 0, 8), PartAt(1, 9, 0.5, 7)});
  EXPECT_THAT(matching.old_to_new, ElementsAre(0, 2));
  EXPECT_EQ(matching.reasons[1].rule, Rule::kId);
  EXPECT_EQ(matching.reasons[1].certainty, Certainty::kCertain);
}

TEST(MatcherTest, LookAlikesThatSwapPlacesFollowTheirIds) {
  EXPECT_THAT(MatchItems({kRoot, PartAt(1, 0, 0, 7), PartAt(1, 9, 0, 8)},
                         {kRoot, PartAt(1, 9, 0, 7), PartAt(1, 0, 0, 8)})
                  .old_to_new,
              ElementsAre(0, 1, 2));
}

TEST(MatcherTest, ARepeatedIdIsNoEvidence) {
  const Matching matching =
      MatchItems({kRoot, PartAt(1, 0, 0, 7), PartAt(1, 9, 0, 7)}, {kRoot, PartAt(1, 9, 0, 7)});
  EXPECT_THAT(matching.old_to_new, ElementsAre(0, kGone, 1));
}

TEST(MatcherTest, ARenewedIdIsNoEvidenceAgainstAUniquePath) {
  const Matching matching = MatchItems({kRoot, ScriptNamed("Main", "print('one')", 7)},
                                       {kRoot, ScriptNamed("Main", "warn('other')", 8)});
  EXPECT_THAT(matching.old_to_new, ElementsAre(0, 1));
  EXPECT_EQ(matching.reasons[1].rule, Rule::kPath);
  EXPECT_EQ(matching.reasons[1].certainty, Certainty::kCertain);
}

TEST(MatcherTest, AScriptKeepsItsPathWhenABackupHasItsOldText) {
  for (const Encoding encoding : {Encoding::kXml, Encoding::kGolden}) {
    const Matching matching =
        MatchItems({kRoot, ScriptNamed("Main", "local speed = 1\nprint(speed)")},
                   {kRoot, ScriptNamed("Main", "local speed = 2\nprint(speed)"),
                    ScriptNamed("Backup", "local speed = 1\nprint(speed)")},
                   encoding);
    EXPECT_THAT(matching.old_to_new, ElementsAre(0, 1));
  }
}

TEST(MatcherTest, WithoutIdsTheOriginalComesBeforeItsCopy) {
  const Matching matching =
      MatchItems({kRoot, PartAt(1, 0)}, {kRoot, PartAt(1, 0, 0.5), PartAt(1, 0)});
  EXPECT_THAT(matching.old_to_new, ElementsAre(0, 1));
}

TEST(MatcherTest, ACopyThatTookThePathOfItsRenamedOriginalIsInDoubt) {
  const Matching matching =
      MatchItems({kRoot, {1, "Part", "Door", 0}},
                 {kRoot, {1, "Part", "Gate", 0, 0.5}, {1, "Part", "Door", 0}});
  EXPECT_EQ(matching.reasons[1].certainty, Certainty::kInDoubt);
}

TEST(MatcherTest, ACopyThatTookThePathOfItsGroupedOriginalIsInDoubt) {
  const Matching matching = MatchItems({kRoot, {1, "Part", "Door", 0}, {1, "Part", "Wall", 9}},
                                       {kRoot,
                                        {1, "Part", "Door", 0, 0.5},
                                        {1, "Model", "House"},
                                        {2, "Part", "Door", 3},
                                        {2, "Part", "Wall", 9}});
  EXPECT_EQ(matching.reasons[1].certainty, Certainty::kInDoubt);
}

TEST(MatcherTest, AnInsertionIntoSiblingsSortedByNameRaisesNoDoubt) {
  const Item door = {1, "Part", "Door", 0}, wall = {1, "Part", "Wall", 9};
  EXPECT_THAT(MatchItems({kRoot, door, wall}, {kRoot, door, {1, "Part", "Gate", 4}, wall}).doubts,
              IsEmpty());
}

TEST(MatcherTest, WhatStandsFarAwayIsNotAnEditOfARemovedLookAlike) {
  for (const Encoding encoding : {Encoding::kXml, Encoding::kGolden}) {
    const Matching matching =
        MatchItems({kRoot, PartAt(1, 0), PartAt(1, 30), PartAt(1, 70)},
                   {kRoot, PartAt(1, 30), PartAt(1, 70), PartAt(1, 500)}, encoding);
    EXPECT_THAT(matching.old_to_new, ElementsAre(0, kGone, 1, 2));
  }
}

TEST(MatcherTest, DriftedNamesakesKeepTheirPartners) {
  const Matching matching =
      MatchItems({kRoot, PartAt(1, 1), PartAt(1, 5), PartAt(1, 12)},
                 {kRoot, PartAt(1, 12.00003F), PartAt(1, 1.00003F), PartAt(1, 5.00003F)});
  EXPECT_THAT(matching.old_to_new, ElementsAre(0, 2, 3, 1));
}

TEST(MatcherTest, ChildrenThatLeaveForAnEmptyFolderAreMoved) {
  const Matching matching =
      MatchItems({kRoot, {1, "Folder", "Old"}, PartAt(2, 0), PartAt(2, 9), {1, "Folder", "New"}},
                 {kRoot, {1, "Folder", "New"}, PartAt(2, 0), PartAt(2, 9)});
  EXPECT_THAT(matching.old_to_new, ElementsAre(0, kGone, 2, 3, 1));
  EXPECT_THAT(matching.doubts, IsEmpty());
}

TEST(MatcherTest, NamesakesThatMovedTogetherMayLoseTheirChildren) {
  constexpr Item kConfig = {2, "Configuration", "Config"};
  const Matching matching =
      MatchItems({kRoot, PartAt(1, 0), kConfig, PartAt(1, 7), kConfig, PartAt(1, 30), kConfig},
                 {kRoot, PartAt(1, 2000), PartAt(1, 2030)});
  EXPECT_THAT(matching.old_to_new, ElementsAre(0, 1, kGone, kGone, kGone, 2, kGone));
}

TEST(MatcherTest, ADragCountsFromWhereTheSurroundingsWent) {
  const Matching matching =
      MatchItems({kRoot, PartAt(1, 0), PartAt(1, 7), PartAt(1, 30), PartAt(1, 75)},
                 {kRoot, PartAt(1, 2000), PartAt(1, 2007), PartAt(1, 2030), PartAt(1, 2076)});
  EXPECT_THAT(matching.old_to_new, ElementsAre(0, 1, 2, 3, 4));
}

TEST(MatcherTest, AUnionIsNotTheModelWhoseNameItTook) {
  const Matching matching = MatchItems({kRoot, {1, "Model", "Grass"}, PartAt(2, 0), PartAt(2, 8)},
                                       {kRoot, {1, "UnionOperation", "Grass", 4}});
  EXPECT_THAT(matching.old_to_new, ElementsAre(0, kGone, kGone, kGone));
}

TEST(MatcherTest, ASkippedPassPairsNothing) {
  const Matching matching = MatchItems({kRoot, PartAt(1, 0, 0, 7)}, {kRoot, PartAt(1, 0, 0.5, 7)},
                                       Encoding::kXml, {.skipped_passes = {kIdPass}});
  EXPECT_EQ(matching.reasons[1].rule, Rule::kPath);
}

TEST(GroupTest, UniquePairsLeaveOutRepeatedAndMissingKeys) {
  const Group group = {{{1, 2, 3, 12, 10}, {21, 22, 24, 20}}};
  EXPECT_THAT(UniquePairs(group, [](OldOrNew, InstanceId id) { return id % 10; }),
              ElementsAre(IdPair{1, 21}));
}

TEST(LikenessTest, ARepeatedFeatureIsSharedAsOftenAsBothHaveIt) {
  EXPECT_EQ(CountShared({1, 2, 2, 2, 5}, {2, 2, 3, 5}), 3);
  EXPECT_EQ(CountShared({4}, Traits::Features(40, 4)), 1);
}

TEST(PointIndexTest, FindsTheNearestPointThatFits) {
  std::vector<Triple> points;
  points.reserve(100);
  for (int i = 0; i < 100; ++i) points.push_back({i * 2.0, i % 3 * 0.1, 0});
  const PointIndex index(points);
  EXPECT_EQ(index.Nearest({40.4, 0, 0}, [](uint32_t) { return true; }), 20);
  EXPECT_EQ(index.Nearest({40.4, 0, 0}, [](uint32_t item) { return item != 20; }), 21);
  EXPECT_EQ(index.Nearest({0, 0, 0}, [](uint32_t) { return false; }), std::nullopt);
}

}  // namespace
}  // namespace gd::inline diff
