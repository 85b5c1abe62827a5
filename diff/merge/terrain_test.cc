// Terrain as a whole merge treats it. diff/blob tests the voxels themselves.

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "codec/blob/physics_grid.h"
#include "codec/blob/smooth_grid.h"
#include "diff/merge/merge.h"
#include "diff/merge/test_merges.h"
#include "gmock/gmock.h"
#include "golden/load/load.h"
#include "golden/path/path.h"
#include "gtest/gtest.h"
#include "testing/blobs/brush.h"
#include "testing/support/shared_files.h"

namespace gd::merge_testing {
namespace {

using Strokes = std::vector<BrushStroke>;

constexpr BrushStroke kIsland{BrushStroke::kAdd, {0, 0, 0}, 12, kGrass};
constexpr BrushStroke kHill{BrushStroke::kAdd, {0, 14, 0}, 4, kRock};
constexpr BrushStroke kDune{BrushStroke::kAdd, {1, 14, 0}, 4, kSand};  // It overlaps the hill.
constexpr BrushStroke kCave{BrushStroke::kDig, {8, 0, 0}, 3};
constexpr BrushStroke kFarRock{BrushStroke::kAdd, {90, 0, 0}, 2, kRock};
constexpr BrushStroke kFarMud{BrushStroke::kAdd, {90, 0, 0}, 2, kMud};

InstanceId TerrainIn(const Document& document) {
  return FindInstance(document, Must(ParsePath("Workspace.Terrain")));
}

Shared WithStrokes(const Shared& place, const Strokes& strokes) {
  const InstanceId terrain = TerrainIn(*place);
  const Value before = place->Find(terrain, "SmoothGrid");
  std::string grid(before ? before.bytes() : "");
  for (const BrushStroke& stroke : strokes) grid = Sculpted(grid, stroke);
  const std::string physics = MakePhysicsGrid(DecodeSmoothGrid(grid).value());
  return Edited(place,
                {SetText(terrain, "SmoothGrid", grid), SetText(terrain, "PhysicsGrid", physics)});
}

Shared FlatPlace() {
  return Edited(Share({}), {AddChild(kNoInstance, "Workspace", "Workspace"),
                            AddChild(0, "Terrain", "Terrain")});
}

void ExpectTerrain(Merged merged, const Shared& expected) {
  EXPECT_EQ(ConflictsToText(merged.conflicts), "");
  EXPECT_TRUE(merged.document.Find(TerrainIn(merged.document), "PhysicsGrid").bytes() ==
              expected->Find(TerrainIn(*expected), "PhysicsGrid").bytes());
  EXPECT_EQ(Differences(MustDiff(expected, Share(std::move(merged.document)))), "");
}

void ExpectBothStrokes(const Shared& base, const BrushStroke& a, const BrushStroke& b) {
  const Shared one = WithStrokes(base, {a}), other = WithStrokes(base, {b});
  const Shared both = WithStrokes(one, {b});
  ExpectTerrain(Must(MergeDocuments(base, one, other)), both);
  ExpectTerrain(Must(MergeDocuments(base, other, one)), both);
}

TEST(MergeTerrainTest, TwoStrokesMergeAndThePhysicsGridCoversBoth) {
  ExpectBothStrokes(WithStrokes(FlatPlace(), {kIsland}), kCave, kFarRock);
  ExpectBothStrokes(WithStrokes(FlatPlace(), {kIsland}), kCave, kHill);
  ExpectBothStrokes(FlatPlace(), kHill, kFarRock);
}

TEST(MergeTerrainTest, BothSidesMayAddTheTerrain) {
  const Shared base = Edited(FlatPlace(), {Remove(1)});
  ExpectTerrain(Must(MergeDocuments(base, WithStrokes(FlatPlace(), {kHill}),
                                    WithStrokes(FlatPlace(), {kFarRock}))),
                WithStrokes(FlatPlace(), {kHill, kFarRock}));
}

TEST(MergeTerrainTest, EachRegionIsAConflictOfItsOwn) {
  const Shared base = FlatPlace(), ours = WithStrokes(base, {kHill, kFarRock}),
               theirs = WithStrokes(base, {kDune, kFarMud});
  const std::vector<Conflict> conflicts = Must(MergeDocuments(base, ours, theirs)).conflicts;
  ASSERT_EQ(conflicts.size(), 2);
  EXPECT_EQ(conflicts[1].theirs, "voxels in (352, -8, -8) to (372, 12, 12): 33 Mud");
  const MergeOptions options{
      .decisions = {{conflicts[0].key, {Choice::kOurs}}, {conflicts[1].key, {Choice::kTheirs}}}};
  const std::string grid =
      WithVoxels(WithVoxels(Sculpted("", kDune), Sculpt("", kHill)), Sculpt("", kFarMud));
  ExpectTerrain(Must(MergeDocuments(base, ours, theirs, options)),
                WithStrokes(Edited(base, {SetText(1, "SmoothGrid", grid)}), {}));
  EXPECT_TRUE(Must(MergeDocuments(base, ours, theirs, {.theirs = {"Workspace.Terrain"}})).clean());
}

TEST(MergeTerrainTest, AGridThatDoesNotDecodeConflictsWhole) {
  ExpectConflict(ConflictKind::kProperty, {SetText(1, "SmoothGrid", Sculpted("", kHill))},
                 {SetText(1, "SmoothGrid", "\x02\x05new")}, FlatPlace());
}

TEST(MergeTerrainTest, BasesThatConflictStillConflict) {
  const Shared base = FlatPlace();
  const Shared hill = WithStrokes(base, {kHill}), dune = WithStrokes(base, {kDune});
  const Shared merged =
      Share(Must(MergeDocuments(base, hill, dune, {.makes_base = true})).document);
  EXPECT_FALSE(Must(MergeDocuments(merged, hill, dune)).clean());
  EXPECT_FALSE(Must(MergeDocuments(merged, dune, hill)).clean());
}

TEST(MergeTerrainTest, StrokesOnARealPlaceMerge) {
  GD_SKIP_WITHOUT_SHARED_FILES();
  const std::string path = SharedPath("corpus/files/MaximumADHD+Roblox-File-Format/Binary.rbxl");
  ExpectBothStrokes(Must(LoadDocument(path)), kIsland, kFarRock);
}

}  // namespace
}  // namespace gd::merge_testing
