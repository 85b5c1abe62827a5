#include "golden/view/noise.h"

#include <array>
#include <cmath>
#include <string>
#include <string_view>
#include <vector>

#include "gmock/gmock.h"
#include "golden/view/hash.h"
#include "golden/view/test_model.h"
#include "gtest/gtest.h"
#include "testing/blobs/brush.h"
#include "testing/blobs/samples.h"

namespace gd::inline golden {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using namespace std::string_view_literals;
using enum Type;

// The difference is counted by default, and shown under `raw`.
void ExpectNoise(std::string_view class_name, const NamedValue& a, const NamedValue& b,
                 std::string_view name) {
  EXPECT_EQ(Changes(class_name, {a}, {b}), "1 hidden") << name;
  EXPECT_EQ(Changes(class_name, {a}, {b}, kRaw), name);
  EXPECT_EQ(Changes(class_name, {a}, {a}), "equal") << name;
}

TEST(NoiseTest, EachPropertyRuleHidesOnlyInItsClass) {
  for (const auto& [class_name, property, scope] : NoiseRules()) {
    if (scope != NoiseRule::kEveryInstance) continue;
    const NamedValue a = SetText(property, "a"), b = SetText(property, "b");
    ExpectNoise(class_name, a, b, property);
    if (class_name != "Instance") {
      EXPECT_EQ(Changes("Folder", {a}, {b}), property);
    }
  }
}

TEST(NoiseTest, AHiddenUniqueIdIsStillAHint) {
  const auto id = [](uint32_t index) { return Set("UniqueId", kUniqueId, UniqueId{0, 0, index}); };
  ExpectNoise("Script", id(1), id(2), "UniqueId");
  EXPECT_EQ(ViewOf(One("Script", {id(2)}))->unique_id(0)->index, 2);
  EXPECT_EQ(ViewOf(One("Script", {id(0)}))->unique_id(0), nullptr);
}

TEST(NoiseTest, LineEndingsInText) {
  ExpectNoise("Script", SetText("Source", "a\r\nb\r\r\n"), SetText("Source", "a\nb\n"), "Source");
  EXPECT_EQ(Changes("Script", {SetText("Source", "a\rb")}, {SetText("Source", "a\nb")}), "Source");
  EXPECT_EQ(Changes("StringValue", {SetText("Value", "\1\r\n")}, {SetText("Value", "\1\n")}),
            "Value");
  EXPECT_EQ(Changes("Terrain", {SetText("SmoothGrid", "\r\n")}, {SetText("SmoothGrid", "\n")}),
            "SmoothGrid");
}

TEST(NoiseTest, LineEndingsInLongText) {
  const std::string line(100, 'x');
  const auto source = [&](std::string_view start, std::string_view ending) {
    return SetText("Source", Concat(start, line, ending, ending, line, "\r"));
  };
  ExpectNoise("Script", source("\t\xC3\xA9", "\r\n"), source("\t\xC3\xA9", "\n"), "Source");
  EXPECT_EQ(Changes("Script", {source("\x1B", "\r\n")}, {source("\x1B", "\n")}), "Source");
}

TEST(NoiseTest, AssetUrls) {
  const NamedValue brief = SetText("Texture", "rbxassetid://12");
  for (const auto url : {"http://www.roblox.com/asset/?id=12", "https://Roblox.com//Asset?ID=12 ",
                         "https://assetdelivery.roblox.com/v1/asset/?id=12"}) {
    ExpectNoise("Decal", SetText("Texture", url), brief, "TextureContent");
  }
  for (const auto url : {"http://www.roblox.com/asset/?id=13", "http://example.com/asset/?id=12",
                         "http://www.roblox.com/asset/?id=12&version=2"}) {
    EXPECT_EQ(Changes("Decal", {SetText("Texture", url)}, {brief}), "TextureContent");
  }
  EXPECT_EQ(Changes("StringValue", {SetText("Value", "http://www.roblox.com/asset/?id=12")},
                    {SetText("Value", "rbxassetid://12")}),
            "Value");
}

TEST(NoiseTest, TheSeventhDigitOfSequences) {
  const auto size = [](float value) {
    const std::array<NumberKeypoint, 2> keypoints{{{0, value, 0}, {1, 1, 0}}};
    return Set("Size", kNumberSequence, NumberSequence(keypoints));
  };
  ExpectNoise("ParticleEmitter", size(0.56249976f), size(0.5625f), "Size");
  EXPECT_EQ(Changes("ParticleEmitter", {size(0.562499f)}, {size(0.5625f)}), "Size");
  EXPECT_EQ(
      Changes("Folder", {SetAttributes({size(0.56249976f)})}, {SetAttributes({size(0.5625f)})}),
      "@Size");
}

TEST(NoiseTest, CachedFacesAndColoursTooFineForAPart) {
  ExpectNoise("TextLabel", Set("FontFace", kFont, Font{"a", "b.ttf"}),
              Set("FontFace", kFont, Font{"a"}), "FontFace");
  ExpectNoise("Part", Set("Color", kColor3, Color3{0.5f, 0, 1}),
              Set("Color3uint8", kColor3uint8, Color3uint8{128, 0, 255}), "Color");
}

TEST(NoiseTest, AnEmptyBlobIsItsDefault) {
  ExpectNoise("Terrain", SetText("SmoothGrid", ""), SetText("SmoothGrid", "\1\5"), "SmoothGrid");
  EXPECT_EQ(Changes("Terrain", {SetText("SmoothGrid", "")}, {SetText("SmoothGrid", "\1\5\1")}),
            "SmoothGrid");
  EXPECT_EQ(Changes("TextLabel", {SetText("Text", "")}, {}), "Text");
}

TEST(NoiseTest, TheWayThatABlobIsSaved) {
  const auto expect_noise = [](std::string_view class_name, std::string_view name,
                               const std::string& a, const std::string& b) {
    ExpectNoise(class_name, SetText(name, a), SetText(name, b), name);
  };
  const std::string hill = Sculpted("", {BrushStroke::kAdd, {0, 0, 0}, 3});
  expect_noise("Terrain", "SmoothGrid", hill, WithVoxels(hill, {{{99, 0, 0}, {}}}));
  expect_noise("Terrain", "SmoothGrid", "\1\5", Sculpted(hill, {BrushStroke::kDig, {0, 0, 0}, 5}));
  expect_noise("Terrain", "ClusterGridV3", SampleClusterGrid({0, 1}), SampleClusterGrid({1, 0}));
  expect_noise("FloatCurve", "ValuesAndTimes", SampleFloatCurve({}, true), SampleFloatCurve({}));
  expect_noise("LocalizationTable", "Contents", R"([{"key":"a"},{"key":"b"}])",
               R"([{"key":"b"},{"key":"a"}])");
  EXPECT_EQ(Changes("Terrain", {SetText("SmoothGrid", hill)},
                    {SetText("SmoothGrid", WithVoxels(hill, {{{99, 0, 0}, {kRock, 0}}}))}),
            "SmoothGrid");
}

TEST(NoiseTest, AGoldenMayHoldTheDigestOfABlobAsSavedOrOfItsNormalForm) {
  const std::string hill = Sculpted("", {BrushStroke::kAdd, {0, 0, 0}, 3});
  const std::string with_air = WithVoxels(hill, {{{99, 0, 0}, {}}});
  const auto differences = [](const std::string& stored, const std::string& saved) {
    const Hash128 hash = HashBytes(stored);
    const NamedValue digest =
        Set("SmoothGrid", kDigest, Digest{stored.size(), hash.low, hash.high});
    const auto golden = Must(View::Create(Build(One("Terrain", {digest}), Encoding::kGolden), {}));
    const auto file = ViewOf(One("Terrain", {SetText("SmoothGrid", saved)}));
    std::vector<PropertyDifference> found;
    PropertyComparer(*golden, *file, 0).Compare(0, 0, std::equal_to<>(), TestArena(), found);
    return found.size();
  };
  EXPECT_EQ(differences(with_air, with_air), 0);
  EXPECT_EQ(differences(hill, with_air), 0);
  EXPECT_EQ(differences(with_air, WithVoxels(with_air, {{{0, 0, 0}, {}}})), 1);
}

TEST(NoiseTest, RobloxsOwnAttributes) {
  const NamedValue flag = SetAttributes({Set("RBX_Migrated", kBool, true)});
  ExpectNoise("Lighting", SetAttributes({}), flag, "@RBX_Migrated");
  EXPECT_EQ(Changes("Lighting", {}, {flag, Set("Brightness", kFloat, 3.0f)}), "Brightness");
}

TEST(NoiseTest, OnlyTheEditorsCameraMayMove) {
  const auto place = [](float x, float other_x, float field_of_view) {
    const auto frame = [](float at) { return Set("CFrame", kCFrame, CFrame{{at, 0, 0}}); };
    return TestModel{
        {0, "Workspace", "Workspace", {Set("CurrentCamera", kRef, 1)}},
        {1, "Camera", "Camera", {frame(x), Set("FieldOfView", kFloat, field_of_view)}},
        {1, "Camera", "Cutscene", {frame(other_x), Set("FieldOfView", kFloat, 70.0f)}}};
  };
  EXPECT_EQ(Changes(place(1, 1, 70), place(2, 1, 70)), "1 hidden");
  EXPECT_EQ(Changes(place(1, 1, 70), place(2, 1, 70), kRaw), "CFrame");
  EXPECT_EQ(Changes(place(1, 1, 70), place(1, 2, 70)), "CFrame");
  EXPECT_EQ(Changes(place(1, 1, 70), place(1, 1, 60)), "FieldOfView");
  EXPECT_THAT(ShownPaths(place(1, 1, 70)), ElementsAre("Workspace", "Workspace.Cutscene"));
}

TEST(NoiseTest, WhatStudioAddsToAPlaceIsLeftOut) {
  const TestModel place{{0, "Workspace", "Workspace"},
                        {1, "Terrain", "Terrain"},
                        {0, "StarterPlayer", "StarterPlayer"},
                        {1, "StarterPlayerScripts", "StarterPlayerScripts"},
                        {0, "InsertService", "InsertService"},
                        {1, "StringValue", "InsertionHash", {SetText("Value", "{1}")}},
                        {0, "TeleportService", "Teleport Service"},
                        {0, "HologramService", "HologramService"},
                        {0, "Instance", "FilteredSelection"}};
  EXPECT_THAT(ShownPaths(place), IsEmpty());
  EXPECT_EQ(ViewOf(place)->visibility(0), Visibility::kUntouched);
  EXPECT_EQ(ShownPaths(place, kRaw).size(), place.size());
}

TEST(NoiseTest, AnyEditTouchesAService) {
  EXPECT_THAT(ShownPaths({{0, "Lighting", "Lighting", {Set("FogEnd", kFloat, 9.0f)}}}),
              ElementsAre("Lighting"));
  EXPECT_THAT(ShownPaths({{0, "Lighting", "Lights"}}), ElementsAre("Lights"));
  EXPECT_THAT(ShownPaths({{0, "Lighting", "Lighting"}, {1, "Sky", "Sky"}}),
              ElementsAre("Lighting", "Lighting.Sky"));
  EXPECT_THAT(ShownPaths({{0, "Workspace", "Workspace"},
                          {1, "Terrain", "Terrain"},
                          {0, "ObjectValue", "V", {Set("Value", kRef, 1)}}}),
              ElementsAre("Workspace", "Workspace.Terrain", "V"));
  EXPECT_EQ(
      ShownPaths({{0, "Workspace", "Workspace"}, {1, "Camera", "Camera"}, {1, "Camera", "Camera"}})
          .size(),
      3);
  EXPECT_EQ(ShownPaths({{0, "Instance", "FilteredSelection"}, {1, "Part", "P"}}).size(), 2);
  EXPECT_EQ(ShownPaths({{0, "Folder", "Folder"}, {1, "Camera", "Camera"}}).size(), 2);
}

TEST(ScriptableTest, LeavesOutAndCountsWhatAPluginCannotRead) {
  const ViewOptions options{.scriptable_only = true};
  const TestModel terrain =
      One("Terrain", {SetText("SmoothGrid", "x"), Set("Novel", kBool, true), SetText("Tags", "a"),
                      SetAttributes({Set("A", kBool, true)}), Set("Locked", kBool, false)});
  EXPECT_EQ(Changes(One("Terrain"), terrain, options), "Locked Tags @A");
  EXPECT_EQ(ViewOf(terrain, options)->unchecked_count(), 2);
  EXPECT_EQ(ViewOf(terrain)->unchecked_count(), 0);
  EXPECT_EQ(
      ViewOf(terrain, {.scriptable_only = true, .ignore = {"Locked", "@A"}})->unchecked_count(), 4);
}

TEST(ScriptableTest, ValuesAreAsPreciseAsLuau) {
  const ViewOptions options{.scriptable_only = true};
  const auto integer = [](int64_t value) { return Set("Value", kInt64, value); };
  EXPECT_EQ(Changes("IntValue", {integer(INT64_MAX - 1)}, {integer(INT64_MAX)}, options),
            "1 hidden");
  EXPECT_EQ(Changes("IntValue", {integer(1)}, {integer(2)}, options), "Value");
  const std::array<ColorKeypoint, 2> white{{{0, {1, 1, 1}, 0.5f}, {1, {1, 1, 1}, 0}}};
  EXPECT_EQ(Changes("Beam", {Set("Color", kColorSequence, ColorSequence(white))}, {}, options),
            "1 hidden");
}

TEST(IgnoreTest, Properties) {
  const TestModel plain{{0, "Part", "P"}, {0, "Sound", "S"}};
  const TestModel edited{
      {0, "Part", "P", {Set("Locked", kBool, true), SetAttributes({Set("Seed 1", kBool, true)})}},
      {0, "Sound", "S", {SetText("SoundId", "a"), Set("Locked", kBool, true)}}};
  const auto changes = [&](const std::string& pattern) {
    return Changes(plain, edited, {.ignore = {pattern}});
  };
  EXPECT_EQ(changes("Locked"), "@Seed 1 AudioContent");
  EXPECT_EQ(changes("BasePart.Locked"), "@Seed 1 AudioContent Locked");
  EXPECT_EQ(changes("SoundId"), "Locked @Seed 1 Locked");
  for (const auto pattern : {"@Seed*", "Part.@Seed 1", "@[\"Seed 1\"]", "Attributes"}) {
    EXPECT_EQ(changes(pattern), "Locked AudioContent Locked") << pattern;
  }
  EXPECT_EQ(Changes(plain, edited, {.raw = true, .ignore = {"Locked", "@*", "AudioContent"}}),
            "4 hidden");
}

TestModel Town() {
  return {{0, "Workspace", "Workspace", {Set("Gravity", kFloat, 9.0f)}},
          {1, "Folder", "Gravity"},
          {1, "Model", "Map"},
          {2, "Part", "Door 1"},
          {2, "Part", "*"},
          {0, "ObjectValue", "Size", {Set("Value", kRef, 3)}}};
}

TEST(IgnoreTest, Paths) {
  const auto hidden = [](const std::string& pattern) {
    const auto view = ViewOf(Town(), {.ignore = {pattern}});
    std::string ids;
    for (InstanceId id = 0; id < view->instance_count(); ++id) {
      if (!view->shown(id)) Append(ids, id);
    }
    return ids;
  };
  EXPECT_EQ(hidden("Workspace"), "01234");
  EXPECT_EQ(hidden("Workspace.Map"), "234");
  EXPECT_EQ(hidden("game.Workspace.Map"), "234");
  EXPECT_EQ(hidden("workspace.*.Door*"), "3");
  EXPECT_EQ(hidden("**[\"*\"]"), "4");
  EXPECT_EQ(hidden("**.Size"), "5");
  EXPECT_EQ(hidden("[class=BasePart]"), "34");
  EXPECT_EQ(hidden("[class=Model]"), "01234");  // The Workspace is one.
  EXPECT_EQ(hidden("Workspace.**[class=Model]"), "234");
  EXPECT_EQ(hidden("Workspace.*[class=Folder]"), "1");
  EXPECT_EQ(hidden("**.Map[class=Folder]"), "");
  EXPECT_EQ(hidden("Workspace.*[class=Model].Door*"), "3");
  EXPECT_EQ(hidden("Part"), "");
  // A property that the schema knows is no path, unless brackets say so.
  EXPECT_EQ(hidden("Size"), "");
  EXPECT_EQ(hidden("Workspace.Gravity"), "");
  EXPECT_EQ(hidden("Workspace[\"Gravity\"]"), "1");
}

TEST(IgnoreTest, AHiddenTargetIsKnownByItsPath) {
  const auto view = ViewOf(Town(), {.ignore = {"Workspace.Map"}});
  EXPECT_THAT(view->references(), IsEmpty());
  std::vector<Property> properties;
  view->Properties(5, TestArena(), properties);
  EXPECT_EQ(properties.at(0).value.bytes(), "(hidden) Workspace.Map[\"Door 1\"] #1");
}

TEST(IgnoreTest, NamesABadPattern) {
  for (const auto pattern : {"[class=]", "[class=Part", "[class=A B]", "[class=A][class=B]", "",
                             "Workspace/Map", "A..B", "A.", "A[\"B", "@", "[\"A\"]B"}) {
    EXPECT_THAT(ErrorOf(View::Create(Build({}), {.ignore = {pattern}})),
                HasSubstr(Concat("ignore pattern `", pattern, "`")));
  }
}

TEST(OnlyTest, AncestorsStayWithoutContent) {
  const ViewOptions options{.only = {"**.Door*"}};
  EXPECT_THAT(ShownPaths(Town(), options),
              ElementsAre("Workspace", "Workspace.Map", "Workspace.Map[\"Door 1\"]"));
  TestModel edited = Town();
  edited[0].properties.clear();
  EXPECT_EQ(Changes(Town(), edited, options), "1 hidden");
  EXPECT_EQ(Changes(Town(), edited, {.only = {"Workspace"}}), "Gravity");
  EXPECT_FALSE(ViewOf(Town(), options)->scope_is_empty());
}

TEST(OnlyTest, SelectsByClass) {
  EXPECT_THAT(ShownPaths(Town(), {.only = {"[class=Folder]", "[class=ValueBase]"}}),
              ElementsAre("Workspace", "Workspace.Gravity", "Size"));
  EXPECT_THAT(ShownPaths(One("Hologram"), {.only = {"[class=Hologram]"}}), ElementsAre("It"));
  EXPECT_TRUE(ViewOf(Town(), {.only = {"[class=Scirpt]"}})->scope_is_empty());
}

TEST(OnlyTest, AnIgnoredMatchKeepsNoAncestors) {
  EXPECT_THAT(ShownPaths(Town(), {.ignore = {"**.Door*"}, .only = {"**.Door*"}}), ElementsAre());
}

TEST(OnlyTest, TheWayToAMissingScopeStays) {
  const ViewOptions options{.only = {"Workspace.Map.Shed"}};
  EXPECT_THAT(ShownPaths(Town(), options), ElementsAre("Workspace", "Workspace.Map"));
  EXPECT_TRUE(ViewOf(Town(), options)->scope_is_empty());
  EXPECT_THAT(ShownPaths(Town(), {.only = {"*.*.Shed"}}), IsEmpty());
}

}  // namespace
}  // namespace gd::inline golden
