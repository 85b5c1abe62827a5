#include <xxhash.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "absl/strings/str_join.h"
#include "base/text.h"
#include "gmock/gmock.h"
#include "golden/generate/edits.h"
#include "golden/generate/generator.h"
#include "golden/generate/model.h"
#include "golden/generate/place.h"
#include "golden/generate/property.h"
#include "golden/save/save.h"
#include "gtest/gtest.h"
#include "testing/round_trip/round_trip.h"
#include "testing/support/status_matchers.h"
#include "testing/support/trials.h"

namespace gd::inline golden {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::StartsWith;

TEST(RandomTest, IsSplitMix64) {
  Random random(0);
  EXPECT_EQ(random.Bits(), 0xe220a8397b1dcdaf);
  EXPECT_EQ(random.Bits(), 0x6e789e6aa1b965f4);
}

TEST(GeneratorTest, TuplesOfGivesEachCombinationOnce) {
  EveryCase cases(Map(TuplesOf(Integers(1, 2), ElementsOf<std::string>({"a", "b", "c"})),
                      [](const auto& pair) { return Concat(get<0>(pair), get<1>(pair)); }));
  std::string all;
  while (const auto next = cases.Next()) all += *next;
  EXPECT_EQ(all, "1a1b1c2a2b2c");
}

TEST(GeneratorTest, FilterKeepsOnlyWhatPasses) {
  Random random(1);
  const auto even = Filter(Integers(0, 99), [](int number) { return number % 2 == 0; });
  for (int i = 0; i < 50; ++i) EXPECT_EQ(even(random).value() % 2, 0);
  EXPECT_FALSE(Filter(Integers(0, 9), [](int number) { return number > 9; })(random));
}

TEST(PropertyTest, FailureGivesItsSeedAndTheSmallestCase) {
  const auto arrays = ArraysOf(Integers(0, 1000), 50);
  const std::string failure = CheckProperty(100, [&](Random& random) {
    const std::vector<int> array = arrays(random);
    const bool holds = std::ranges::none_of(array, [](int number) { return number >= 900; });
    return holds ? "" : "[" + absl::StrJoin(array, ",") + "]";
  });
  EXPECT_THAT(failure, AllOf(StartsWith("Seed "), EndsWith("[900]")));
}

TEST(PlaceTest, HasExactlyTheCountAskedFor) {
  for (const uint32_t count : {0, 1, 2, 3, 10, 101, 999, 4321}) {
    const SharedDocument place = Share(GeneratePlace(count, count));
    EXPECT_EQ(place->instance_count(), count);
    EXPECT_EQ(LostBits(*place, *Reread(*place, Encoding::kBinary)), "");
  }
}

TEST(PlaceTest, SeedKeepsItsBytes) {
  const std::string file =
      Must(EncodeDocument(GeneratePlace(1, 2000), Encoding::kBinary, {ChunkCompression::kNone}));
  EXPECT_EQ(XXH64(file.data(), file.size(), 0), 9240472829613347186U);
}

TEST(PlaceTest, HasTheSharesOfRealPlaces) {
  const Document place = GeneratePlace(1, 100'000);
  std::map<std::string_view, double> share;
  std::map<std::tuple<InstanceId, std::string_view, std::string_view>, int> siblings;
  for (InstanceId id = 0; id < place.instance_count(); ++id) {
    share[place.class_name(id)] += 1e-5;
    ++siblings[{place.tree.parent(id), place.class_name(id), place.name(id)}];
  }
  double namesakes = 0;
  for (const auto& [key, count] : siblings) namesakes += count > 1 ? count * 1e-5 : 0;
  EXPECT_NEAR(share["Part"], 0.63, 0.04);
  EXPECT_NEAR(share["Model"], 0.04, 0.015);
  EXPECT_NEAR(share["ManualWeld"] + share["Snap"], 0.10, 0.02);
  EXPECT_NEAR(share["Script"] + share["ModuleScript"], 0.008, 0.003);
  EXPECT_NEAR(namesakes, 0.73, 0.2);
}

TEST(PlantEditsTest, OneEditIsNeverANoOp) {
  const auto check = [](Random& random) -> std::string {
    const SharedDocument model = Share(GenerateModel(random, {.wild = random.Percent(30)}));
    const Planting planting = Must(PlantEdits(model, {.seed = random.Bits()}));
    const bool shows = !DiffDocuments(model, planting.new_document).equal();
    if (planting.edits.size() != 1) return Concat(planting.edits.size(), " edits");
    return shows ? "" : Concat(EditKindName(planting.edits[0].kind), " does not show");
  };
  EXPECT_EQ(CheckProperty(Trials(1000), check), "");
}

TEST(PlantEditsTest, NoEditsChangeNothingButTheOrder) {
  const SharedDocument place = Reread(GeneratePlace(1, 500), Encoding::kXml);
  const Planting planting = Must(PlantEdits(place, {.edit_count = 0}));
  EXPECT_TRUE(DiffDocuments(place, planting.new_document, {.raw = true}).equal());
  EXPECT_NE(RawDifferences(place, planting.new_document), "");
  EXPECT_NE(place->xml_referents[0], planting.new_document->xml_referents[planting.new_ids[0]]);
}

TEST(PlantEditsTest, EachEditOfEveryKindIsOneOperationInTheFile) {
  const SharedDocument place = Share(GeneratePlace(2, 10'000));
  const Planting planting = Must(PlantEdits(place, {.seed = 1, .edit_count = 100}));
  ASSERT_EQ(planting.edits.size(), 100);
  std::set<EditKind> kinds;
  for (const PlantedEdit& edit : planting.edits) kinds.insert(edit.kind);
  EXPECT_EQ(kinds.size(), 8);
  EXPECT_EQ(DiffDocuments(place, Reread(*planting.new_document, Encoding::kBinary)).changes.size(),
            100);
}

TEST(PlantEditsTest, TouchesOnlyWhatItMay) {
  const SharedDocument place = Share(GeneratePlace(2, 3000));
  const auto may_touch = [](InstanceId id) { return id / 200 % 2 == 1; };
  const Planting planting = Must(
      PlantEdits(place, {.edit_count = 60, .remove_unique_ids = true, .may_touch = may_touch}));
  ASSERT_EQ(planting.edits.size(), 60);
  for (const PlantedEdit& edit : planting.edits) {
    EXPECT_TRUE(edit.kind == EditKind::kAdd || may_touch(edit.old_id));
  }
  for (InstanceId id = 0; id < place->instance_count(); ++id) {
    EXPECT_TRUE(may_touch(id) || planting.new_ids[id] != kNoInstance);
  }
  EXPECT_FALSE(planting.old_document->Find(0, "UniqueId"));
  EXPECT_FALSE(planting.new_document->Find(0, "UniqueId"));
}

TEST(PlantEditsTest, AnEditNamesItsPropertyAsTheApiDoes) {
  const SharedDocument model = Decode(
      R"(<roblox version="4"><Item class="Part"><Properties><string name="Name">A</string>)"
      R"(<Vector3 name="size"><X>1</X><Y>1</Y><Z>1</Z></Vector3></Properties></Item></roblox>)");
  const Planting planting = Must(PlantEdits(model, {.edit_count = 5, .kinds = {EditKind::kSet}}));
  ASSERT_EQ(planting.edits.size(), 1);
  EXPECT_EQ(planting.edits[0].property, "Size");
}

}  // namespace
}  // namespace gd::inline golden
