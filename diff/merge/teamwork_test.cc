// Edits that are each fine alone, and only show what they mean when they meet.

#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/md5.h"
#include "diff/merge/merge.h"
#include "diff/merge/test_merges.h"
#include "gmock/gmock.h"
#include "golden/path/path.h"
#include "gtest/gtest.h"

namespace gd::merge_testing {
namespace {

using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::HasSubstr;
using ::testing::SizeIs;
using Edits = std::vector<Edit>;

constexpr InstanceId kNew = kCone2 + 1;  // The first instance that is added to Base().

Edits operator+(Edits a, const Edits& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

InstanceId At(const Document& document, std::string_view path) {
  return FindInstance(document, Must(ParsePath(path)));
}

Edit Refer(InstanceId id, std::string_view property, InstanceId target) {
  return Set(id, property, Type::kRef, target);
}
Edit Resize(InstanceId id, float side) {
  return Set(id, "size", Type::kVector3, Vector3{side, side, side});
}
Edit Pivot(InstanceId id, CFrame frame) {
  return Set(id, "WorldPivotData", Type::kOptionalCFrame, OptionalCFrame{frame, 1});
}
Edit Reclass(InstanceId id, std::string_view class_name) {
  return [=](DocumentEditor& editor) { editor.SetClass(id, class_name); };
}
Edit Rank(InstanceId id, double rank) {
  return [=](DocumentEditor& editor) { editor.SetRank(id, rank); };
}

TEST(MergeNamesTest, TwoNewFoldersBecomeOneAtEveryDepth) {
  const Edits folders = {AddChild(kGarage, "Folder", "Remotes"), AddChild(kNew, "Folder", "Shop")};
  const Edits buy = {AddChild(kNew + 1, "RemoteEvent", "Buy"), SetAttribute(kNew, "A", 1)};
  const Edits sell = {AddChild(kNew + 1, "RemoteEvent", "Sell")};
  ExpectClean(folders + buy, folders + sell, folders + buy + sell);
}

TEST(MergeNamesTest, TwoNewScriptsConflictByLine) {
  const Edit add = AddChild(kGarage, "ModuleScript", "Config");
  ExpectConflict(ConflictKind::kScript, {add, SetText(kNew, "Source", "return 1")},
                 {add, SetText(kNew, "Source", "return 2")});
}

TEST(MergeNamesTest, OneNameMadeByAddingRenamingOrMovingConflicts) {
  const Edits add = {AddChild(kGarage, "IntValue", "Drive")};
  ExpectConflict(ConflictKind::kDuplicate, add, {AddChild(kGarage, "BoolValue", "Drive")});
  ExpectConflict(ConflictKind::kDuplicate, add, {Move(kDrive, kGarage)});
  ExpectConflict(ConflictKind::kDuplicate, {AddChild(kCar, "Script", "Main")},
                 {SetText(kDrive, "Name", "Main")});
  ExpectConflict(ConflictKind::kDuplicate, {SetText(kWeld, "Name", "Main")},
                 {SetText(kDrive, "Name", "Main")});
}

TEST(MergeNamesTest, TwoOfWhichOnlyOneActsConflictWhateverTheirNames) {
  ExpectConflict(ConflictKind::kDuplicate, {AddChild(kCar, "Humanoid", "A")},
                 {AddChild(kCar, "Humanoid", "B")});
  ExpectConflict(ConflictKind::kDuplicate, {AddChild(kGarage, "UIListLayout", "UIListLayout")},
                 {AddChild(kGarage, "UIGridLayout", "UIGridLayout")});
}

TEST(MergeNamesTest, PartsRepeatUnlessTheyAreEqualButForRounding) {
  const auto tree = [](float x, InstanceId id = kNew) -> Edits {
    return {AddChild(kGarage, "Model", "Tree"), AddChild(id, "Part", "Trunk"), Place(id + 1, x)};
  };
  ExpectClean(tree(5), tree(9), tree(5) + tree(9, kNew + 2));
  ExpectModel(Merge(tree(5), tree(5.00003F)), tree(5));
}

TEST(MergeNamesTest, TwoGroupsOfDifferentPartsStayApart) {
  const auto group = [](InstanceId part, InstanceId id) -> Edits {
    return {AddChild(kCar, "Model", "Model"), Move(part, id)};
  };
  ExpectClean(group(kBody, kNew), group(kMesh, kNew), group(kBody, kNew) + group(kMesh, kNew + 1));
}

enum : InstanceId { kHouse, kFloor, kRoof, kLamp, kYard, kBench, kDoor };

// The house stands at `x`, and has been scaled about its pivot.
Edits HouseAt(float x, float scale = 1) {
  return {Pivot(kHouse, {{x, 0, 0}}),   Set(kHouse, "ScaleFactor", Type::kFloat, scale),
          Place(kFloor, x + scale),     Resize(kFloor, 4 * scale),
          Place(kRoof, x + 9 * scale),  Resize(kRoof, 2 * scale),
          Place(kLamp, x + 20 * scale), Resize(kLamp, scale)};
}
Edits DoorAt(float x, float size = 3) {
  return {AddChild(kHouse, "Part", "Door"), Place(kDoor, x), Resize(kDoor, size)};
}
Shared Village() {
  return Edited(Share({}),
                Edits{AddChild(kNoInstance, "Model", "House"), AddChild(kHouse, "Part", "Floor"),
                      AddChild(kHouse, "Part", "Roof"), AddChild(kHouse, "Part", "Lamp"),
                      AddChild(kNoInstance, "Folder", "Yard"), AddChild(kYard, "Part", "Bench"),
                      Place(kBench, -7)} +
                    HouseAt(0));
}

TEST(MergeDragsTest, ADragCarriesWhatTheOtherSideDidInside) {
  const Edits drag = HouseAt(100);
  ExpectClean(drag, DoorAt(5), drag + DoorAt(105), Village());
  ExpectClean(drag, {Place(kLamp, 25)}, drag + Edits{Place(kLamp, 125)}, Village());
  ExpectClean(drag, {Move(kBench, kHouse)}, drag + Edits{Move(kBench, kHouse), Place(kBench, 93)},
              Village());
  ExpectBoth(drag, {Remove(kLamp)}, Village());
  ExpectBoth(drag, {Move(kLamp, kYard)}, Village());
  ExpectClean(drag + DoorAt(105), DoorAt(5), drag + DoorAt(105), Village());
}

TEST(MergeDragsTest, AScalingAndATurnCarryToo) {
  ExpectClean(HouseAt(10, 2), DoorAt(5), HouseAt(10, 2) + DoorAt(20, 6), Village());
  const auto turned = [](float x) { return CFrame{{0, 0, -x}, {0, 0, 1, 0, 1, 0, -1, 0, 0}}; };
  const auto turn = [&](InstanceId id, float x) {
    return Set(id, "CFrame", Type::kCFrame, turned(x));
  };
  const Edits house = {Pivot(kHouse, turned(0)), turn(kFloor, 1), turn(kRoof, 9), turn(kLamp, 20)};
  ExpectClean(house, DoorAt(5), house + DoorAt(5) + Edits{turn(kDoor, 5)}, Village());
}

TEST(MergeDragsTest, AScalingReachesLengthsThatTheBaseLacksOrHasAsZero) {
  const auto effects = [](float scale) -> Edits {
    const auto sizes = std::make_shared<std::vector<NumberKeypoint>>(
        std::vector<NumberKeypoint>{{0, scale, 0}, {1, 3 * scale, 0}});
    return {AddChild(kLamp, "ParticleEmitter", "Sparks"),
            Set(kDoor, "Speed", Type::kNumberRange, NumberRange{scale, 4 * scale}),
            [=](DocumentEditor& editor) {
              editor.Set(kDoor, "Size", Type::kNumberSequence,
                         editor.arena().CopyItems(NumberSequence(*sizes)));
            },
            AddChild(kLamp, "PointLight", "Glow"),
            Set(kDoor + 1, "Range", Type::kFloat, 5 * scale)};
  };
  ExpectClean(HouseAt(0, 2), effects(1), HouseAt(0, 2) + effects(2), Village());

  const Shared base = Edited(Village(), {AddChild(kLamp, "Attachment", "Hook")});
  constexpr InstanceId kHook = kLamp + 1;
  ExpectClean(HouseAt(0, 2), {Place(kHook, 3)}, HouseAt(0, 2) + Edits{Place(kHook, 6)}, base);
}

TEST(MergeDragsTest, PartsThatWereScaledAndThenUngroupedScaleWhatIsAddedToThem) {
  const Edits ungrouped = HouseAt(0, 2) + Edits{Move(kFloor, kNoInstance), Move(kRoof, kNoInstance),
                                                Move(kLamp, kNoInstance), Remove(kHouse)};
  const auto hook = [](float x) -> Edits {
    return {AddChild(kLamp, "Attachment", "Hook"), Place(kDoor, x)};
  };
  ExpectClean(ungrouped, hook(1), ungrouped + hook(2), Village());
}

TEST(MergeDragsTest, ADragConflictsWithMovingEachPartOfAModelThatHasNoPivot) {
  const auto no_pivot = [](DocumentEditor& editor) {
    editor.Set(kHouse, "WorldPivotData", Value());
  };
  const Shared base = Edited(Village(), {no_pivot});
  EXPECT_THAT(Merge(HouseAt(100) + Edits{no_pivot},
                    {Place(kFloor, 3), Place(kRoof, 12), Place(kLamp, 24)}, {}, base)
                  .conflicts,
              ElementsAre(Field(&Conflict::property, "Pivot")));
}

TEST(MergeDragsTest, MovingSomePartsIsNoDrag) {
  ExpectClean({Place(kFloor, 11), Place(kRoof, 19)}, DoorAt(5),
              Edits{Place(kFloor, 11), Place(kRoof, 19)} + DoorAt(5), Village());
}

TEST(MergeDragsTest, TwoDragsOfOneModelAreOneConflict) {
  ExpectConflict(ConflictKind::kProperty, HouseAt(100), HouseAt(-30), Village());
  ExpectConflict(ConflictKind::kRemoval, HouseAt(100), {Remove(kHouse)}, Village());
  ExpectModel(Merge(HouseAt(100), HouseAt(-30) + DoorAt(-25), {}, Village()),
              HouseAt(100) + DoorAt(105), Village());
  ExpectClean(HouseAt(100), HouseAt(100) + DoorAt(105), HouseAt(100) + DoorAt(105), Village());
}

TEST(MergeDragsTest, MovingEverythingButThePivotLeavesANewPartInQuestion) {
  const Edits parts = HouseAt(100) + Edits{Pivot(kHouse, {})};
  EXPECT_THAT(Merge(parts, DoorAt(5), {}, Village()).conflicts, SizeIs(1));
  ExpectModel(Merge(parts, DoorAt(5), {.ours = {"House"}}, Village()), parts + DoorAt(105),
              Village());
  ExpectModel(Merge(parts, DoorAt(5), {.theirs = {"House"}}, Village()), parts + DoorAt(5),
              Village());
}

TEST(MergeCouplingTest, AJointComesFromOneSide) {
  const Edit offset = Set(kWeld, "C1", Type::kCFrame, CFrame{{1, 0, 0}});
  ExpectConflict(ConflictKind::kProperty, {Refer(kWeld, "Part1", kMesh)}, {offset});
  ExpectConflict(ConflictKind::kProperty, {Refer(kWeld, "Part1", kMesh)},
                 {Refer(kWeld, "Part0", kMesh)});
  ExpectConflict(ConflictKind::kRemoval, {Refer(kWeld, "Part1", kMesh)}, {Remove(kBody)});
  ExpectBoth({Refer(kWeld, "Part1", kMesh)}, {Refer(kWeld, "Part1", kMesh), offset});
}

TEST(MergeCouplingTest, ANewJointConflictsWithAMoveOfItsPartUnlessBothAreAnchored) {
  const auto weld = [](float x) -> Edits {
    return {AddChild(kYard, "Weld", "Bolt"), Refer(kDoor, "Part0", kBench),
            Refer(kDoor, "Part1", kLamp), Set(kDoor, "C0", Type::kCFrame, CFrame{{x, 0, 0}})};
  };
  const Edits move = {Place(kLamp, 25)};
  for (const auto& [ours, theirs] : {std::pair(weld(27), move), std::pair(move, weld(27))}) {
    EXPECT_THAT(Merge(ours, theirs, {}, Village()).conflicts,
                ElementsAre(Field(&Conflict::property, "C0")));
  }
  ExpectModel(Merge(weld(27), move, {.elsewhere = ConflictWinner::kTheirs}, Village()),
              move + weld(32), Village());
  ExpectModel(Merge(weld(27), move, {.elsewhere = ConflictWinner::kOurs}, Village()),
              move + weld(27), Village());
  // A joint that never fitted its parts says nothing about where they should be.
  ExpectBoth(weld(1), move, Village());
  ExpectBoth(weld(27), move,
             Edited(Village(), {Set(kBench, "Anchored", Type::kBool, true),
                                Set(kLamp, "Anchored", Type::kBool, true)}));
}

TEST(MergeCouplingTest, AWeldConstraintIsMeasuredAgainWhenEachSideMovesOneOfItsParts) {
  const auto offset = [](float x) {
    return Set(kDoor, "CFrame0", Type::kCFrame, CFrame{{x, 0, 0}});
  };
  const Shared base = Edited(
      Village(), {AddChild(kYard, "WeldConstraint", "Bolt"), Refer(kDoor, "Part0Internal", kBench),
                  Refer(kDoor, "Part1Internal", kLamp), offset(27)});
  ExpectClean({Place(kLamp, 25), offset(32)}, {Place(kBench, -9), offset(29)},
              {Place(kLamp, 25), Place(kBench, -9), offset(34)}, base);
}

TEST(MergeCouplingTest, APrimaryPartStaysInItsModel) {
  ExpectConflict(ConflictKind::kProperty, {Refer(kCar, "PrimaryPart", kBody)},
                 {Move(kBody, kGarage)});
}

TEST(MergeCouplingTest, AnEditConflictsWithAClassThatLacksTheProperty) {
  const Shared base = Edited(Base(), {Identify(kDrive, 1)});
  ExpectConflict(ConflictKind::kProperty, {Reclass(kDrive, "ModuleScript")},
                 {Set(kDrive, "Disabled", Type::kBool, true)}, base);
  ExpectBoth({Reclass(kDrive, "LocalScript")}, {Set(kDrive, "Disabled", Type::kBool, true)}, base);
}

TEST(MergeCouplingTest, DerivedDataFollowsItsSources) {
  const auto set = [](std::string_view property, std::string_view uri) {
    return Set(0, property, Type::kContent,
               Content{uri, uri.empty() ? Content::kNone : Content::kUri});
  };
  const auto pack = [&](std::string_view uri) { return set("TexturePackContent", uri); };
  const Shared base = Edited(Share({}), {AddChild(kNoInstance, "SurfaceAppearance", "Skin"),
                                         set("ColorMapContent", "a"), pack("1")});
  const Edits color = {set("ColorMapContent", "b"), pack("2")};
  const Edits normal = {set("NormalMapContent", "c"), pack("3")};
  ExpectClean(color, {pack("4")}, color, base);
  ExpectClean({Remove(0)}, {pack("4")}, {Remove(0)}, base);
  ExpectClean(color, normal, color + normal + Edits{pack("")}, base);
}

Edit SetTextAttribute(InstanceId id, std::string_view name, std::string_view text) {
  return [=](DocumentEditor& editor) {
    editor.Set(id, kAttributesProperty, Type::kBinaryString,
               EncodeAttributes({{{name, Value(Type::kString, &text)}}}, editor.arena()));
  };
}

TEST(MergeCouplingTest, ARojoTargetFollowsARenewedId) {
  const auto link = [](std::string_view id) -> Edits {
    return {AddChild(kGarage, "ObjectValue", "Link"), Refer(kNew, "Value", kBody),
            SetTextAttribute(kNew, "Rojo_Target_Value", id)};
  };
  const Edits renew = {SetTextAttribute(kBody, "Rojo_Id", "new")};
  ExpectClean(link("old"), renew, renew + link("new"),
              Edited(Base(), {SetTextAttribute(kBody, "Rojo_Id", "old")}));
}

TEST(MergeCouplingTest, TwoTargetsThatGotOneRojoIdAreToldApart) {
  const auto link = [](InstanceId id, InstanceId target, std::string_view name,
                       std::string_view rojo_id) -> Edits {
    return {AddChild(kGarage, "ObjectValue", name), Refer(id, "Value", target),
            SetTextAttribute(target, "Rojo_Id", rojo_id),
            SetTextAttribute(id, "Rojo_Target_Value", rojo_id)};
  };
  const Merged merged = Merge(link(kNew, kBody, "A", "same"), link(kNew, kWheel, "B", "same"));
  ASSERT_TRUE(merged.clean());
  const auto view = Must(View::Create(Shared(Shared(), &merged.document), {}));
  EXPECT_NE(view->rojo_id(kBody), view->rojo_id(kWheel));
}

TEST(MergeCouplingTest, AUnionKeepsItsDictionaryEntry) {
  const std::string key = "CSGK" + Md5Hex("mesh");
  const auto add_union = [&](InstanceId id, std::string_view name) -> Edits {
    return {AddChild(kNoInstance, "UnionOperation", name), SetText(id, "PhysicsData", key)};
  };
  const Shared base = Edited(
      Share({}), Edits{AddChild(kNoInstance, "CSGDictionaryService", "CSGDictionaryService"),
                       AddChild(0, "BinaryStringValue", "Value"), SetText(1, "Value", "mesh"),
                       AddChild(0, "BinaryStringValue", "Value"), SetText(2, "Value", "other")} +
                     add_union(3, "Arch"));
  ExpectClean({Remove(1), Remove(2), Remove(3)}, add_union(4, "Copy"),
              add_union(4, "Copy") + Edits{Remove(2), Remove(3)}, base);
}

TEST(MergeOrderTest, AReorderIsKeptAndTwoConflictOnlyWhereAGuiShowsThem) {
  const auto names = [](const Merged& merged) {
    std::string text;
    for (const InstanceId id : merged.document.tree.children(0)) text += merged.document.name(id);
    return text;
  };
  const auto menu = [](std::string_view class_name) {
    Edits edits = {AddChild(kNoInstance, "Frame", "Menu")};
    for (const char* name : {"a", "b", "c", "d"}) edits.push_back(AddChild(0, class_name, name));
    return Edited(Share({}), edits);
  };
  const Shared gui = menu("TextButton");
  EXPECT_EQ(names(Merge({AddChild(0, "Frame", "e")}, {Rank(4, 0)}, {}, gui)), "dabce");
  EXPECT_EQ(names(Merge({Rank(2, 0)}, {Rank(3, 9)}, {}, gui)), "badc");
  EXPECT_THAT(Merge({Rank(4, 0)}, {Rank(3, 0)}, {}, gui).conflicts,
              ElementsAre(Field(&Conflict::kind, ConflictKind::kOrder)));
  EXPECT_EQ(names(Merge({Rank(4, 0)}, {Rank(3, 0)}, {.theirs = {"Menu"}}, gui)), "cabd");
  EXPECT_TRUE(Merge({Rank(4, 0)}, {Rank(3, 0)}, {}, menu("Part")).clean());
}

TEST(MergeOrderTest, ReordersOfDifferentChildrenAreBothKept) {
  Merged merged = Merge({Rank(kBody, double{kDrive} + 0.5)}, {Rank(kWheel, double{kMesh} + 0.5)});
  std::vector<std::string_view> names;
  for (const InstanceId id : merged.document.tree.children(kCar))
    names.push_back(merged.document.name(id));
  EXPECT_THAT(names, ElementsAre("Weld", "Drive", "Body", "Hood", "Wheel"));
}

TEST(MergeCopiesTest, AnEditDoesNotLandOnTheCopyThatKeptThePath) {
  const Edits copy = {AddChild(kHouse, "Part", "Floor"), Place(kDoor, 1), Resize(kDoor, 4)};
  for (const Edit& to_original : {SetText(kFloor, "Name", "Stage"), Move(kFloor, kYard)}) {
    EXPECT_THAT(Merge(copy + Edits{to_original}, {Fade(kFloor, 1)}, {}, Village()).conflicts,
                ElementsAre(Field(&Conflict::kind, ConflictKind::kNamesake)));
  }
}

TEST(MergeCopiesTest, WhatOneSideRemovedDoesNotSurviveAsTheOthersDraggedAndMovedPart) {
  const Edits moved = {Move(kLamp, kYard), SetText(kLamp, "Name", "Post"), Place(kLamp, 900)};
  EXPECT_THAT(Merge(moved, {Remove(kLamp)}, {}, Village()).conflicts,
              ElementsAre(Field(&Conflict::kind, ConflictKind::kRemoval)));
  ExpectClean(moved, moved, moved, Village());
  const Edits ungrouped =
      moved + Edits{Move(kFloor, kNoInstance), Move(kRoof, kNoInstance), Remove(kHouse)};
  EXPECT_THAT(Merge(ungrouped, {Remove(kLamp)}, {}, Village()).conflicts,
              ElementsAre(Field(&Conflict::kind, ConflictKind::kRemoval)));
}

TEST(MergeMinorTest, WhatNobodyMeantYieldsToAnEditOrARemoval) {
  const Shared base = Edited(Base(), {Place(kWheel, 5)});
  const std::pair<Edit, MergeOptions> cases[] = {
      {Place(kWheel, 5.00003F), {}},
      {Place(kWheel, 5.01F), {.tolerance = 0.1}},
      {Place(kWheel, 50), {.either_side = {"BasePart.CFrame"}}}};
  for (const auto& [minor, options] : cases) {
    ExpectClean({minor}, {Remove(kWheel)}, {Remove(kWheel)}, base, options);
    ExpectClean({minor}, {Fade(kWheel, 1)}, {minor, Fade(kWheel, 1)}, base, options);
    if (!options.either_side.empty()) continue;
    ExpectClean({minor}, {Place(kWheel, 9)}, {Place(kWheel, 9)}, base, options);
  }
  ExpectModel(Merge({Fade(kBody, 1)}, {Fade(kBody, 0.5F)}, {.either_side = {"Transparency"}}),
              {Fade(kBody, 1)});
  EXPECT_THAT(ErrorOf(MergeDocuments(base, base, base, {.either_side = {"Car.*"}})),
              HasSubstr("no property"));
}

TEST(MergeMinorTest, APropertyFromANewerStudioIsNoEditAndGivesItsDefault) {
  const auto future = [](InstanceId id, bool value) {
    return Set(id, "CanFly", Type::kBool, value);
  };
  const Edits resaved = {future(kBody, true), future(kWheel, true)};
  ExpectBoth(resaved, {Remove(kWheel)});
  const Edits added = {AddChild(kGarage, "Part", "Mine"), [](DocumentEditor& editor) {
                         editor.extras().encoding = Encoding::kBinary;
                       }};
  ExpectModel(Merge(added, resaved), added + resaved + Edits{future(kNew, true)});
  EXPECT_THAT(Merge(added, {future(kBody, true), future(kWheel, false)}).conflicts, SizeIs(1));
}

TEST(MergeBasesTest, BasesThatConflictStillConflictUnlessTheSidesAgree) {
  const std::pair<Edits, Edits> cases[] = {
      {{Fade(kBody, 0.5F)}, {Fade(kBody, 1)}},
      {{SetText(kBody, "Name", "A")}, {SetText(kBody, "Name", "B")}},
      {{SetText(kDrive, "Source", "a\n")}, {SetText(kDrive, "Source", "b\n")}},
      {{Remove(kMesh)}, {Fade(kMesh, 1)}},
      {{Move(kMesh, kGarage)}, {Move(kMesh, kShed)}},
      {{Move(kCar, kShed)}, {Move(kShed, kCar)}},
      {{Refer(kWeld, "Part1", kMesh)}, {Refer(kWeld, "Part0", kMesh)}},
      {{AddChild(kCar, "Humanoid", "A")}, {AddChild(kCar, "Humanoid", "B")}},
      {{AddChild(kCar, "Script", "Main")}, {SetText(kDrive, "Name", "Main")}},
      {{Pivot(kCar, {}), Place(kBody, 1), Place(kWheel, 1), Place(kMesh, 1)},
       {Pivot(kCar, {}), Place(kBody, 2), Place(kWheel, 2), Place(kMesh, 2)}}};
  for (const auto& [a, b] : cases) {
    SCOPED_TRACE(ConflictsToText(Merge(a, b).conflicts));
    for (const auto& [first, second] : {std::pair(a, b), std::pair(b, a)}) {
      Merged inner = Merge(first, second, {.makes_base = true});
      EXPECT_TRUE(inner.clean());
      const Shared base = Share(std::move(inner.document));
      const auto merge = [&](const Edits& ours, const Edits& theirs) {
        return Must(MergeDocuments(base, Edited(Base(), ours), Edited(Base(), theirs)));
      };
      EXPECT_FALSE(merge(a, b).clean());
      EXPECT_FALSE(merge(b, a).clean());
      const Edits further = a + Edits{SetAttribute(kGarage, "Open", 1)};
      ExpectModel(merge(a, further), further);
    }
  }
}

TEST(MergeDecisionsTest, EachConflictInAScriptIsDecidedByItsKey) {
  const Edits ours = {SetText(kDrive, "Source", "1\ntwo\nthree\nfour\n5\n")};
  const Edits theirs = {SetText(kDrive, "Source", "I\ntwo\nthree\nfour\nV\n")};
  const std::vector<Conflict> conflicts = Merge(ours, theirs).conflicts;
  ASSERT_THAT(conflicts, SizeIs(2));
  EXPECT_EQ(conflicts[0].group, conflicts[1].group);
  MergeOptions options{.decisions = {{conflicts[0].key, {Choice::kBoth}}}};
  const std::vector<Conflict> left = Merge(ours, theirs, options).conflicts;
  ASSERT_THAT(left, ElementsAre(Field(&Conflict::key, conflicts[1].key)));
  EXPECT_EQ(*left[0].marked_source,
            "1\nI\ntwo\nthree\nfour\n<<<<<<< ours\n5\n=======\nV\n>>>>>>> theirs\n");
  options.decisions[left[0].key] = {Choice::kText, "mine\n"};
  ExpectModel(Merge(ours, theirs, options), {SetText(kDrive, "Source", "mine\n")});
}

TEST(MergeDecisionsTest, BothIsTakenOnlyWhereItIsOffered) {
  const Edits ours = {AddChild(kCar, "Humanoid", "A")}, theirs = {AddChild(kCar, "Humanoid", "B")};
  const auto both = [](const Merged& merged) {
    return MergeOptions{.decisions = {{merged.conflicts.at(0).key, {Choice::kBoth}}}};
  };
  ExpectModel(Merge(ours, theirs, both(Merge(ours, theirs))), ours + theirs);
  EXPECT_THAT(ErrorOf(MergeDocuments(Base(), Edited(Base(), {Fade(kBody, 1)}),
                                     Edited(Base(), {Fade(kBody, 2)}),
                                     both(Merge({Fade(kBody, 1)}, {Fade(kBody, 2)})))),
              HasSubstr("Choose ours or theirs"));
}

TEST(MergeDecisionsTest, NamesakesAreGroupedAndToldApart) {
  const Shared base = Edited(Base(), {Identify(kCone1, 1), Identify(kCone2, 2)});
  const Edits ours = {Fade(kCone1, 1), Fade(kCone2, 1)},
              theirs = {Fade(kCone1, 2), Fade(kCone2, 2)};
  EXPECT_EQ(ConflictsToText(Merge(ours, theirs, {}, base).conflicts),
            "2 conflicts, because both sides set Transparency on the same instances:\n"
            "conflict: WedgePart Shed.Cone (#1 of 2)  Transparency: set two ways\n"
            "conflict: WedgePart Shed.Cone (#2 of 2)  Transparency: set two ways\n"
            "  base   0\n  ours   1\n  theirs 2\n");
  ExpectModel(Merge(ours, theirs, {.ours = {"Shed.Cone"}, .theirs = {"Shed.Cone#2"}}, base),
              {Fade(kCone1, 1), Fade(kCone2, 2)}, base);
}

TEST(MergeFolderTest, HoldsTheirsInstancesWithTheirScriptsDisabled) {
  const Document merged = Merge({Remove(kCar)}, {SetText(kDrive, "Source", "new")}).document;
  const std::string car = R"(GoldendiffConflicts["Car removal"].Car)";
  const InstanceId script = At(merged, car + ".Drive");
  ASSERT_NE(script, kNoInstance);
  EXPECT_EQ(merged.Find(script, "Source").bytes(), "new");
  EXPECT_TRUE(merged.Find(script, "Disabled").as<bool>());
  EXPECT_EQ(merged.Find(At(merged, car + ".Weld"), "Part0").as<InstanceId>(),
            At(merged, car + ".Body"));
}

TEST(MergeFolderTest, GivesAFileWithOneServiceNoSecondOne) {
  const Shared base = Edited(
      Share({}), {AddChild(kNoInstance, "Workspace", "Workspace"), AddChild(0, "Part", "Floor")});
  EXPECT_NE(
      At(Merge({Fade(1, 1)}, {Fade(1, 2)}, {}, base).document, "Workspace.GoldendiffConflicts"),
      kNoInstance);
  const Shared place = Edited(base, {AddChild(kNoInstance, "Lighting", "Lighting")});
  EXPECT_NE(At(Merge({Fade(1, 1)}, {Fade(1, 2)}, {}, place).document,
               "ServerStorage.GoldendiffConflicts"),
            kNoInstance);
}

}  // namespace
}  // namespace gd::merge_testing
