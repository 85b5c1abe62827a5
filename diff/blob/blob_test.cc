#include <algorithm>
#include <cstdint>
#include <iterator>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/text.h"
#include "codec/blob/cluster_grid.h"
#include "codec/blob/physics_grid.h"
#include "codec/blob/smooth_grid.h"
#include "codec/model/csg_dictionary.h"
#include "diff/blob/blob_diff.h"
#include "diff/blob/blob_merge.h"
#include "diff/blob/fields.h"
#include "diff/blob/source_parts.h"
#include "gmock/gmock.h"
#include "golden/generate/random.h"
#include "golden/load/load.h"
#include "golden/path/path.h"
#include "gtest/gtest.h"
#include "testing/blobs/brush.h"
#include "testing/blobs/samples.h"
#include "testing/support/shared_files.h"
#include "testing/support/status_matchers.h"
#include "testing/support/trials.h"

namespace gd::inline diff {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

std::string NormalGrid(const std::string& grid) {
  return NormalizedSmoothGrid(grid).value_or(grid);
}

std::optional<MergedBlob> MergeWithWinner(BlobKind kind, const BlobVersions& versions,
                                          bool theirs_wins = false) {
  return MergeBlob(kind, versions, [&](const BlobConflict&) { return theirs_wins; });
}

std::vector<std::string> ConflictTexts(const std::optional<MergedBlob>& merged) {
  std::vector<std::string> texts;
  for (const auto& [place, base, ours, theirs] : merged.value().conflicts) {
    texts.push_back(Concat(place, ": ", base, " | ", ours, " | ", theirs));
  }
  return texts;
}

TEST(TerrainDiffTest, AStrokeAcrossChunksIsOneRegionAndADistantOneIsAnother) {
  const std::string hill = Sculpted("", {BrushStroke::kAdd, {0, 0, 0}, 2, kGrass});
  const TerrainChange change = *DiffTerrain("", WithVoxels(hill, {{{30, 1, 2}, {kRock, 9}}}));
  ASSERT_EQ(change.regions.size(), 2);
  EXPECT_EQ(BoundsText(change.regions[0]), "(-8, -8, -8) to (12, 12, 12)");
  EXPECT_EQ(change.regions[0].counts.at({Voxel::kAir, kGrass}), 33);
  EXPECT_EQ(BoundsText(change.regions[1]), "(120, 4, 8) to (124, 8, 12)");
  EXPECT_FALSE(change.is_cleared);
  EXPECT_TRUE(DiffTerrain(hill, Sculpted(hill, {BrushStroke::kDig, {0, 0, 0}, 4}))->is_cleared);
  EXPECT_THAT(DiffTerrain(hill, WithVoxels(hill, {{{99, 0, 0}, {}}}))->regions, IsEmpty());
}

TEST(TerrainDiffTest, TheLastRegionStandsForAllThatAreTooMany) {
  VoxelEdits pebbles;
  for (int i = 0; i < 128; ++i) pebbles[{i / 4 * 16, i % 2 * 16, i / 2 % 2 * 16}] = {kRock, 255};
  const TerrainChange change = *DiffTerrain("", WithVoxels("", pebbles));
  ASSERT_EQ(change.regions.size(), 100);
  EXPECT_EQ(change.regions.back().place_count, 29);
  EXPECT_EQ(change.regions.back().voxel_count, 29);
}

TEST(TerrainMergeTest, EachRegionOfConflictHasItsOwnWinner) {
  const std::string base = WithVoxels("", {{{0, 0, 0}, {kGrass, 255}}});
  const Voxel rock{kRock, 255}, sand{kSand, 255}, less_grass{kGrass, 9}, more_grass{kGrass, 99};
  const std::string ours =
      WithVoxels(base, {{{0, 0, 0}, less_grass}, {{1, 0, 0}, rock}, {{20, 0, 0}, rock}});
  const std::string theirs =
      WithVoxels(base, {{{0, 0, 0}, more_grass}, {{2, 0, 0}, sand}, {{20, 0, 0}, sand}});
  const auto merged =
      MergeBlob(BlobKind::kSmoothGrid, {base, ours, theirs},
                [](const BlobConflict& conflict) { return conflict.base == "1 Air"; });
  EXPECT_THAT(ConflictTexts(merged),
              ElementsAre("voxels in (0, 0, 0) to (4, 4, 4): 1 Grass | 1 Grass, in our shape | "
                          "1 Grass, in their shape",
                          "voxels in (80, 0, 0) to (84, 4, 4): 1 Air | 1 Rock | 1 Sand"));
  EXPECT_EQ(merged->bytes, WithVoxels(ours, {{{2, 0, 0}, sand}, {{20, 0, 0}, sand}}));
  EXPECT_FALSE(MergeWithWinner(BlobKind::kSmoothGrid, {base, ours, theirs + "?"}));
}

// Plants a stroke on each side, near each other, and checks the diff and both ways to merge them.
void ExpectStrokesMerge(const std::string& base, uint64_t trial_count) {
  const TerrainChunks chunks = DecodeSmoothGrid(NormalGrid(base)).value();
  uint64_t overlap_count = 0;
  for (uint64_t seed = 0; seed < trial_count; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const GridPoint corner = VoxelAt(random.Pick(chunks).position, random.Below(kChunkVoxelCount));
    const auto sculpt = [&](int distance, uint8_t material) {
      BrushStroke stroke{static_cast<BrushStroke::Tool>(random.Below(3)), corner, 0, material};
      stroke.radius = random.Between(3, 7);
      for (int32_t& coordinate : stroke.center) coordinate += random.Between(-distance, distance);
      return Sculpt(base, stroke);
    };
    const VoxelEdits our_edits = sculpt(0, kMud), their_edits = sculpt(seed % 2 ? 3 : 14, kSand);
    const std::string ours = WithVoxels(base, our_edits), theirs = WithVoxels(base, their_edits);
    uint64_t changed_count = 0;
    const auto change = DiffTerrain(base, ours);
    for (const VoxelRegion& region : change.value().regions) {
      changed_count += region.voxel_count;
    }
    EXPECT_EQ(changed_count, our_edits.size());

    const bool overlaps = std::ranges::any_of(our_edits, [&](const auto& edit) {
      return their_edits.contains(edit.first) && their_edits.at(edit.first) != edit.second;
    });
    overlap_count += overlaps ? 1 : 0;
    for (const bool theirs_wins : {false, true}) {
      const MergedBlob merged =
          MergeWithWinner(BlobKind::kSmoothGrid, {base, ours, theirs}, theirs_wins).value();
      const std::string expected =
          theirs_wins ? WithVoxels(ours, their_edits) : WithVoxels(theirs, our_edits);
      EXPECT_EQ(merged.conflicts.empty(), !overlaps);
      EXPECT_TRUE(NormalGrid(merged.bytes) == NormalGrid(expected));
    }
  }
  if (RunsEveryTrial()) {
    EXPECT_TRUE(overlap_count > 0 && overlap_count < trial_count) << overlap_count;
  }
}

TEST(TerrainMergeTest, StrokesOnAnIslandMergeToTheExpectedVoxels) {
  const std::string sea = Sculpted("", {BrushStroke::kAdd, {16, 16, 16}, 15, Voxel::kWater});
  ExpectStrokesMerge(Sculpted(sea, {BrushStroke::kAdd, {16, 20, 16}, 12, kGrass}), Trials(30));
}

TEST(FieldMergeTest, TwoPeopleWhoEachAddACollisionGroupGetBoth) {
  const std::string base = SampleCollisionGroups({{"Default", -1}});
  const std::string ours = SampleCollisionGroups({{"Default", ~2}, {"Ghosts", ~1}});
  const std::string theirs = SampleCollisionGroups({{"Default", -1}, {"Cars", ~2}});
  const auto merged = MergeWithWinner(BlobKind::kCollisionGroups, {base, ours, theirs});
  EXPECT_THAT(ConflictTexts(merged), IsEmpty());
  EXPECT_EQ(merged->bytes, SampleCollisionGroups({{"Default", ~2}, {"Ghosts", ~1}, {"Cars", ~4}}));

  const std::string same_name = SampleCollisionGroups({{"Default", -1}, {"Ghosts", -1}});
  EXPECT_THAT(ConflictTexts(MergeWithWinner(BlobKind::kCollisionGroups, {base, ours, same_name})),
              ElementsAre("Default with Ghosts: absent | passes through | collides"));
}

TEST(FieldMergeTest, ARemovedGroupConflictsOnlyWithAnEditOfIt) {
  const std::string base = SampleCollisionGroups({{"Default", ~2}, {"Ghosts", ~1}});
  const std::string removed = SampleCollisionGroups({{"Default", -1}});
  const std::string added = SampleCollisionGroups({{"Default", ~2}, {"Ghosts", ~1}, {"Cars", -1}});
  const auto clean = MergeWithWinner(BlobKind::kCollisionGroups, {base, added, removed});
  EXPECT_THAT(ConflictTexts(clean), IsEmpty());
  EXPECT_EQ(clean->bytes, SampleCollisionGroups({{"Default", -1}, {"Cars", -1}}));

  const std::string edited = SampleCollisionGroups({{"Default", ~2}, {"Ghosts", ~3}});
  for (const bool theirs_wins : {false, true}) {
    const auto merged =
        MergeWithWinner(BlobKind::kCollisionGroups, {base, removed, edited}, theirs_wins);
    EXPECT_THAT(ConflictTexts(merged), ElementsAre("group Ghosts: present | removed | edited"));
    EXPECT_EQ(merged->bytes, theirs_wins ? edited : removed);
  }
}

TEST(FieldMergeTest, MoreGroupsThanStudioAllowsDoNotMerge) {
  std::vector<std::pair<std::string, int32_t>> groups;
  groups.reserve(31);
  for (int i = 0; i < 31; ++i) groups.emplace_back(Concat("Group", i), -1);
  const std::string base = SampleCollisionGroups(groups);
  groups.emplace_back("Ours", -1);
  const std::string ours = SampleCollisionGroups(groups);
  groups.back().first = "Theirs";
  EXPECT_FALSE(
      MergeWithWinner(BlobKind::kCollisionGroups, {base, ours, SampleCollisionGroups(groups)}));
}

TEST(FieldMergeTest, MaterialColorsMergeByMaterialAndNotByChannel) {
  const std::string base(69, '\0');
  std::string ours = base, theirs = base;
  ours[3 * kGrass] = theirs[3 * kGrass + 1] = theirs[3 * kRock] = 9;
  const auto merged = MergeWithWinner(BlobKind::kMaterialColors, {base, ours, theirs});
  EXPECT_THAT(ConflictTexts(merged),
              ElementsAre("Grass: Color3(0, 0, 0) | Color3(9, 0, 0) | Color3(0, 9, 0)"));
  ours[3 * kRock] = 9;
  EXPECT_EQ(merged->bytes, ours);
}

TEST(FieldMergeTest, CurvesMergeByKeyUnlessKeysMovedInTime) {
  const std::string base = SampleFloatCurve({{0, 1}, {2400, 2}}, /*has_old_times=*/true);
  const auto merge = [&](const std::string& ours, const std::string& theirs) {
    return MergeWithWinner(BlobKind::kFloatCurve, {base, ours, theirs});
  };
  EXPECT_EQ(merge(SampleFloatCurve({{-5, 0}, {0, 1}, {2400, 7}}),
                  SampleFloatCurve({{0, 1}, {600, 3}, {2400, 2}}))
                ->bytes,
            SampleFloatCurve({{-5, 0}, {0, 1}, {600, 3}, {2400, 7}}));
  EXPECT_THAT(
      ConflictTexts(merge(SampleFloatCurve({{0, 1}}), SampleFloatCurve({{0, 1}, {2400, 3}}))),
      ElementsAre("key at 1 s: 2 Linear | removed | 3 Linear"));
  const std::string moved = SampleFloatCurve({{0, 1}, {1200, 2}});
  EXPECT_EQ(merge(moved, SampleFloatCurve({{0, 5}, {2400, 2}}))->bytes,
            SampleFloatCurve({{0, 5}, {1200, 2}}));
  EXPECT_FALSE(merge(moved, SampleFloatCurve({{0, 1}, {4800, 2}})));
  EXPECT_FALSE(merge(moved, "\2" + SampleFloatCurve({{0, 5}, {2400, 2}}).substr(1)));
}

TEST(FieldMergeTest, TranslatorsOfOneEntryDoNotConflict) {
  const std::string_view base =
      R"([{"key":"Hi","source":"Hello"},{"source":"Old","context":"Menu"}])";
  const auto merged =
      MergeWithWinner(BlobKind::kLocalizationTable,
                      {base, R"([{"key":"Hi","source":"Hello","values":{"de":"Hallo"}}])",
                       R"([{"key":"Hi","source":"Hello!","values":{"fr":"Salut"}},
           {"source":"Old","context":"Menu","values":{"fr":"Vieux"}}])"},
                      /*theirs_wins=*/true);
  EXPECT_THAT(ConflictTexts(merged),
              ElementsAre(R"(entry "Old" in "Menu": present | removed | edited)"));
  EXPECT_EQ(merged->bytes,
            R"([{"context":"Menu","source":"Old","values":{"fr":"Vieux"}},)"
            R"({"key":"Hi","source":"Hello!","values":{"de":"Hallo","fr":"Salut"}}])");
}

TEST(FieldMergeTest, StyleRulesMergeByProperty) {
  const auto merge = [](const std::string& ours, const std::string& theirs) {
    return MergeWithWinner(BlobKind::kStyleProperties,
                           {SampleStyle({{"A", 1}, {"B", 2}}), ours, theirs})
        ->bytes;
  };
  EXPECT_EQ(merge(SampleStyle({{"A", 5}, {"B", 2}}), SampleStyle({{"C", 3}, {"A", 1}})),
            SampleStyle({{"A", 5}, {"C", 3}}));
  EXPECT_EQ(merge(SampleStyle({{"A", 1}}), SampleStyle({{"B", 2}})), SampleStyle({}));
}

TEST(SourcePartsTest, AUnionAmongThePartsHasItsOwnAsChildren) {
  const std::string inner = SampleModel("Part", "Wedge", {});
  const std::string_view bytes = inner;
  const std::string outer =
      SampleModel("UnionOperation", "Roof", {{"ChildData", {Type::kBinaryString, &bytes}}});
  const auto parts = DecodeSourceParts(outer);
  ASSERT_EQ(parts->instance_count(), 2);
  EXPECT_EQ(PathText(*parts, 1), "Roof.Wedge");
  EXPECT_FALSE(parts->Find(0, "ChildData"));
}

TEST(SourcePartsTest, PartsThatExpandPastTheLimitStayBytes) {
  const std::string inner = SampleModel("Part", std::string(1 << 20, 'x'), {});
  const std::string_view bytes = inner;
  EXPECT_EQ(DecodeSourceParts(SampleModel("UnionOperation", "Roof",
                                          {{"ChildData", {Type::kBinaryString, &bytes}}})),
            nullptr);
}

std::shared_ptr<const Document> CorpusFile(std::string_view name) {
  return Must(LoadDocument(SharedPath(Concat("corpus/files/", name))));
}

std::string_view FirstSaved(const Document& document, std::string_view property) {
  for (const Table& table : document.tables) {
    if (const Column* column = table.Find(property)) return (*column)[0].bytes();
  }
  return {};
}

TEST(RealBlobsTest, StrokesOnRealTerrainsMergeToTheExpectedVoxels) {
  GD_SKIP_WITHOUT_SHARED_FILES();
  for (const auto& [name, trial_count] : {std::pair("rojo-rbx+rojo/Terrain.rbxmx", 30),
                                          {"MaximumADHD+Roblox-File-Format/Binary.rbxl", 30},
                                          {"easy-games+chickynoid/chickynoid.rbxl", 8}}) {
    SCOPED_TRACE(name);
    ExpectStrokesMerge(std::string(FirstSaved(*CorpusFile(name), "SmoothGrid")),
                       Trials(trial_count));
  }
}

TEST(RealBlobsTest, TerrainsHoldTheKnownVoxels) {
  GD_SKIP_WITHOUT_SHARED_FILES();
  const auto counts_of = [](std::string_view name) {
    const TerrainChange change =
        DiffTerrain("", FirstSaved(*CorpusFile(name), "SmoothGrid")).value();
    std::map<int, uint64_t> counts;
    for (const VoxelRegion& region : change.regions) {
      for (const auto& [materials, count] : region.counts) counts[materials[1]] += count;
    }
    return counts;
  };
  using ::testing::Pair;
  EXPECT_THAT(counts_of("rojo-rbx+rojo/Terrain.rbxmx"),
              ElementsAre(Pair(kGrass, 3084), Pair(kRock, 5034)));
  if (!RunsEveryTrial()) return;
  const auto counts = counts_of("easy-games+chickynoid/chickynoid.rbxl");
  EXPECT_EQ(counts.at(kRock), 46'035'155);
  EXPECT_EQ(counts.at(kMud), 163'602);
}

TEST(RealBlobsTest, MeshesHaveTheKnownFigures) {
  GD_SKIP_WITHOUT_SHARED_FILES();
  const MeshFigures pair =
      MeasureMesh(FirstSaved(*CorpusFile("rojo-rbx+rojo/two-parts.rbxmx"), "MeshData")).value();
  EXPECT_EQ(pair.triangle_count, 32);
  EXPECT_NEAR(pair.volume, 16, 1e-3);
  EXPECT_NEAR(pair.size[0], 5, 1e-3);

  const auto building = CorpusFile("Roblox+resources/Building.rbxm");
  InstanceId awning = 0;
  while (building->name(awning) != "Meshes/awning2") ++awning;
  const TriangleMesh hulls =
      DecodeMesh(building->Find(awning, "PhysicalConfigData").bytes()).value();
  EXPECT_EQ(hulls.hull_count, 38);
  EXPECT_EQ(hulls.positions.size(), 368);
  EXPECT_EQ(hulls.indices.size(), 3 * 584);
}

void ExpectTerrainEncodesAsSaved(std::string_view grid, Value physics_grid) {
  TerrainChunks chunks = DecodeSmoothGrid(grid).value();
  for (TerrainChunk& chunk : chunks) EXPECT_TRUE(std::exchange(chunk.has_studio_runs, false));
  EXPECT_TRUE(EncodeSmoothGrid(chunks) == grid);
  if (!physics_grid || physics_grid.bytes().empty()) return;
  // Studio sometimes repeats an entry, which is then a step of zero.
  std::string saved(physics_grid.bytes());
  const std::string made = MakePhysicsGrid(chunks);
  if (saved.size() > made.size()) {
    for (size_t at = saved.size() - 8 - 12; at > 6; at -= 12) {
      if (saved.substr(at, 12) != std::string(12, '\0')) continue;
      saved.erase(at, 12);
      --saved[5];
    }
  }
  EXPECT_TRUE(made == saved);
}

TEST(RealBlobsTest, EveryValueDecodesAndTerrainEncodesAsStudioSavedIt) {
  GD_SKIP_WITHOUT_SHARED_FILES();
  std::vector<std::string> paths = SharedModels("corpus");
  std::ranges::copy(SharedModels("vectors/rbx-test-files/models"), std::back_inserter(paths));
  std::set<std::pair<BlobKind, std::string>> seen;
  for (const std::string& path : paths) {
    const auto document = Must(LoadDocument(path));
    for (const Table& table : document->tables) {
      for (const Column& column : table.columns) {
        const BlobKind kind = FindBlobKind(table.class_name, column.name);
        if (kind == BlobKind::kNone) continue;
        SCOPED_TRACE(Concat(path, " ", column.name));
        for (uint32_t row = 0; row < (column.uniform() ? 1 : table.instances.size()); ++row) {
          const std::string_view blob = column[row].bytes();
          if (blob.empty() || IsCsgKey(column[row]) || !seen.emplace(kind, blob).second) continue;
          if (kind == BlobKind::kSmoothGrid) {
            ExpectTerrainEncodesAsSaved(blob, document->Find(table.instances[row], "PhysicsGrid"));
          } else if (kind == BlobKind::kClusterGrid) {
            EXPECT_TRUE(SortedClusterGrid(blob));
          } else if (kind == BlobKind::kSolid) {
            EXPECT_TRUE(DecodeMesh(blob) || DecodeSourceParts(blob)) << blob.size();
          } else {
            EXPECT_TRUE(DecodeFields(kind, blob));
          }
        }
      }
    }
  }
  EXPECT_GT(seen.size(), RunsEveryTrial() ? 300 : 0);
}

}  // namespace
}  // namespace gd::inline diff
