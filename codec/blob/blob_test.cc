#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "codec/blob/collision_groups.h"
#include "codec/blob/curve.h"
#include "codec/blob/edgebreaker.h"
#include "codec/blob/localization.h"
#include "codec/blob/mesh.h"
#include "codec/blob/physics_grid.h"
#include "codec/blob/registry.h"
#include "codec/blob/smooth_grid.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "testing/blobs/brush.h"
#include "testing/blobs/samples.h"

namespace gd::inline codec {
namespace {

using namespace std::string_view_literals;
using ::testing::ElementsAre;

// One chunk at the origin: `runs`, which hold `count` voxels, and then air.
std::string GridStartingWith(std::string_view runs, uint32_t count) {
  VoxelRunWriter air;
  air.Add({}, kChunkVoxelCount - count);
  return Packed("\1\5", GridPoint{}, runs, std::move(air).Finish());
}

TEST(SmoothGridTest, EachFormOfRunHasStudiosBytes) {
  const std::pair<VoxelRun, std::string_view> cases[] = {
      {{{kGrass, 255}, 1}, "\x02"},
      {{{kGrass, 0}, 1}, "\x42\0"sv},
      {{{kGrass, 255}, 256}, "\x82\xFF"},
      {{{kRock, 153}, 3}, "\xC8\x99\x02"},
      {{{kSand, 100, 200}, 1}, "\xC6\x64\0\xC8"sv},
      {{{}, 1}, "\0"sv},
  };
  for (auto [run, bytes] : cases) {
    VoxelRunWriter writer;
    writer.Add(run.voxel, run.count);
    EXPECT_EQ(std::move(writer).Finish(), bytes);
    const VoxelRun read = ReadVoxelRun(bytes);
    EXPECT_TRUE(read.voxel == run.voxel && read.count == run.count && bytes.empty());
  }
}

TEST(SmoothGridTest, PositionsAreInterleavedSteps) {
  const std::string blob =
      EncodeSmoothGrid({{{{-1, 2, 256}, AirRuns()}, {{0, 2, 256}, AirRuns()}}});
  EXPECT_EQ(blob, Packed("\1\5\xFF\0\0\xFF\0\0\xFF\0\1\xFF\2\0"sv, AirRuns(),
                         "\0\0\0\0\0\0\0\0\0\1\0\0"sv, AirRuns()));
  EXPECT_EQ(DecodeSmoothGrid(blob)->back().position, (GridPoint{0, 2, 256}));
}

TEST(SmoothGridTest, OtherEncodingsOfTheSameVoxelsHaveOneNormalForm) {
  const std::string grid = GridStartingWith("\x82\x01", 2);
  const auto normal = [](const std::string& blob) {
    return NormalizedBlob(BlobKind::kSmoothGrid, blob);
  };
  EXPECT_EQ(normal(grid), std::nullopt);
  EXPECT_EQ(normal(GridStartingWith("\x02\x02", 2)), grid);
  EXPECT_EQ(normal(GridStartingWith("\xC2\xFF\x01", 2)), grid);
  EXPECT_EQ(normal(WithVoxels(grid, {{{99, 0, 0}, {}}})), grid);
  EXPECT_EQ(normal(GridStartingWith("\0\0"sv, 2)), "\1\5");

  const std::string pair = WithVoxels(grid, {{{99, 0, 0}, {kRock, 1}}});
  TerrainChunks chunks = *DecodeSmoothGrid(pair);
  std::ranges::reverse(chunks);
  EXPECT_EQ(normal(EncodeSmoothGrid(chunks)), pair);
  // A solid that fills nothing is not air.
  EXPECT_EQ(normal(GridStartingWith("\x42\0"sv, 1)), std::nullopt);
}

TEST(SmoothGridTest, UnknownVersionsAndDamageDoNotDecode) {
  const std::string grid = GridStartingWith("\x02", 1);
  EXPECT_FALSE(DecodeSmoothGrid("\2" + grid.substr(1)));
  EXPECT_FALSE(DecodeSmoothGrid("\1\4" + grid.substr(2)));
  EXPECT_FALSE(DecodeSmoothGrid(grid + grid.substr(2))) << "two chunks at one position";
  EXPECT_FALSE(DecodeSmoothGrid(GridStartingWith("\x82\x01", 1))) << "one voxel too many";
  EXPECT_FALSE(DecodeSmoothGrid(EncodeSmoothGrid({{{{1 << 30, 0, 0}, AirRuns()}}})));
}

TEST(PhysicsGridTest, ListsTheRegionsWhoseWindowHoldsSomething) {
  const auto counts = [](const VoxelEdits& voxels) {
    const std::string grid = WithVoxels("", voxels);
    const std::string blob = MakePhysicsGrid(*DecodeSmoothGrid(grid));
    std::vector<int> counts;
    for (size_t at = 2; at < blob.size(); at += 4 + 12 * counts.back())
      counts.push_back(blob[at + 3]);
    return counts;
  };
  EXPECT_EQ(MakePhysicsGrid({}), Packed("\2\3", 0, 0, 0));
  EXPECT_THAT(counts({{{4, 4, 4}, {Voxel::kWater, 255}}}), ElementsAre(1, 0, 0));
  EXPECT_THAT(counts({{{0, 0, 31}, {kRock, 0}}}), ElementsAre(8, 0, 0));
  VoxelEdits window;
  for (int i = 0; i < 1000; ++i) window[{i % 10 - 1, i / 10 % 10 - 1, i / 100 - 1}] = {kRock, 9};
  EXPECT_THAT(counts(window), ElementsAre(26, 0, 1));
  window[{-1, -1, -1}] = {Voxel::kWater, 255};
  EXPECT_THAT(counts(window), ElementsAre(27, 0, 0));
}

TEST(ClusterGridTest, OnlyTheOrderOfChunksIsForgiven) {
  EXPECT_EQ(NormalizedBlob(BlobKind::kClusterGrid, SampleClusterGrid({2, -1, 0})),
            SampleClusterGrid({-1, 0, 2}));
  // Of two chunks at one position, the order says which counts.
  EXPECT_EQ(NormalizedBlob(BlobKind::kClusterGrid, SampleClusterGrid({2, 1, 2})), std::nullopt);
}

TEST(MeshTest, EveryVersionGivesTheSameTriangles) {
  for (const uint32_t version : {3, 5, 6, 7, 8}) {
    const TriangleMesh mesh = DecodeMesh(SampleHulls(version)).value();
    EXPECT_TRUE(mesh.kind == TriangleMesh::kHulls && mesh.hull_count == 2);
    EXPECT_THAT(mesh.indices, ElementsAre(0, 1, 2, 3, 0, 2, 1, 3, 2, 0, 3, 1,  //
                                          4, 5, 6, 7, 4, 6, 5, 7, 6, 4, 7, 5));
    EXPECT_EQ(mesh.positions.at(7).z, 3);
  }
  EXPECT_EQ(DecodeMesh(SampleHulls(0)).value().kind, TriangleMesh::kBox);
  for (const std::string& blob :
       {SampleUnionMesh(2), SampleUnionMesh(4), SampleUnionMesh(5), SampleSolidMesh()}) {
    const TriangleMesh mesh = DecodeMesh(blob).value();
    EXPECT_THAT(mesh.indices, ElementsAre(0, 1, 2, 3, 0, 2, 1, 3, 2, 0, 3, 1));
    EXPECT_TRUE(mesh.positions.at(3).z == 3 && mesh.colors.at(3).r == 255 && mesh.colors[3].g == 0);
  }
}

TEST(MeshTest, UnknownVersionsAndNumbersThatCannotBeDrawnDoNotDecode) {
  EXPECT_FALSE(DecodeMesh(SampleHulls(9)));
  EXPECT_FALSE(DecodeMesh(SampleUnionMesh(3)));
  EXPECT_FALSE(DecodeMesh(SampleHulls(6, INFINITY)));
}

TEST(MeshTest, AFrameThatDeclaresAHugeSizeIsRefusedBeforeAllocating) {
  EXPECT_FALSE(DecodeMesh(Packed("CSGPHS", 8, "\2\0\x28\xB5\x2F\xFD\xE0"sv, uint64_t{1} << 60)));
}

TEST(MeshTest, EdgebreakerClosesBothRingsOfASplit) {
  TriangleMesh mesh{.positions = std::vector<Vector3>(7)};
  const uint32_t cclcsclee = 0b0'0'101'0'100'0'101'111'111;
  ASSERT_TRUE(DecodeEdgebreaker({&cclcsclee, 1}, 19, mesh));
  std::string digits;
  for (const uint32_t index : mesh.indices) digits += static_cast<char>('0' + index);
  EXPECT_EQ(digits, "012302432142541351631061360453");
}

TEST(CurveTest, AnOlderFormatHasTheNormalFormOfTheNewer) {
  const std::string empty = Packed(2, 0, 1, 0);
  EXPECT_EQ(NormalizedBlob(BlobKind::kFloatCurve, SampleFloatCurve({}, true)), empty);
  EXPECT_EQ(NormalizedBlob(BlobKind::kMarkerCurve, Packed(0, 1, '\n', 0, 2400.0f, 0)), empty);
  EXPECT_EQ(NormalizedBlob(BlobKind::kFloatCurve, SampleFloatCurve({{0, 1}, {960, 2}}, true)),
            SampleFloatCurve({{0, 1}, {960, 2}}));
  // A time between two ticks keeps the format that can hold it.
  const std::string between = Packed(2, 1, "step", '\0', 0, 2400.0f, 1, 0.5f);
  EXPECT_EQ(DecodeCurve(BlobKind::kMarkerCurve, between).value().keys.at(0).value, "step");
  EXPECT_EQ(NormalizedBlob(BlobKind::kMarkerCurve, between), std::nullopt);
  EXPECT_FALSE(DecodeCurve(BlobKind::kFloatCurve, Packed(3, 0, 1, 0)));
  EXPECT_FALSE(DecodeCurve(BlobKind::kFloatCurve, SampleFloatCurve({{5, 1}, {5, 2}})));
}

TEST(CollisionGroupsTest, GroupsThatContradictEachOtherDoNotDecode) {
  const std::string blob = SampleCollisionGroups({{"Default", -3}, {"Ghosts", -2}});
  EXPECT_EQ(EncodeCollisionGroups(DecodeCollisionGroups(blob).value()), blob);
  EXPECT_FALSE(DecodeCollisionGroups(SampleCollisionGroups({{"Default", -1}, {"Ghosts", -2}})));
  EXPECT_FALSE(DecodeCollisionGroups(SampleCollisionGroups({{"Same", -1}, {"Same", -1}})));
}

TEST(LocalizationTest, OrderAndEmptyMembersDoNotCount) {
  EXPECT_EQ(NormalizedBlob(BlobKind::kLocalizationTable, R"([
      {"values": {"fr": "", "de": "\u00e4"}, "key": "b", "context": ""}, {"key": "a"}])"),
            R"([{"key":"a","values":{}},{"key":"b","values":{"de":"ä","fr":""}}])");
  for (const std::string_view text :
       {R"([{"key": "a"}, {"key": "a"}])"sv, R"([{"key": "a", "key": "b"}])"sv, R"([{"key": 1}])"sv,
        R"([{"other": {}}])"sv, "[[]]"sv, "{}"sv, R"(["a"])"sv, "[] []"sv, "[]\0more"sv}) {
    EXPECT_FALSE(DecodeLocalization(text)) << text;
  }
}

TEST(StyleTest, OrderDoesNotCountUnlessANameRepeats) {
  EXPECT_EQ(NormalizedBlob(BlobKind::kStyleProperties, SampleStyle({{"B", 1}, {"A", 2}})),
            SampleStyle({{"A", 2}, {"B", 1}}));
  EXPECT_FALSE(
      NormalizedBlob(BlobKind::kStyleProperties, SampleStyle({{"B", 1}, {"A", 2}, {"B", 3}})));
  EXPECT_FALSE(NormalizedBlob(BlobKind::kStyleProperties, SampleStyle({})));
}

TEST(RegistryTest, AKindGoesByClassAndProperty) {
  EXPECT_EQ(FindBlobKind("TerrainRegion", "SmoothGrid"), BlobKind::kSmoothGrid);
  EXPECT_EQ(FindBlobKind("StyleRule", "Properties"), BlobKind::kStyleProperties);
  EXPECT_EQ(FindBlobKind("Path2D", "Properties"), BlobKind::kNone);
}

}  // namespace
}  // namespace gd::inline codec
