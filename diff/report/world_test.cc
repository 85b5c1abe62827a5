// What the HTML report's 3D view is given to draw.

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/text.h"
#include "diff/causes/causes.h"
#include "diff/report/html/merged_tree.h"
#include "diff/report/html/part_meshes.h"
#include "diff/report/html/part_records.h"
#include "diff/report/html/terrain_records.h"
#include "diff/report/test_diffs.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "testing/blobs/brush.h"
#include "testing/blobs/samples.h"
#include "testing/oracles/diffing.h"

namespace gd::inline diff {
namespace {

std::vector<PartRecord> Drawn(const Diff& diff) {
  const MergedTree merged = Must(MergeTrees(diff, Must(Explain(diff)).causes));
  std::vector<PartRecord> parts = PartRecords(diff, merged);
  MeshTable table;
  FindPartMeshes(diff, merged, SIZE_MAX, parts, table);
  const std::vector<PartRecord> terrain = Must(TerrainRecords(diff, merged, parts, {}, table));
  parts.insert(parts.end(), terrain.begin(), terrain.end());
  return parts;
}

Diff DiffOfSamples(std::string_view class_name, std::vector<NamedValue> before,
                   std::vector<NamedValue> after) {
  const auto load = [&](std::vector<NamedValue> properties) {
    const auto bytes =
        std::make_shared<std::string>(SampleModel(class_name, "X", std::move(properties)));
    return Must(LoadDocumentFromBytes(*bytes, bytes, ""));
  };
  return MustDiff(load(std::move(before)), load(std::move(after)));
}

TEST(WorldTest, APartHasTheShapeAndSizeThatStudioGivesIt) {
  struct Case {
    std::string_view class_name, rest;
    PartShape shape;
    Floats3 size;
  };
  constexpr Case kCases[] = {
      {"Part", "", kBlockShape, {2, 4, 6}},
      {"Part", "  Shape: Enum.PartType.Ball\n", kBallShape, {2, 2, 2}},
      {"Part", "  Shape: Enum.PartType.Cylinder\n", kCylinderShape, {2, 4, 4}},
      {"WedgePart", "", kWedgeShape, {2, 4, 6}},
      {"CornerWedgePart", "", kCornerWedgeShape, {2, 4, 6}},
      {"TrussPart", "", kStandInShape, {2, 4, 6}},
      {"MeshPart", "", kStandInShape, {2, 4, 6}},
      {"Part", "BlockMesh P.M\n  Scale: Vector3(2, -1, 1)\n", kBlockShape, {4, 4, 6}},
      {"Part", "CylinderMesh P.M\n", kUprightCylinderShape, {2, 4, 2}},
      {"Part", "FileMesh P.M\n  Scale: Vector3(9, 9, 9)\n", kStandInShape, {2, 4, 6}},
      {"Part", "SpecialMesh P.M\n  MeshType: Enum.MeshType.Sphere\n", kBallShape, {2, 4, 6}},
      {"Part", "Decal P.D\nTexture P.T\nSurfaceAppearance P.S\n", kBlockShape, {2, 4, 6}},
  };
  for (const auto& [class_name, rest, shape, size] : kCases) {
    const std::string text = Concat(class_name, " P\n  Size: Vector3(2, 4, 6)\n", rest);
    const std::vector<PartRecord> parts = Drawn(DiffOfGoldens("", text));
    ASSERT_EQ(parts.size(), 1) << text;
    EXPECT_EQ(parts[0].shape, shape) << text;
    EXPECT_EQ(parts[0].size, size) << text;
  }
}

TEST(WorldTest, AChangeToWhatDressesAPartMarksThePart) {
  for (const std::string_view child : {"Decal", "Texture", "SurfaceAppearance", "BlockMesh"}) {
    const std::vector<PartRecord> parts =
        Drawn(DiffOfGoldens("Part P\n", Concat("Part P\n", child, " P.C\n")));
    ASSERT_FALSE(parts.empty());
    EXPECT_NE(parts.back().mark, NodeMark::kNone) << child;
  }
}

TEST(WorldTest, APartAtNoFinitePlaceIsNotDrawn) {
  EXPECT_THAT(Drawn(DiffOfGoldens("", "Part P\n  CFrame: CFrame(nan, 0, 0)\n")),
              testing::IsEmpty());
}

TEST(WorldTest, AUnionIsDrawnAsItsMeshScaledFromItsInitialSize) {
  const std::string mesh = SampleUnionMesh(2), hulls = SampleHulls(7);
  const Color3uint8 grey{90, 90, 90};
  const Vector3 size{6, 6, 6}, initial_size{3, 3, 3};
  for (const auto& [name, blob] : {std::pair<std::string_view, std::string_view>("MeshData", mesh),
                                   {"PhysicalConfigData", hulls}}) {
    for (const bool uses_part_color : {false, true}) {
      const std::vector<NamedValue> properties = {{"Color3uint8", {Type::kColor3uint8, &grey}},
                                                  {"InitialSize", {Type::kVector3, &initial_size}},
                                                  {name, {Type::kBinaryString, &blob}},
                                                  {"UsePartColor", {Type::kBool, &uses_part_color}},
                                                  {"size", {Type::kVector3, &size}}};
      const std::vector<PartRecord> parts =
          Drawn(DiffOfSamples("UnionOperation", properties, properties));
      ASSERT_EQ(parts.size(), 1);
      EXPECT_EQ(parts[0].shape, kFirstMeshShape) << name;
      EXPECT_FLOAT_EQ(parts[0].size[1], 6) << name;
      // White lets the mesh's own colours show.
      EXPECT_EQ(parts[0].color.r == 255, name == "MeshData" && !uses_part_color) << name;
    }
  }
}

TEST(WorldTest, TerrainThatWasSculptedIsDrawnBeforeAndAfterAndTheRestOnce) {
  std::string before;
  for (int32_t x = 0; x < 400; x += 40) {
    before = Sculpted(before, {BrushStroke::kAdd, {x, 0, 0}, 6, x == 40 ? Voxel::kWater : kRock});
  }
  const std::string after = Sculpted(before, {BrushStroke::kDig, {2, 2, 0}, 3});
  const auto sides_of = [](std::string_view old_grid, std::string_view new_grid) {
    std::vector<PartSide> sides;
    for (const PartRecord& part :
         Drawn(DiffOfSamples("Terrain", {{"SmoothGrid", {Type::kBinaryString, &old_grid}}},
                             {{"SmoothGrid", {Type::kBinaryString, &new_grid}}}))) {
      if (std::ranges::count(sides, part.side) == 0) sides.push_back(part.side);
    }
    std::ranges::sort(sides);
    return sides;
  };
  using enum PartSide;
  EXPECT_EQ(sides_of(before, after), (std::vector{kBoth, kOld, kNew, kNeither}));
  EXPECT_EQ(sides_of(before, before), std::vector{kBoth});
  EXPECT_EQ(sides_of("damaged", after), std::vector{kBoth});
  EXPECT_EQ(sides_of(before, "damaged"), std::vector{kBoth});
}

}  // namespace
}  // namespace gd::inline diff
