#include "golden/view/churn.h"

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "golden/load/load.h"
#include "golden/schema/schema.h"
#include "golden/text/writer.h"
#include "golden/view/auto_joints.h"
#include "golden/view/derived.h"
#include "golden/view/test_model.h"
#include "gtest/gtest.h"

namespace gd::inline golden {
namespace {

// How the one difference between the first instances is classed.
Churn ChurnOf(const TestModel& a, const TestModel& b) {
  const auto old_view = ViewOf(a), new_view = ViewOf(b);
  std::vector<PropertyDifference> differences;
  PropertyComparer(*old_view, *new_view, 0)
      .Compare(0, 0, [](InstanceId x, InstanceId y) { return x == y; }, TestArena(), differences);
  const auto& [name, old_value, new_value, enum_name] = differences.at(0);
  return ChurnFinder(*old_view, *new_view).Of(0, 0, name, old_value, new_value);
}

// Compares `model` with a golden, whose blocks must be in the order of its instances.
std::string ChangesSince(const std::string& golden, const TestModel& model,
                         const ViewOptions& options = {}) {
  const auto stored =
      Must(View::Create(Must(LoadDocumentFromBytes(golden, nullptr, "", {})), options));
  return Changes(*stored, *ViewOf(model, options), /*tolerance=*/1e-30);
}

NamedValue RojoId(std::string_view id) { return SetAttributes({SetText("Rojo_Id", id)}); }
NamedValue RojoTarget(std::string_view id) {
  return SetAttributes({SetText("Rojo_Target_Value", id)});
}

TestModel Linked(std::string_view target, std::string_view b_id, std::string_view c_id,
                 InstanceId value = kNoInstance) {
  return {{0, "ObjectValue", "A", {RojoTarget(target), Set("Value", Type::kRef, value)}},
          {0, "Folder", "B", {RojoId(b_id)}},
          {0, "Folder", "C", {RojoId(c_id)}}};
}

TEST(RojoTest, RenewedIdsAreHidden) {
  EXPECT_EQ(Changes(Linked("b", "b", "c"), Linked("x", "x", "y")), "3 hidden");
  EXPECT_EQ(Changes(Linked("b", "b", "c", 1), Linked("x", "x", "y", 1)), "3 hidden");
  EXPECT_EQ(Changes(Linked("b", "b", "c"), Linked("x", "x", "c"), kRaw),
            "@Rojo_Target_Value @Rojo_Id");
  EXPECT_EQ(ViewOf(Linked("b", "b", "c"))->rojo_id(2), "c");
  EXPECT_EQ(ViewOf(Linked("b", "b", "c"))->rojo_id(0), "");
}

TEST(RojoTest, AnotherTargetIsAChange) {
  EXPECT_EQ(Changes(Linked("b", "b", "c"), Linked("c", "b", "c")), "@Rojo_Target_Value");
  EXPECT_EQ(Changes(Linked("b", "b", "c"), Linked("b", "c", "b")), "@Rojo_Target_Value");
  EXPECT_EQ(Changes(Linked("b", "b", "c", 1), Linked("c", "b", "c", 1)), "@Rojo_Target_Value");
  EXPECT_EQ(Changes(Linked("b", "b", "c"), Linked("b", "x", "c")), "@Rojo_Target_Value");
  EXPECT_EQ(ChurnOf(Linked("b", "b", "c"), Linked("b", "x", "c")), Churn::kNone);
}

TEST(RojoTest, ATargetThatRepeatsItsPropertyAddsNoLine) {
  EXPECT_EQ(Changes(Linked("b", "b", "c", 1), Linked("c", "b", "c", 2)), "Value");
  EXPECT_EQ(Changes(Linked("b", "b", "c", 1), Linked("b", "b", "c", 2)), "Value");
  // A copy made in Studio shares the id.
  EXPECT_EQ(Changes(Linked("b", "b", "c", 1), Linked("b", "b", "b", 1)), "1 hidden");
}

TEST(RojoTest, ATargetOutsideTheFileIsShownButDoesNotMisleadMatching) {
  const TestModel a = Linked("far", "b", "c"), b = Linked("away", "b", "c");
  EXPECT_EQ(ChurnOf(a, b), Churn::kRojoTarget);
  EXPECT_EQ(ViewOf(a)->stable_hash(0), ViewOf(b)->stable_hash(0));
  EXPECT_EQ(ViewOf(a)->unplaced_hash(0), ViewOf(b)->unplaced_hash(0));
  std::vector<uint64_t> features;
  ViewOf(a)->AppendFeatures(0, features);
  EXPECT_TRUE(features.empty());
}

TEST(RojoTest, AGoldenKeepsTheTarget) {
  const std::string golden = Must(GoldenText(*ViewOf(Linked("b", "b", "c"))));
  EXPECT_EQ(golden,
            "#goldendiff 1\n\nObjectValue A\n  @Rojo_Target_Value: -> B\n\nFolder B\n\nFolder C\n");
  EXPECT_EQ(ChangesSince(golden, Linked("x", "x", "y")), "equal");
  EXPECT_EQ(ChangesSince(golden, Linked("y", "x", "y")), "@Rojo_Target_Value");
}

TEST(DerivedTest, EveryRowNamesPropertiesOfItsClass) {
  for (const Derivation& row : Derivations()) {
    const ClassSchema schema(row.class_name);
    ASSERT_TRUE(schema.Find(row.property)) << row.property;
    EXPECT_EQ(schema.Find(row.property)->name, row.property);
    int source_count = 0;
    for (const std::string_view source : row.sources) source_count += schema.Find(source) ? 1 : 0;
    EXPECT_EQ(source_count > 0, !row.sources.empty()) << row.property;
    if (row.kind != Derivation::kHidden) continue;
    const NamedValue a = SetText(row.property, "a"), b = SetText(row.property, "b");
    EXPECT_EQ(Changes(row.class_name, {a}, {b}), "1 hidden");
    EXPECT_EQ(Changes(row.class_name, {a}, {b}, kRaw), row.property);
  }
}

TEST(DerivedTest, ATexturePackIsHiddenOnlyBesideAMap) {
  const auto look = [](std::string_view map, std::string_view pack) {
    return One("SurfaceAppearance", {SetText("ColorMap", map), SetText("TexturePack", pack)});
  };
  EXPECT_EQ(Changes(look("m", "1"), look("m", "2")), "1 hidden");
  EXPECT_EQ(Changes(look("m", "1"), look("m", "2"), kRaw), "TexturePackContent");
  EXPECT_EQ(Changes(look("m", "1"), look("n", "2")), "ColorMapContent");
  EXPECT_EQ(Changes(look("", "1"), look("", "2")), "TexturePackContent");
  EXPECT_EQ(Changes(look("", "1"), look("m", "1")), "ColorMapContent");
  // Two rows of one column, with the same cell.
  const auto view = ViewOf({look("m", "1")[0], look("", "1")[0]});
  EXPECT_EQ(view->content_hash(1), ViewOf(look("", "1"))->content_hash(0));
}

std::string Hulls(char version, char fidelity, char filler) {
  return Concat("CSGPHS", std::string{version, 0, 0, 0, fidelity}, std::string(600, filler));
}
constexpr std::string_view kBoxHulls("CSGPHS\0\0\0\0BLOCK", 15);

TestModel Mesh(std::string_view hulls, std::string_view mesh = "m", std::string_view key = "") {
  return One("MeshPart", {SetText("MeshId", mesh), SetText("PhysicalConfigData", hulls),
                          SetText("PhysicsData", key)});
}

TEST(DerivedTest, HullsOfTheSameMeshAndFidelityAreHidden) {
  const TestModel before = Mesh(Hulls(7, 2, 1)), after = Mesh(Hulls(8, 2, 2));
  EXPECT_EQ(Changes(before, after), "1 hidden");
  EXPECT_EQ(Changes(before, after, kRaw), "PhysicalConfigData");
  EXPECT_EQ(ChangesSince(Must(GoldenText(*ViewOf(before))), after), "equal");
  EXPECT_EQ(Changes(before, Mesh(Hulls(7, 2, 2), "n")), "MeshContent PhysicalConfigData");
}

TEST(DerivedTest, AnotherFidelityOrShapeIsAnEdit) {
  const TestModel before = Mesh(Hulls(7, 2, 1));
  for (const TestModel& after : {Mesh(Hulls(7, 3, 1)), Mesh(Hulls(8, 1, 1)), Mesh(kBoxHulls)}) {
    EXPECT_EQ(ChurnOf(before, after), Churn::kNone);
    EXPECT_EQ(ChurnOf(after, before), Churn::kNone);
    EXPECT_EQ(ChangesSince(Must(GoldenText(*ViewOf(before))), after), "PhysicalConfigData");
  }
  EXPECT_EQ(ChurnOf(Mesh(Hulls(6, 0, 1)), Mesh(kBoxHulls)), Churn::kNone);
  EXPECT_EQ(ChurnOf(Mesh(Hulls(7, 2, 1), ""), Mesh(Hulls(7, 2, 2), "")), Churn::kNone);
}

TEST(DerivedTest, HullsThatDoNotGiveTheirFidelityAreChurn) {
  EXPECT_EQ(ChurnOf(Mesh(Hulls(6, 2, 1)), Mesh(Hulls(6, 2, 2))), Churn::kHulls);
  EXPECT_EQ(ChurnOf(Mesh(Hulls(6, 2, 1)), Mesh(Hulls(7, 2, 1))), Churn::kHulls);
  EXPECT_EQ(ChurnOf(Mesh(kBoxHulls, "m", "CSGK1"), Mesh(Hulls(6, 0, 1))), Churn::kHulls);
}

TEST(ChurnTest, APropertyThatEveryInstanceGainsOrLoses) {
  const auto parts = [](int first, int second) {
    return TestModel{{0, "Part", "A", {Set("Novel", Type::kInt32, first)}},
                     {0, "Part", "B", {Set("Novel", Type::kInt32, second)}}};
  };
  const TestModel plain{{0, "Part", "A"}, {0, "Part", "B"}};
  EXPECT_EQ(ChurnOf(plain, parts(1, 1)), Churn::kNewProperty);
  EXPECT_EQ(ChurnOf(parts(1, 1), plain), Churn::kDroppedProperty);
  EXPECT_EQ(ChurnOf(plain, parts(1, 2)), Churn::kNone);
  const auto with_third = [](TestModel model) {
    model.push_back(model.back());
    return model;
  };
  EXPECT_EQ(ChurnOf(with_third(plain), with_third(parts(1, 2))), Churn::kNone);
  EXPECT_EQ(ChurnOf(with_third(plain), {parts(1, 1)[0], parts(1, 1)[1], parts(1, 2)[1]}),
            Churn::kNewProperty);
  EXPECT_EQ(ChurnOf(parts(1, 1), parts(2, 2)), Churn::kNone);
  EXPECT_EQ(ViewOf(plain)->stable_hash(0), ViewOf(parts(1, 1))->stable_hash(0));
}

TEST(ChurnTest, AKnownPropertyIsNewOnlyIfTheOldFileSavesItsDefaults) {
  const NamedValue anchored = Set("Anchored", Type::kBool, true);
  EXPECT_EQ(ChurnOf(One("Part"), One("Part", {anchored})), Churn::kNone);
  const ClassSchema schema("Part");
  std::vector<NamedValue> saved;
  for (const PropertySchema& property : schema.Properties()) {
    const Value value = schema.Default(property.name, TestArena());
    if (property.saved && value && property.name != "Anchored") {
      saved.push_back({property.saved_name, value});
    }
  }
  EXPECT_EQ(ChurnOf(One("Part", saved), One("Part", {anchored})), Churn::kNewProperty);
}

TEST(ChurnTest, WhatStudioChangesAsOneWorks) {
  const NamedValue scrolled = Set("CanvasPosition", Type::kVector2, Vector2{0, 9});
  EXPECT_EQ(ChurnOf(One("ScrollingFrame"), One("ScrollingFrame", {scrolled})), Churn::kEditorState);
  const auto brick = [](std::string_view name) {
    return One("MaterialService", {SetText("BrickName", name)});
  };
  EXPECT_EQ(ChurnOf(brick("Brick"), brick("")), Churn::kEditorState);
  EXPECT_EQ(ChurnOf(brick("Brick"), brick("Mossy")), Churn::kNone);
}

// A reference, then hidden parts with one path. Each is known by its transparency.
TestModel Posts(InstanceId target, const std::vector<float>& posts) {
  TestModel model{{0, "ObjectValue", "A", {Set("Value", Type::kRef, target)}}};
  for (const float post : posts) {
    model.push_back({0, "Part", "Post", {Set("Transparency", Type::kFloat, post)}});
  }
  return model;
}

bool IsRetargeted(const TestModel& a, const TestModel& b) {
  const auto old_view = ViewOf(a, {.only = {"A"}}), new_view = ViewOf(b, {.only = {"A"}});
  std::vector<PropertyDifference> differences;
  PropertyComparer(*old_view, *new_view, 0)
      .Compare(0, 0, [](InstanceId, InstanceId) { return true; }, TestArena(), differences);
  // A diff does not call the comparer where both hashes are equal.
  return !differences.empty() && (old_view->content_hash(0) != new_view->content_hash(0) ||
                                  old_view->noise_hash(0) != new_view->noise_hash(0));
}

TEST(HiddenTargetTest, AnotherInstanceWithTheSamePathIsAChange) {
  EXPECT_TRUE(IsRetargeted(Posts(1, {1, 2}), Posts(2, {1, 2})));
  EXPECT_TRUE(IsRetargeted(Posts(1, {1, 1}), Posts(2, {1, 1})));
  EXPECT_TRUE(IsRetargeted(Posts(1, {1}), Posts(2, {1, 1})));
  EXPECT_TRUE(IsRetargeted(Posts(1, {1, 2}), Posts(1, {2, 1})));
  EXPECT_TRUE(IsRetargeted(Posts(1, {1, 2}), Posts(1, {2})));
}

TEST(HiddenTargetTest, EditsAmongHiddenInstancesAreNone) {
  EXPECT_FALSE(IsRetargeted(Posts(2, {1, 2}), Posts(1, {2})));
  EXPECT_FALSE(IsRetargeted(Posts(1, {1, 2}), Posts(2, {2, 1})));
  EXPECT_FALSE(IsRetargeted(Posts(2, {1, 2}), Posts(2, {1, 3})));
  EXPECT_FALSE(IsRetargeted(Posts(1, {1}), Posts(1, {1, 1})));
  EXPECT_FALSE(IsRetargeted(Posts(1, {1}), Posts(1, {2})));
}

TEST(HiddenTargetTest, AGoldenGoesByNumber) {
  const ViewOptions options{.only = {"A"}};
  const std::string golden = Must(GoldenText(*ViewOf(Posts(1, {1}), options)));
  EXPECT_EQ(ChangesSince(golden, Posts(1, {1, 1}), options), "equal");
  EXPECT_EQ(ChangesSince(golden, Posts(2, {1, 1}), options), "Value");
}

std::shared_ptr<const View> TwoParts(bool has_mark, uint32_t surface, bool is_anchored = false,
                                     const ViewOptions& options = {}) {
  DocumentBuilder builder;
  if (has_mark) builder.document().metadata = {{kExplicitAutoJoints, "true"}};
  const std::vector properties{Set("TopSurface", Type::kEnum, surface),
                               Set("BottomSurface", Type::kEnum, surface),
                               Set("Anchored", Type::kBool, is_anchored)};
  builder.Add(kNoInstance, "Part", properties);
  builder.Add(kNoInstance, "Part", properties);
  return Must(View::Create(std::make_shared<Document>(std::move(builder).Finish()), options));
}

TEST(AutoJointsTest, TheMarkCountsWherePartsCouldJoin) {
  constexpr uint32_t kSmooth = 0, kUniversal = 5;
  const auto marked = TwoParts(true, kUniversal), unmarked = TwoParts(false, kUniversal);
  EXPECT_EQ(CompareAutoJoints(*marked, *unmarked), JointsDifference::kShown);
  EXPECT_EQ(CompareAutoJoints(*unmarked, *marked), JointsDifference::kShown);
  EXPECT_EQ(CompareAutoJoints(*marked, *marked), JointsDifference::kNone);
  EXPECT_EQ(CompareAutoJoints(*marked, *TwoParts(false, kSmooth)), JointsDifference::kNone);
  EXPECT_EQ(CompareAutoJoints(*marked, *TwoParts(false, kUniversal, true)),
            JointsDifference::kHidden);
  EXPECT_EQ(CompareAutoJoints(*marked, *TwoParts(false, kUniversal, true, kRaw)),
            JointsDifference::kShown);
}

}  // namespace
}  // namespace gd::inline golden
