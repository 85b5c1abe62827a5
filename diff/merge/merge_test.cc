#include "diff/merge/merge.h"

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "codec/model/editor.h"
#include "diff/merge/conflict_report.h"
#include "diff/merge/test_merges.h"
#include "gmock/gmock.h"
#include "golden/load/load.h"
#include "golden/path/path.h"
#include "gtest/gtest.h"
#include "testing/oracles/diffing.h"

namespace gd::merge_testing {
namespace {

using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::HasSubstr;

TEST(MergeTest, MergesPropertiesAndAttributesOneByOne) {
  ExpectBoth({Fade(kBody, 0.5F), SetAttribute(kBody, "Speed", 1)},
             {Set(kBody, "Anchored", Type::kBool, true), SetAttribute(kBody, "Fuel", 2)});
}

TEST(MergeTest, MergesTagsOneByOne) {
  ExpectClean({SetText(kBody, "Tags", "B")},
              {SetText(kBody, "Tags", std::string_view("A\0B\0C", 5))},
              {SetText(kBody, "Tags", std::string_view("B\0C", 3))});
}

TEST(MergeTest, MergesScriptsByLine) {
  ExpectClean({SetText(kDrive, "Source", "1\ntwo\nthree\nfour\nfive\n")},
              {SetText(kDrive, "Source", "one\ntwo\nthree\nfour\n5\n")},
              {SetText(kDrive, "Source", "1\ntwo\nthree\nfour\n5\n")});
}

TEST(MergeTest, AnEditFollowsAMoveOrARename) {
  ExpectBoth({Move(kWheel, kGarage), SetText(kBody, "Name", "Chassis")},
             {Fade(kWheel, 0.5F), Fade(kBody, 1), AddChild(kBody, "Decal", "Logo")});
}

TEST(MergeTest, AReferenceFollowsItsTarget) {
  ExpectBoth({Move(kMesh, kGarage)}, {Set(kWeld, "Part1", Type::kRef, InstanceId{kMesh})});
}

TEST(MergeTest, ARetargetSurvivesTheRemovalOfTheOldTarget) {
  ExpectBoth({Remove(kWheel)}, {Set(kWeld, "Part1", Type::kRef, InstanceId{kMesh})});
}

TEST(MergeTest, TheSameAdditionAppearsOnce) {
  const Edit seat = AddChild(kCar, "Seat", "Seat");
  ExpectClean({seat}, {seat, Fade(kBody, 1)}, {seat, Fade(kBody, 1)});
}

TEST(MergeTest, AServiceThatBothSidesAddHoldsBothChildren) {
  const Edit service = AddChild(kNoInstance, "Teams", "Teams");
  const InstanceId id = Base()->instance_count();
  ExpectClean({service, AddChild(id, "Team", "Red")}, {service, AddChild(id, "Team", "Blue")},
              {service, AddChild(id, "Team", "Red"), AddChild(id, "Team", "Blue")});
}

TEST(MergeTest, KeepsWhatTheViewHidesOrDoesNotKnow) {
  ExpectBoth(
      {SetAttribute(kBody, "RBX_Old", 1), Set(kBody, "SourceAssetId", Type::kInt64, int64_t{7})},
      {SetAttribute(kBody, "RBX_New", 2), SetText(kBody, "FutureProperty", "x"),
       Set(kBody, "HistoryId", Type::kUniqueId, UniqueId{1, 2, 3})});
}

TEST(MergeTest, AnEditWinsOverANewSpellingOfTheSameValue) {
  const Edit migrate = [](DocumentEditor& editor) {
    editor.Set(kMesh, "MeshId", Value());
    editor.Set(kMesh, "MeshContent", Type::kContent, Content{"rbxassetid://1", Content::kUri});
    editor.Set(kMesh, "SourceAssetId", Type::kInt64, int64_t{7});
  };
  const Edit edit = SetText(kMesh, "MeshId", "rbxassetid://2");
  ExpectClean({migrate}, {edit}, {edit, Set(kMesh, "SourceAssetId", Type::kInt64, int64_t{7})});
}

TEST(MergeTest, UniqueIdsStayUnique) {
  const auto add = [](std::string_view name) {
    return std::vector{AddChild(kGarage, "Folder", name), Set(Base()->instance_count(), "UniqueId",
                                                              Type::kUniqueId, UniqueId{9, 9, 9})};
  };
  const Document merged = Merge(add("A"), add("B")).document;
  const auto id_of = [&](std::string_view path) {
    return merged.Find(FindInstance(merged, Must(ParsePath(path))), "UniqueId")
        .as<UniqueId>()
        .random;
  };
  EXPECT_EQ(id_of("Garage.A"), 9);
  EXPECT_NE(id_of("Garage.B"), 9);
}

TEST(MergeTest, OnePropertySetTwoWaysConflicts) {
  ExpectConflict(ConflictKind::kProperty, {Fade(kBody, 0.5F)}, {Fade(kBody, 1)});
  ExpectConflict(ConflictKind::kProperty, {SetAttribute(kBody, "A", 1)},
                 {SetAttribute(kBody, "A", 2)});
  ExpectConflict(ConflictKind::kProperty, {SetText(kBody, "Name", "A")},
                 {SetText(kBody, "Name", "B")});
}

TEST(MergeTest, AMeshAndItsInitialSizeComeFromOneSide) {
  ExpectConflict(ConflictKind::kProperty, {SetText(kMesh, "MeshId", "rbxassetid://2")},
                 {Set(kMesh, "InitialSize", Type::kVector3, Vector3{3, 3, 3})});
}

TEST(MergeTest, OverlappingScriptEditsConflict) {
  ExpectConflict(ConflictKind::kScript, {SetText(kDrive, "Source", "one\n2\nthree\nfour\nfive\n")},
                 {SetText(kDrive, "Source", "one\nII\nthree\nfour\nfive\n")});
}

TEST(MergeTest, ARemovalConflictsWithAnyUse) {
  ExpectConflict(ConflictKind::kRemoval, {Remove(kWheel)}, {Fade(kWheel, 1)});
  ExpectConflict(ConflictKind::kRemoval, {Remove(kCar)}, {AddChild(kBody, "Decal", "Logo")});
  ExpectConflict(ConflictKind::kRemoval, {Remove(kCar)}, {Move(kMesh, kGarage)});
  ExpectConflict(ConflictKind::kRemoval, {Remove(kGarage)}, {Move(kMesh, kGarage)});
  ExpectConflict(ConflictKind::kRemoval, {Remove(kMesh)},
                 {Set(kWeld, "Part1", Type::kRef, InstanceId{kMesh})});
}

TEST(MergeTest, TwoMovesConflict) {
  ExpectConflict(ConflictKind::kMove, {Move(kMesh, kGarage)}, {Move(kMesh, kShed)});
}

TEST(MergeTest, MovesThatMakeACycleConflict) {
  ExpectConflict(ConflictKind::kCycle, {Move(kCar, kShed)}, {Move(kShed, kCar)});
}

TEST(MergeTest, ARemovalAndAnEditAmongIdenticalSiblingsConflict) {
  ExpectConflict(ConflictKind::kNamesake, {Remove(kCone1)}, {Fade(kCone1, 1)});
  ExpectClean({Remove(kCone1)}, {Remove(kCone2)}, {Remove(kCone1)});
}

TEST(MergeTest, OneEditToAllIdenticalSiblingsNeedsNoMatch) {
  EXPECT_THAT(
      Merge({Fade(kCone1, 1), Fade(kCone2, 1)}, {Set(kCone2, "Anchored", Type::kBool, true)})
          .conflicts,
      ElementsAre());
}

TEST(MergeTest, TheSameEditToLookAlikesHidesNoDifferentMove) {
  const Shared base =
      Edited(Base(), {AddChild(kCone1, "Decal", "Logo"), AddChild(kCone2, "Decal", "Logo")});
  const auto side = [&](InstanceId parent) {
    return Edited(base, {Move(kCone1 + 1, parent), Fade(kCone1, 1)});
  };
  EXPECT_FALSE(Must(MergeDocuments(base, side(kCar), side(kGarage))).clean());
}

TEST(MergeTest, AScriptAtAUniquePathIsMergedByLineWhateverItsId) {
  ExpectClean({Identify(kDrive, 2), SetText(kDrive, "Source", "1\n2\n3\nfour\nfive\n")},
              {Identify(kDrive, 2), SetText(kDrive, "Source", "one\ntwo\nthree\nfour\n5\n")},
              {Identify(kDrive, 2), SetText(kDrive, "Source", "1\n2\n3\nfour\n5\n")},
              Edited(Base(), {Identify(kDrive, 1)}));
}

TEST(MergeTest, AnEditDoesNotLandOnTheNeighbourThatTookItsPlace) {
  ExpectBoth({Place(kCone1, 8), Place(kCone2, 12)}, {Fade(kCone2, 1)},
             Edited(Base(), {Identify(kCone1, 1), Identify(kCone2, 2), Place(kCone1, 4),
                             Place(kCone2, 8)}));
}

TEST(MergeTest, AnEditDoesNotLandOnADraggedCopy) {
  const Shared base = Edited(Base(), {Place(kCone1, 4), Remove(kCone2), Identify(kCone1, 1)});
  for (const Edit& edit : {Fade(kCone1, 1), Place(kCone1, -30), AddChild(kCone1, "Decal", "Tip")}) {
    ExpectBoth({AddChild(kShed, "WedgePart", "Cone"), Place(kCone2, 50), edit},
               {Set(kCone1, "Anchored", Type::kBool, true)}, base);
  }
}

TEST(MergeTest, AnAdditionWithOneUniqueIdIsOneInstance) {
  const InstanceId id = Base()->instance_count();
  const Edit add = AddChild(kCar, "Seat", "Driver");
  const Merged merged = Merge({add, Identify(id, 1)}, {add, Identify(id, 1), Fade(id, 1)});
  EXPECT_EQ(ConflictsToText(merged.conflicts),
            "conflict: Seat Car.Driver  Transparency: set two ways\n"
            "  base   absent\n  ours   0\n  theirs 1\n");
  EXPECT_THAT(Merge({add, Identify(id, 1)}, {add, Identify(id, 2), Fade(id, 1)}).warnings,
              ElementsAre(HasSubstr("The result has both")));
}

TEST(MergeTest, AWinnersPathMayNameAnAttributeAndMustMeetAConflict) {
  Merged merged = Merge({SetAttribute(kBody, "A", 1)}, {SetAttribute(kBody, "A", 2)},
                        {.ours = {"Car", "Car.Bdy"}, .theirs = {"Car.Body.@A"}});
  EXPECT_THAT(merged.warnings, ElementsAre(HasSubstr("no conflict at or below Car.Bdy")));
  ExpectModel(std::move(merged), {SetAttribute(kBody, "A", 2)});
}

TEST(MergeTest, BothSidesMayReferToTheSameAdditionInAnIdenticalSibling) {
  const std::vector<Edit> edits = {AddChild(kCone1, "Part", "Tip"),
                                   Set(kWeld, "Part1", Type::kRef, InstanceId{kCone2 + 1})};
  ExpectClean(edits, edits, edits);
}

TEST(MergeTest, AServiceThatBothAddedKeepsTheNameThatOneGaveIt) {
  const Edit named = AddChild(kNoInstance, "Lighting", "Sun");
  ExpectClean({AddChild(kNoInstance, "Lighting", "Lighting")}, {named}, {named});
}

TEST(MergeTest, ARetiredPropertyThatGivesSeveralMergesOneByOne) {
  const auto radius = [](std::string_view property, int32_t offset) {
    return Set(0, property, Type::kUDim, UDim{0, offset});
  };
  const Shared base =
      Edited(Share({}), {AddChild(kNoInstance, "UICorner", "Round"), radius("CornerRadius", 3)});
  const Shared renamed = Edited(base, {SetText(0, "Name", "Edge")});
  for (const Edit& edit : {radius("CornerRadius", 5), radius("TopLeftRadius", 5)}) {
    Merged merged = Must(MergeDocuments(base, renamed, Edited(base, {edit})));
    EXPECT_TRUE(merged.clean());
    EXPECT_EQ(Differences(MustDiff(Edited(renamed, {edit}), Share(std::move(merged.document)))),
              "");
  }
}

TEST(MergeTest, ANewClassKeepsTheColumnsThatItDoesNotKnow) {
  const auto size = [](InstanceId id, float y) {
    return Set(id, "size", Type::kVector3, Vector3{4, y, 2});
  };
  const Shared base =
      Edited(Share({}), {AddChild(kNoInstance, "Part", "A"), AddChild(kNoInstance, "Part", "B"),
                         size(0, 1.2F), size(1, 5)});
  const Shared theirs =
      Edited(base, {[](DocumentEditor& editor) { editor.SetClass(0, "Folder"); }});
  const Merged merged = Must(MergeDocuments(base, base, theirs));
  EXPECT_EQ(merged.document.class_name(0), "Folder");
  EXPECT_TRUE(Identical(merged.document.Find(0, "size"), theirs->Find(0, "size")));
}

TEST(MergeTest, AConflictInAScriptListsTheLinesOfEachVersion) {
  const Merged merged = Merge({SetText(kDrive, "Source", "one\nthree\nfour\nfive\n")},
                              {SetText(kDrive, "Source", "one\nzwei\ndos\nthree\nfour\nfive\n")});
  for (const char* part : {"(no lines)", "two\n", "zwei\n", "dos\n"}) {
    EXPECT_THAT(ConflictsToText(merged.conflicts), HasSubstr(part));
  }
}

Shared FileOf(const std::string& items) {
  const auto text = std::make_shared<std::string>("<roblox>" + items + "</roblox>");
  return Must(LoadDocumentFromBytes(*text, text, ""));
}

TEST(MergeTest, AnAdditionKeepsItsXmlReferentUnlessOursHasThat) {
  const auto file = [](const std::string& items) {
    return FileOf("<Item class='Folder' referent='a'/>" + items);
  };
  const Merged merged = Must(
      MergeDocuments(file(""), file("<Item class='Seat' referent='b'/>"),
                     file("<Item class='Part' referent='b'/><Item class='Model' referent='c'/>")));
  EXPECT_THAT(merged.document.xml_referents, testing::UnorderedElementsAre("a", "b", "c", ""));
}

TEST(MergeTest, WhatBothAddedConflictsInAReferenceThatTheBaseLacks) {
  const auto side = [&](const std::string& target) {
    return FileOf(
        "<Item class='Part' referent='a'/><Item class='Seat' referent='b'/>"
        "<Item class='ObjectValue'><Properties><Ref name='Value'>" +
        target +
        "</Ref><UniqueId name='UniqueId'>00000000000000010000000200000003</UniqueId>"
        "</Properties></Item>");
  };
  const Merged merged = Must(MergeDocuments(FileOf(""), side("a"), side("b")));
  ASSERT_EQ(merged.conflicts.size(), 1);
  EXPECT_EQ(merged.conflicts[0].base, "absent");
  EXPECT_EQ(merged.conflicts[0].ours, "-> Part");
  EXPECT_EQ(merged.conflicts[0].theirs, "-> Seat");
}

TEST(MergeTest, ConflictsAreListedAndMarked) {
  const Merged merged = Merge({Fade(kBody, 0.5F)}, {Fade(kBody, 1), Fade(kWheel, 1)});
  EXPECT_EQ(ConflictsToText(merged.conflicts),
            "conflict: Part Car.Body  Transparency: set two ways\n"
            "  base   0\n  ours   0.5\n  theirs 1\n");
  const InstanceId marker =
      FindInstance(merged.document, Must(ParsePath("GoldendiffConflicts[\"Body Transparency\"]")));
  ASSERT_NE(marker, kNoInstance);
  EXPECT_EQ(merged.document.Find(marker, "Value").as<InstanceId>(), kBody);
  EXPECT_EQ(merged.document.Find(kWheel, "Transparency").as<float>(), 1);
}

TEST(MergeTest, TheLongestPathResolves) {
  Merged merged = Merge({Fade(kBody, 0.5F), Fade(kWheel, 0.5F)}, {Fade(kBody, 1), Fade(kWheel, 1)},
                        {.ours = {"Car.Body.Transparency"}, .theirs = {"Car"}});
  EXPECT_EQ(merged.resolved_count, 2);
  ExpectModel(std::move(merged), {Fade(kBody, 0.5F), Fade(kWheel, 1)});
}

TEST(MergeTest, RefusesAGolden) {
  const Shared golden = Must(LoadDocumentFromBytes("#goldendiff 1\n", nullptr, ""));
  EXPECT_THAT(ErrorOf(MergeDocuments(Base(), golden, Base())), HasSubstr("golden"));
}

}  // namespace
}  // namespace gd::merge_testing
