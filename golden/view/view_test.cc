#include "golden/view/view.h"

#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

#include "gmock/gmock.h"
#include "golden/view/hash.h"
#include "golden/view/test_model.h"
#include "gtest/gtest.h"

namespace gd::inline golden {
namespace {

using ::testing::ElementsAre;
using namespace std::string_view_literals;
using enum Type;

NamedValue Uri(std::string_view name, std::string_view uri) {
  return Set(name, kContent, Content{uri, uri.empty() ? Content::kNone : Content::kUri});
}

NamedValue Face(std::string_view family) {
  const std::string path = Concat("rbxasset://fonts/families/", family, ".json");
  return Set("FontFace", kFont, Font{.family = path});
}

std::vector<std::string> NamesInContent(const View& view, InstanceId id = 0) {
  std::vector<Property> properties;
  view.Properties(id, TestArena(), properties);
  std::vector<std::string> names;
  names.reserve(properties.size());
  for (const Property& property : properties) names.emplace_back(property.name);
  return names;
}

TEST(ViewTest, ListsApiNamesWithoutDefaultsAndAttributesLast) {
  const auto view = ViewOf(
      One("Part", {Set("size", kVector3, Vector3{1, 2, 3}), Set("CanCollide", kBool, true),
                   Set("Anchored", kBool, true), Set("aNewOne", kBool, false), SetText("Tags", "b"),
                   SetAttributes({Set("Z", kBool, true), Set("A", kDouble, 1.0)})}));
  EXPECT_THAT(NamesInContent(*view),
              ElementsAre("Anchored", "Size", "Tags", "aNewOne", "@A", "@Z"));
  std::vector<uint64_t> features;
  view->AppendFeatures(0, features);
  EXPECT_EQ(features.size(), 5);  // All but the one that the schema lacks.
}

TEST(ViewTest, ADefaultEqualsAnAbsentProperty) {
  EXPECT_EQ(Changes("Part", {Set("CanCollide", kBool, true)}, {}, kRaw), "equal");
  EXPECT_EQ(Changes("Part", {Set("CanCollide", kBool, false)}, {}), "CanCollide");
  EXPECT_EQ(Changes("Model", {Set("PrimaryPart", kRef, kNoInstance)}, {}), "equal");
  EXPECT_EQ(Changes("Model", {Set("WorldPivotData", kOptionalCFrame, OptionalCFrame{})}, {}),
            "equal");
  EXPECT_EQ(Changes("Part", {Set("Novel", kBool, false)}, {}), "Novel");
}

TEST(ViewTest, NumbersCompareByValue) {
  EXPECT_EQ(Changes("IntValue", {Set("Value", kInt32, 7)}, {Set("Value", kInt64, int64_t{7})}),
            "equal");
  EXPECT_EQ(Changes("Team", {Set("TeamColor", kInt32, 21)}, {Set("TeamColor", kBrickColor, 21)}),
            "equal");
  EXPECT_EQ(Changes("Novel", {Set("X", kInt32, 21)}, {Set("X", kBrickColor, 21)}), "equal");
  EXPECT_EQ(Changes("Novel", {Set("X", kFloat, 0.5f)}, {Set("X", kDouble, 0.5)}), "equal");
  EXPECT_EQ(Changes("Novel", {Set("X", kFloat, 3.0f)}, {Set("X", kInt32, 3)}), "equal");
  EXPECT_EQ(Changes("Novel", {Set("X", kFloat, 0.1f)}, {Set("X", kDouble, 0.1)}), "X");
  EXPECT_EQ(
      Changes("Novel", {Set("X", kInt64, (int64_t{1} << 53) + 1)}, {Set("X", kDouble, 0x1p53)}),
      "X");
}

TEST(ViewTest, HasOneZeroAndOneNan) {
  const auto vector = [](float x) { return Set("Value", kVector3, Vector3{1, x, 2}); };
  EXPECT_EQ(Changes("Vector3Value", {vector(0)}, {vector(-0.0f)}, kRaw), "equal");
  EXPECT_EQ(Changes("Vector3Value", {vector(NAN)}, {vector(std::bit_cast<float>(~0u))}, kRaw),
            "equal");
  EXPECT_EQ(Changes("NumberValue", {Set("Value", kDouble, -0.0)}, {}), "equal");
  // An offset with the bits of -0 is no float.
  EXPECT_EQ(Changes("Novel", {Set("X", kUDim, UDim{0, INT32_MIN})}, {Set("X", kUDim, UDim{})}),
            "X");
}

TEST(ViewTest, SeesTheSmallestChangeOfEveryFixedType) {
  for (size_t index = 0; index < kTypeCount; ++index) {
    const auto type = static_cast<Type>(index);
    if (HasViews(type) || type == kRef) continue;
    for (size_t at = 0; at < CellSize(type); at += CellSize(type) % 4 == 0 ? 4 : 1) {
      SCOPED_TRACE(Concat(TypeName(type), " at byte ", at));
      alignas(8) std::array<uint8_t, kMaxCellSize> cell;
      cell.fill(1);  // Every flag is set, and every float is an ordinary number.
      if (type == kOptionalCFrame) std::memset(&cell[offsetof(OptionalCFrame, present) + 1], 0, 3);
      const NamedValue before = Set("X", type, cell);
      cell[at] ^= 1;
      EXPECT_EQ(Changes("Novel", {before}, {Set("X", type, cell)}, kRaw), "X");
    }
  }
}

TEST(ViewTest, StringKindsAndContentAreOneType) {
  EXPECT_EQ(Changes("Novel", {SetText("X", "a")}, {Set("X", kSharedString, "a"sv)}), "equal");
  EXPECT_EQ(Changes("Novel", {Set("X", kContentId, ""sv)}, {Uri("X", "")}), "equal");
  EXPECT_EQ(Changes("Novel", {SetText("X", "a")}, {SetText("X", "a\0"sv)}), "X");
}

TEST(ViewTest, ADigestEqualsItsBlob) {
  for (const size_t size : {100, 5000}) {
    std::string blob(size, '\1');
    const Hash128 hash = HashBytes(blob);
    const NamedValue digest = Set("SmoothGrid", kDigest, Digest{size, hash.low, hash.high});
    EXPECT_EQ(Changes("Terrain", {SetText("SmoothGrid", blob)}, {digest}), "equal");
    const NamedValue before = SetText("SmoothGrid", blob);
    blob.back() = '\2';
    EXPECT_EQ(Changes("Terrain", {SetText("SmoothGrid", blob)}, {digest}), "SmoothGrid");
    EXPECT_EQ(Changes("Terrain", {SetText("SmoothGrid", blob)}, {before}), "SmoothGrid");
  }
}

TEST(ViewTest, UnknownValuesCompareByTheirBytes) {
  const auto binary = [](std::string_view column, uint32_t row, uint8_t type_id) {
    return Set("X", kUnknownBinary,
               UnknownBinary{.column = column, .row = row, .type_id = type_id});
  };
  EXPECT_EQ(Changes("Part", {binary("ab", 0, 0x7F)}, {binary("ab", 0, 0x7F)}), "equal");
  EXPECT_EQ(Changes("Part", {binary("ab", 0, 0x7F)}, {binary("ac", 0, 0x7F)}), "X");
  EXPECT_EQ(Changes("Part", {binary("ab", 0, 0x7F)}, {binary("ab", 1, 0x7F)}), "X");
  EXPECT_EQ(Changes("Part", {binary("ab", 0, 0x7F)}, {binary("ab", 0, 0x7E)}), "X");
  const auto xml = [](std::string_view tag, std::string_view markup) {
    return Set("X", kUnknownXml, UnknownXml{tag, markup});
  };
  EXPECT_EQ(Changes("Part", {xml("a", "1")}, {xml("a", "1")}), "equal");
  EXPECT_EQ(Changes("Part", {xml("a", "1")}, {xml("a", "2")}), "X");
  EXPECT_EQ(Changes("Part", {xml("a", "1")}, {xml("b", "1")}), "X");
}

TEST(ViewTest, PhysicalPropertiesIgnoreTheirFormatFlag) {
  const auto physics = [](uint32_t flags, float density) {
    return Set("CustomPhysicalProperties", kPhysicalProperties, PhysicalProperties{flags, density});
  };
  EXPECT_EQ(Changes("Part", {physics(2, 0)}, {}, kRaw), "equal");
  EXPECT_EQ(Changes("Part", {physics(1, 2)}, {physics(3, 2)}, kRaw), "equal");
  EXPECT_EQ(Changes("Part", {physics(1, 0)}, {}), "CustomPhysicalProperties");
}

TEST(ViewTest, TagsAndAttributesHaveNoOrder) {
  EXPECT_EQ(Changes("Folder", {SetText("Tags", "b\0a"sv)}, {Set("Tags", kSharedString, "a\0b"sv)}),
            "equal");
  EXPECT_EQ(Changes("Folder", {SetText("Tags", "b\0a"sv)}, {SetText("Tags", "ab")}), "Tags");
  const NamedValue a = Set("A", kInt32, 1), b = SetText("B", "");
  EXPECT_EQ(Changes("Folder", {SetAttributes({a, b})}, {SetAttributes({b, a})}), "equal");
  EXPECT_EQ(Changes("Folder", {SetAttributes({a, b})}, {SetAttributes({a})}), "@B");
  EXPECT_EQ(Changes("Folder", {SetText(kAttributesProperty, "\0\0\0\0"sv)}, {}), "equal");
}

TEST(ViewTest, UnreadAttributeBytesAreContent) {
  const auto blob = [](std::string_view unread) {
    const Attributes attributes{{Set("A", kBool, true)}, unread, 1};
    return SetText(kAttributesProperty, EncodeAttributes(attributes, TestArena()));
  };
  EXPECT_THAT(NamesInContent(*ViewOf(One("Folder", {blob("\1\0\0\0B\x7Fx"sv)}))),
              ElementsAre("AttributesSerialize", "@A"));
  EXPECT_EQ(Changes("Folder", {blob("\1\0\0\0B\x7Fx"sv)}, {blob("\1\0\0\0B\x7Fy"sv)}),
            "AttributesSerialize");
}

TEST(ViewTest, AGoldensColumnsGiveTheSameContent) {
  const auto file = ViewOf(One("Part", {Set("Color3uint8", kColor3uint8, Color3uint8{255, 0, 0}),
                                        SetAttributes({Set("Speed", kFloat, 40.0f)})}));
  const TestModel golden =
      One("Part", {Set("Color", kColor3, Color3{1, 0, 0}), Set("@Speed", kInt64, int64_t{40})});
  EXPECT_EQ(Changes(*file, *Must(View::Create(Build(golden, Encoding::kGolden), {}))), "equal");
  EXPECT_THAT(NamesInContent(*ViewOf(golden)), ElementsAre("Color", "\\@Speed"));
}

TEST(MigrationTest, OldSpellingsEqualNewOnes) {
  const UDim radius{0, 3};
  EXPECT_EQ(Changes("MeshPart", {SetText("MeshID", "a"), SetText("MeshId", "a")},
                    {Uri("MeshContent", "a")}, kRaw),
            "equal");
  EXPECT_EQ(Changes("MeshPart", {SetText("MeshId", "a")}, {Uri("MeshContent", "b")}),
            "MeshContent");
  EXPECT_EQ(Changes("TextLabel", {Set("Font", kEnum, 26)}, {Face("FredokaOne")}, kRaw), "equal");
  EXPECT_EQ(Changes("Part", {Set("BrickColor", kInt32, 21)},
                    {Set("Color3uint8", kColor3uint8, Color3uint8{196, 40, 28})}, kRaw),
            "equal");
  EXPECT_EQ(Changes("UICorner", {Set("CornerRadius", kUDim, radius)},
                    {Set("TopLeftRadius", kUDim, radius), Set("TopRightRadius", kUDim, radius),
                     Set("BottomLeftRadius", kUDim, radius)}),
            "BottomRightRadius");
}

TEST(MigrationTest, AValueWithNoSuccessorKeepsItsOldName) {
  EXPECT_EQ(Changes("TextLabel", {Set("Font", kEnum, 98)}, {Set("Font", kEnum, 99)}), "Font");
  EXPECT_EQ(Changes("TextLabel", {Set("Font", kEnum, 98)}, {}), "Font");
}

TEST(MigrationTest, WithBothSpellingsNoChangeIsMissed) {
  const NamedValue fredoka = Set("Font", kEnum, 26), unknown = Set("Font", kEnum, 100);
  EXPECT_EQ(Changes("TextLabel", {fredoka, Face("FredokaOne")}, {fredoka, Face("LegacyArial")}),
            "FontFace");
  EXPECT_EQ(Changes("TextLabel", {unknown, Face("Mine")}, {Face("Mine")}), "1 hidden");
  EXPECT_EQ(Changes("TextLabel", {unknown, Face("Mine")}, {Face("Mine")}, kRaw),
            "FontFace_as_Font");
  EXPECT_EQ(Changes("Decal", {SetText("Texture", "a"), Uri("TextureContent", "")},
                    {SetText("Texture", "b"), Uri("TextureContent", "")}),
            "TextureContent_as_Texture");
  EXPECT_EQ(Changes("Decal", {SetText("Texture", ""), Uri("TextureContent", "a")},
                    {SetText("Texture", "a")}),
            "1 hidden");
}

TEST(MigrationTest, BesideABlankFaceTheFontCounts) {
  const NamedValue blank = Set("FontFace", kFont, Font{});
  const auto font = [](uint32_t item) { return Set("Font", kEnum, item); };
  EXPECT_EQ(Changes("TextLabel", {font(26), blank}, {Face("FredokaOne")}, kRaw), "equal");
  EXPECT_EQ(Changes("TextLabel", {font(26), blank}, {font(27), blank}), "FontFace");
  EXPECT_EQ(Changes("TextLabel", {font(98), blank}, {font(99), blank}), "FontFace_as_Font");
}

TEST(ReferenceTest, ContentHoldsOnlyThatThereIsATarget) {
  const auto model = [](InstanceId target) {
    return TestModel{{0,
                      "ImageLabel",
                      "A",
                      {SetAttributes({Set("Goal", kRef, target)}),
                       Set("ImageContent", kContent, Content{{}, Content::kObject, target}),
                       Set("NextSelectionUp", kRef, target)}},
                     {0, "Frame", "B"}};
  };
  const auto view = ViewOf(model(1));
  EXPECT_THAT(view->references(), ElementsAre(testing::FieldsAre("ImageContent", 0, 1),
                                              testing::FieldsAre("NextSelectionUp", 0, 1),
                                              testing::FieldsAre("@Goal", 0, 1)));
  EXPECT_EQ(view->content_hash(0), ViewOf(model(0))->content_hash(0));
  EXPECT_NE(view->content_hash(0), ViewOf(model(kNoInstance))->content_hash(0));
  EXPECT_EQ(Changes(model(1), model(0)), "ImageContent NextSelectionUp @Goal");
  EXPECT_EQ(Changes(model(1), model(kNoInstance)), "ImageContent NextSelectionUp @Goal");

  // Equal numbers in two files need not be one target.
  std::vector<PropertyDifference> differences;
  PropertyComparer(*view, *view, 0)
      .Compare(0, 0, [](InstanceId, InstanceId) { return false; }, TestArena(), differences);
  EXPECT_EQ(differences.size(), 3);
}

TEST(ViewTest, HashesDoNotDependOnHowInstancesShareTables) {
  TestModel model;
  for (uint32_t i = 0; i < 3000; ++i) {
    model.push_back(
        {0,
         "Part",
         "P",
         {Set("Anchored", kBool, i % 3 == 0), Set("Locked", kBool, true),
          Set("CFrame", kCFrame, CFrame{{static_cast<float>(i >> 1), 0, 0}}),
          Set("Link", kRef, i % 2), Set("Transparency", kFloat, static_cast<float>(i % 700)),
          SetText("Tags", Concat(i * i * i % 999999937))}});
  }
  const auto view = Must(View::Create(Build(model), {}, {.threads = 2}));
  EXPECT_EQ(view->references().size(), model.size());
  for (InstanceId id = 0; id < model.size(); id += 37) {
    const auto alone = ViewOf({model[id], model[id]});
    EXPECT_EQ(view->content_hash(id), alone->content_hash(0));
    EXPECT_EQ(view->references()[id].target, id % 2);
  }
}

TEST(ViewTest, KnowsWhereAPartStands) {
  const auto here = ViewOf(One("Part", {Set("CFrame", kCFrame, CFrame{{1, 2, 3}})}));
  const auto origin = ViewOf(One("Part"));
  EXPECT_EQ(here->placement(0)->position.y, 2);
  EXPECT_EQ(origin->placement(0)->position.y, 0);
  EXPECT_EQ(ViewOf(One("Attachment"))->placement(0), nullptr);
  EXPECT_EQ(here->unplaced_hash(0), origin->unplaced_hash(0));
  EXPECT_NE(here->content_hash(0), origin->content_hash(0));
}

TEST(ComparerTest, AnotherClassHasOtherDefaults) {
  const NamedValue smooth = Set("TopSurface", kEnum, 0), flat = Set("BottomSurface", kEnum, 0);
  EXPECT_EQ(Changes(One("Part", {smooth, flat}), One("MeshPart")), "equal");
  EXPECT_EQ(Changes(One("Part", {flat}), One("MeshPart")), "TopSurface");
}

TEST(ComparerTest, ToleranceForgivesOnlyFloats) {
  const auto frame = [](float x) {
    return One("Part", {Set("CFrame", kCFrame, CFrame{{x, 0, 0}})});
  };
  EXPECT_EQ(Changes(frame(1), frame(1.0005f), {}, 0.001), "1 hidden");
  EXPECT_EQ(Changes(One("Part"), frame(0.0005f), {}, 0.001), "1 hidden");
  EXPECT_EQ(Changes(frame(1), frame(1.002f), {}, 0.001), "CFrame");
  EXPECT_EQ(Changes(frame(1), frame(NAN), {}, 0.001), "CFrame");
  const auto size = [](int32_t offset) {
    return One("Frame", {Set("Size", kUDim2, UDim2{{}, {0, offset}})});
  };
  EXPECT_EQ(Changes(size(1), size(2), {}, 5), "Size");
  EXPECT_EQ(Changes(One("IntValue", {Set("Value", kInt32, 1)}), One("IntValue"), {}, 5), "Value");
}

}  // namespace
}  // namespace gd::inline golden
