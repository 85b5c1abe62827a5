// What each format says of the inside of a blob.

#include <algorithm>
#include <memory>
#include <string>
#include <string_view>

#include "base/text.h"
#include "codec/blob/voxels.h"
#include "codec/model/builder.h"
#include "codec/model/value.h"
#include "diff/report/report.h"
#include "diff/script/diff.h"
#include "gmock/gmock.h"
#include "golden/load/load.h"
#include "gtest/gtest.h"
#include "testing/blobs/brush.h"
#include "testing/blobs/samples.h"
#include "testing/oracles/diffing.h"
#include "testing/support/status_matchers.h"

namespace gd::inline diff {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

// Of one instance named X. An empty blob is not saved.
Diff DiffOfBlobs(std::string_view class_name, std::string_view property, std::string_view before,
                 std::string_view after) {
  const auto model_of = [&](std::string_view blob) {
    const auto bytes = std::make_shared<std::string>(
        blob.empty() ? SampleModel(class_name, "X", {})
                     : SampleModel(class_name, "X", {{property, {Type::kBinaryString, &blob}}}));
    return Must(LoadDocumentFromBytes(*bytes, bytes, ""));
  };
  return MustDiff(model_of(before), model_of(after));
}

std::string ReportAs(ReportFormat format, const Diff& diff) {
  return Must(MakeReport(diff, {.format = format}));
}

// The text report without its summary.
std::string BlobEntriesOf(const Diff& diff) {
  const std::string report = Must(MakeReport(diff));
  return report.substr(0, report.rfind("\n\n") + 1);
}

TEST(BlobReportTest, EveryFormatSaysWhatWasSculptedAndWhere) {
  const Voxel grass{kGrass, 255}, rock{kRock, 255}, water{Voxel::kWater, 255};
  const std::string before = WithVoxels(
      "", {{{0, 0, 0}, grass}, {{1, 0, 0}, grass}, {{2, 0, 0}, grass}, {{3, 0, 0}, water}});
  const std::string after = WithVoxels(before, {{{0, 0, 0}, {}},
                                                {{1, 0, 0}, rock},
                                                {{2, 0, 0}, {kGrass, 9}},
                                                {{3, 0, 0}, rock},
                                                {{-50, 1, 0}, water}});
  const Diff diff = DiffOfBlobs("Terrain", "SmoothGrid", before, after);
  const std::string counts = "2 voxels added, 1 dug out, 1 repainted, 1 reshaped";
  const std::string far_region = "(-200, 4, 0) to (-196, 8, 4): added 1 Water";
  EXPECT_EQ(BlobEntriesOf(diff),
            Concat("~ Terrain X  SmoothGrid: ", counts,
                   "\n      (0, 0, 0) to (16, 4, 4): added 1 Rock in Water; dug out 1 Grass; "
                   "repainted 1 Grass to Rock; reshaped 1 Grass\n      ",
                   far_region, "\n"));
  EXPECT_THAT(ReportAs(ReportFormat::kStat, diff), HasSubstr(" | " + counts));
  EXPECT_THAT(ReportAs(ReportFormat::kMarkdown, diff), HasSubstr(far_region));
  EXPECT_THAT(ReportAs(ReportFormat::kHtml, diff), HasSubstr(counts));
  const std::string json = ReportAs(ReportFormat::kJson, diff);
  EXPECT_THAT(json, HasSubstr(R"("blob": {"kind": "terrain", "cleared": false, "regions": [)"));
  EXPECT_THAT(json, HasSubstr(R"({"min": [-200, 4, 0], "max": [-196, 8, 4], "places": 1, )"
                              R"("voxels": [{"edit": "added", "old": "Air", "new": "Water", )"
                              R"("count": 1}]})"));
  EXPECT_THAT(json, HasSubstr(counts));
}

TEST(BlobReportTest, TerrainThatOnlyOneFileSavesIsAnEdit) {
  const std::string hill = Sculpted("", {BrushStroke::kAdd, {0, 0, 0}, 2, kGrass});
  const std::string where = "\n      (-8, -8, -8) to (12, 12, 12): ";
  EXPECT_EQ(BlobEntriesOf(DiffOfBlobs("Terrain", "SmoothGrid", "", hill)),
            Concat("~ Terrain X  SmoothGrid: 33 voxels added", where, "added 33 Grass\n"));
  EXPECT_EQ(BlobEntriesOf(DiffOfBlobs("Terrain", "SmoothGrid", hill, "")),
            Concat("~ Terrain X  SmoothGrid: terrain cleared, 33 voxels dug out", where,
                   "dug out 33 Grass\n"));
}

TEST(BlobReportTest, OnlyAVerboseReportListsEveryRegion) {
  VoxelEdits pebbles;
  for (int i = 0; i < 20; ++i) pebbles[{i * 32, 0, 0}] = {kRock, 255};
  const Diff diff = DiffOfBlobs("Terrain", "SmoothGrid", "", WithVoxels("", pebbles));
  EXPECT_THAT(BlobEntriesOf(diff), HasSubstr("and 15 more, which --verbose lists\n"));
  EXPECT_EQ(std::ranges::count(Must(MakeReport(diff, {.verbose = true})), '('), 2 * 20);
}

TEST(BlobReportTest, ADamagedBlobIsOnlyBytes) {
  const std::string hill = Sculpted("", {BrushStroke::kAdd, {0, 0, 0}, 2, kGrass});
  const Diff diff = DiffOfBlobs("Terrain", "SmoothGrid", hill, hill.substr(0, 99));
  EXPECT_THAT(BlobEntriesOf(diff), HasSubstr(" bytes -> 99 bytes\n"));
  EXPECT_THAT(ReportAs(ReportFormat::kJson, diff), ::testing::Not(HasSubstr(R"("blob":)")));
}

TEST(BlobReportTest, AMeshChangesByItsFigures) {
  const Diff diff =
      DiffOfBlobs("UnionOperation", "MeshData2", SampleUnionMesh(2, 3), SampleUnionMesh(4, 6));
  EXPECT_EQ(BlobEntriesOf(diff),
            "~ UnionOperation X  MeshData2: bounds 3 × 3 × 3 -> 6 × 6 × 6, volume 4.5 -> 36\n");
  EXPECT_THAT(ReportAs(ReportFormat::kJson, diff),
              HasSubstr(R"("new": {"form": "surface", "hulls": 0, "triangles": 4, )"
                        R"("bounds": [6, 6, 6], "volume": 36}})"));
  EXPECT_THAT(BlobEntriesOf(DiffOfBlobs("MeshPart", "PhysicalConfigData", "", SampleHulls(6))),
              HasSubstr("a box -> (hulls 2, triangles 8, bounds 3 × 3 × 3, volume 9)"));
}

TEST(BlobReportTest, AUnionChangesByItsSourceParts) {
  const auto parts = [](float transparency) {
    return SampleModel("Part", "Pane", {{"Transparency", {Type::kFloat, &transparency}}});
  };
  const Diff diff = DiffOfBlobs("UnionOperation", "ChildData2", parts(0.25), parts(0.5));
  EXPECT_EQ(BlobEntriesOf(diff),
            "~ UnionOperation X  ChildData2: in its source parts, 1 property changed\n"
            "      ~ Part Pane  Transparency: 0.25 -> 0.5\n");
  EXPECT_THAT(ReportAs(ReportFormat::kJson, diff),
              HasSubstr(R"("blob": {"kind": "source-parts", "changes": [{"op": "set", )"));
}

TEST(BlobReportTest, SmallBlobsChangeByField) {
  const Diff groups = DiffOfBlobs("Workspace", "CollisionGroupData",
                                  SampleCollisionGroups({{"Default", -1}, {"Cars", -1}}),
                                  SampleCollisionGroups({{"Default", ~2}, {"Ghosts", ~1}}));
  EXPECT_EQ(BlobEntriesOf(groups),
            "~ Workspace X  CollisionGroupData: 3 changes\n      group Cars removed\n"
            "      group Ghosts added\n      Default with Ghosts collides -> passes through\n");
  EXPECT_THAT(ReportAs(ReportFormat::kJson, groups),
              HasSubstr(R"({"name": "group Cars", "old": "", "new": null})"));
  EXPECT_EQ(BlobEntriesOf(DiffOfBlobs("FloatCurve", "ValuesAndTimes", SampleFloatCurve({{0, 1}}),
                                      SampleFloatCurve({{0, 1}, {1200, 2}}))),
            "~ FloatCurve X  ValuesAndTimes: key at 0.5 s added: 2 Linear\n");
  EXPECT_EQ(BlobEntriesOf(DiffOfBlobs("StyleRule", "PropertiesSerialize",
                                      SampleStyle({{"Rotation", 1}, {"ZIndex", 2}}),
                                      SampleStyle({{"ZIndex", 3}, {"Rotation", 1}}))),
            "~ StyleRule X  Properties: ZIndex 2 -> 3\n");
  EXPECT_THAT(BlobEntriesOf(DiffOfBlobs("LocalizationTable", "Contents",
                                        R"([{"key":"Hi","values":{"de":"Hallo"}}])",
                                        R"([{"key":"Hi","values":{"de":"Moin"}}])")),
              StartsWith(R"(~ LocalizationTable X  Contents: de of "Hi" "Hallo" -> "Moin")"));
}

}  // namespace
}  // namespace gd::inline diff
