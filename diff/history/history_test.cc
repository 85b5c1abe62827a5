#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/md5.h"
#include "base/text.h"
#include "codec/model/attributes.h"
#include "codec/model/editor.h"
#include "diff/history/extract.h"
#include "diff/history/narrow.h"
#include "diff/history/restore.h"
#include "diff/script/diff.h"
#include "gmock/gmock.h"
#include "golden/load/load.h"
#include "golden/path/numbered_path.h"
#include "golden/path/path.h"
#include "golden/text/writer.h"
#include "golden/view/view.h"
#include "gtest/gtest.h"
#include "testing/support/status_matchers.h"

namespace gd::inline diff {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using File = std::shared_ptr<const Document>;

// Models are written as goldens, with ';' before each instance and ',' before each property.
File Parse(std::string_view blocks, Encoding encoding = Encoding::kXml) {
  const auto text = std::make_shared<std::string>("#goldendiff 1\n\n");
  for (const char c : blocks) *text += c == ';' ? "\n\n" : c == ',' ? "\n  " : std::string(1, c);
  *text += "\n";
  DocumentEditor editor(Must(LoadDocumentFromBytes(*text, text, "test")));
  // A golden has a column for each attribute, where a file has one blob.
  editor.extras().encoding = encoding;
  for (InstanceId id = 0; id < editor.instance_count(); ++id) {
    Attributes attributes;
    for (const auto& [name, value] : editor.Properties(id)) {
      if (!name.starts_with('@')) continue;
      attributes.entries.push_back({name.substr(1), value});
      editor.Set(id, name, Value());
    }
    editor.Set(id, kAttributesProperty, Type::kBinaryString,
               EncodeAttributes(attributes, editor.arena()));
  }
  return std::make_shared<Document>(Must(std::move(editor).Finish()));
}

File Shared(Document document) { return std::make_shared<Document>(std::move(document)); }

std::string TextOf(const File& file) {
  return Must(GoldenText(*Must(View::Create(file, {.ordered = true}))));
}

std::vector<InstanceId> Pick(const File& file, const std::vector<std::string_view>& paths) {
  std::vector<InstanceId> ids;
  ids.reserve(paths.size());
  for (const std::string_view path : paths) ids.push_back(Must(SelectInstance(*file, path)));
  return ids;
}

File Extracted(std::string_view blocks, const std::vector<std::string_view>& paths) {
  const File source = Parse(blocks);
  return Shared(Must(ExtractInstances(source, Pick(source, paths))));
}

File RestoredFrom(std::string_view earlier, std::string_view present,
                  const std::vector<std::string_view>& paths) {
  const File source = Parse(earlier);
  return Shared(Must(RestoreInstances(Parse(present), source, Pick(source, paths))).document);
}

std::string Id(int number) {
  return Concat(",UniqueId: UniqueId(\"", std::string(31, '0'), number, "\")");
}

std::string CsgKeyOf(std::string_view mesh) { return Concat("\"CSGK", Md5Hex(mesh), "\""); }

TEST(Md5Test, GivesTheDigestsOfItsStandard) {
  EXPECT_EQ(Md5Hex(""), "d41d8cd98f00b204e9800998ecf8427e");
  EXPECT_EQ(Md5Hex("abc"), "900150983cd24fb0d6963f7d28e17f72");
  EXPECT_EQ(Md5Hex("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"),
            "d174ab98d277d9f5a5611c2c9f419d9f");
  std::string digits;
  for (int i = 0; i < 8; ++i) digits += "1234567890";
  EXPECT_EQ(Md5Hex(digits), "57edf4a22be3c955ac49da2e2107b67a");
}

TEST(NumberedPathTest, NumbersNamesakesAsAGoldenDoes) {
  const File file = Parse(R"(Model A;Part A.B;Folder A.B;Model A;Part A.B;Part A["x #2"])");
  EXPECT_THAT(Pick(file, {"A.B #1", "A.B#2", "A.B #3", "A#2", R"(A["x #2"])", "A.C"}),
              ElementsAre(2, 1, 4, 3, 5, kNoInstance));
  EXPECT_EQ(Must(SelectInstance(*file, "A.B #1", /*ordered=*/true)), 1);
  EXPECT_EQ(NumberedPathText(*file, 1), "A.B #2");
  EXPECT_THAT(ErrorOf(SelectInstance(*file, "A.B")), HasSubstr("\n  A.B#1  Folder\n  A.B#2  Part"));
  EXPECT_THAT(ErrorOf(SelectInstance(*file, "A.B#4")), HasSubstr("3 instances have the path"));
  EXPECT_THAT(ErrorOf(SelectInstance(*file, "A.B#0")), HasSubstr("is not a path"));
}

TEST(ExtractTest, KeepsReferencesAmongThePickedAndClearsTheRest) {
  const File model = Extracted(
      Concat("Folder F;Model F.Car,PrimaryPart: -> F.Car.Body,@Home: -> F.Wall;Part F.Car.Body",
             Id(1), ";Weld F.Car.Weld,Part0: -> F.Lamp,Part1: -> F.Wall;Part F.Wall;Part F.Lamp"),
      {"F.Lamp", "F.Car.Body", "F.Car"});
  EXPECT_EQ(TextOf(model),
            TextOf(Parse("Model Car,PrimaryPart: -> Car.Body,@Home: nil;Part Car.Body;"
                         "Weld Car.Weld,Part0: -> Lamp;Part Lamp")));
  EXPECT_THAT(model->warnings, ElementsAre(HasSubstr("F.Car: @Home is cleared"),
                                           HasSubstr("Part1 is cleared. It pointed to F.Wall")));
  EXPECT_FALSE(model->Find(1, "UniqueId"));
}

TEST(ExtractTest, ReplacesWhatStudioCannotInsert) {
  const File model = Extracted(
      "Workspace Workspace,Gravity: 5,@Round: 2;Terrain Workspace.Terrain;Part Workspace.Floor;"
      "StarterPlayer StarterPlayer;StarterPlayerScripts StarterPlayer.StarterPlayerScripts;"
      "LocalScript StarterPlayer.StarterPlayerScripts.Run",
      {"Workspace", "StarterPlayer.StarterPlayerScripts"});
  EXPECT_EQ(TextOf(model),
            TextOf(Parse("Folder Workspace,@Round: 2;Part Workspace.Floor;"
                         "Folder StarterPlayerScripts;LocalScript StarterPlayerScripts.Run")));
  EXPECT_EQ(model->warnings.size(), 3);
  EXPECT_EQ(model->metadata.at(0).first, "ExplicitAutoJoints");
}

TEST(ExtractTest, AUnionTakesItsMeshFromTheDictionary) {
  const File model = Extracted(
      Concat("CSGDictionaryService CSGDictionaryService;BinaryStringValue CSGDictionaryService.V,"
             "Value: \"mesh\";UnionOperation U,PhysicsData: ",
             CsgKeyOf("mesh")),
      {"U"});
  EXPECT_EQ(model->Find(0, "PhysicsData").bytes(), "mesh");
}

TEST(RestoreTest, BringsBackADeletedInstanceWithItsPlaceAndReferences) {
  constexpr std::string_view kWhole =
      "Model M,PrimaryPart: -> M.Door,@Exit: -> M.Door;Part M.Wall;Part M.Door;"
      "Weld M.Door.Weld,Part0: -> M.Door,Part1: -> M.Wall;ObjectValue M.Link,Value: -> M.Door.Weld";
  const File result =
      RestoredFrom(kWhole, "Model M,@Exit: nil;Part M.Wall;ObjectValue M.Link", {"M.Door"});
  EXPECT_EQ(TextOf(result), TextOf(Parse(kWhole)));
  EXPECT_THAT(result->warnings, IsEmpty());
}

TEST(RestoreTest, ReplacesThePresentFormAndLeavesOtherEdits) {
  const File result = RestoredFrom(
      Concat("Folder A;Part A.Door", Id(1), ";ObjectValue A.Cleared,Value: -> A.Door;Folder B"),
      Concat("Folder A;ObjectValue A.Cleared;Folder B,@New: -> B.Gate;Part B.Gate,Anchored: true",
             Id(1), ";Decal B.Gate.Sign;ObjectValue B.Link,Value: -> B.Gate.Sign"),
      {"A.Door"});
  EXPECT_EQ(TextOf(result), TextOf(Parse("Folder A;Part A.Door;ObjectValue A.Cleared;Folder "
                                         "B,@New: -> A.Door;ObjectValue B.Link")));
  EXPECT_THAT(result->warnings, ElementsAre(HasSubstr("B.Link: Value is cleared")));
}

TEST(RestoreTest, CopiesWhatHasMovedOutAndGivesTheCopyItsOwnId) {
  const File result =
      RestoredFrom(Concat("Folder A;Part A.P,Anchored: true", Id(1), ";Folder B"),
                   Concat("Folder A;Folder B;Part B.P,Anchored: true", Id(1)), {"A"});
  EXPECT_EQ(TextOf(result),
            TextOf(Parse("Folder A;Part A.P,Anchored: true;Folder B;Part B.P,Anchored: true")));
  EXPECT_EQ(result->Find(3, "UniqueId").as<UniqueId>().random, 0);
  EXPECT_FALSE(Identical(result->Find(1, "UniqueId"), result->Find(3, "UniqueId")));
  EXPECT_THAT(result->warnings, ElementsAre(HasSubstr("A.P has since moved to B.P")));
}

TEST(RestoreTest, BringsBackMissingAncestorsAlone) {
  EXPECT_EQ(TextOf(RestoredFrom("Folder F;Model F.M;Part F.M.A;Part F.M.B;Seat F.M.C", "Folder F",
                                {"F.M.C", "F.M.A"})),
            TextOf(Parse("Folder F;Model F.M;Part F.M.A;Seat F.M.C")));
}

TEST(RestoreTest, SurvivesAParentThatIsNowAChild) {
  EXPECT_EQ(TextOf(RestoredFrom(Concat("Folder A", Id(1), ";Model A.B", Id(2)),
                                Concat("Model B", Id(2), ";Folder B.A", Id(1)), {"A.B"})),
            TextOf(Parse("Folder A;Model A.B")));
}

TEST(RestoreTest, ReplacesAnotherInstanceThatTookThePath) {
  EXPECT_EQ(TextOf(RestoredFrom(Concat("Folder F", Id(1), ";Part F.Door", Id(2)),
                                Concat("Folder F", Id(1), ";Model F.Door", Id(3), ";Seat F.Door.S"),
                                {"F.Door"})),
            TextOf(Parse("Folder F;Part F.Door")));
}

TEST(RestoreTest, BringsBackTheDictionaryEntryOfAUnion) {
  const std::string service = "CSGDictionaryService CSGDictionaryService";
  const std::string whole = Concat(service,
                                   ";BinaryStringValue CSGDictionaryService.V,Value: \"mesh\";"
                                   "UnionOperation U,PhysicsData: ",
                                   CsgKeyOf("mesh"));
  EXPECT_EQ(TextOf(RestoredFrom(whole, service, {"U"})), TextOf(Parse(whole)));
}

TEST(RestoreTest, FollowsRojosRenewedIds) {
  const auto with_id = [](std::string_view id) {
    return Concat("Part P,@Rojo_Id: \"", id, "\";Weld W,Part0: -> P,@Rojo_Target_Part0: \"", id,
                  "\"");
  };
  for (const std::string_view path : {"P", "W"}) {
    const File result = RestoredFrom(with_id("then"), with_id("now"), {path});
    for (const InstanceId id : {0, 1}) {
      EXPECT_THAT(std::string(result->Find(id, kAttributesProperty).bytes()), HasSubstr("now"))
          << path;
    }
  }
}

TEST(RestoreTest, GivesTheOtherInstancesOfABinaryFileNoRetiredProperty) {
  const File earlier = Parse("Part A,Anchored: true,Retired: 2,Retyped: true;Part B");
  const File present = Parse(R"(Part B,Anchored: false,Retyped: "x")", Encoding::kBinary);
  const Document result = Must(RestoreInstances(present, earlier, Pick(earlier, {"A"}))).document;
  EXPECT_TRUE(result.Find(0, "Anchored").as<bool>());
  EXPECT_FALSE(result.Find(0, "Retired") || result.Find(0, "Retyped"));
  EXPECT_THAT(result.warnings,
              ElementsAre(HasSubstr("Part.Retired is not restored"), HasSubstr("Part.Retyped")));
}

// A removal as "-Path descendants", and any other change as "Path property".
std::vector<std::string> Narrowed(std::string_view old_blocks, std::string_view new_blocks,
                                  std::string_view path, std::string_view property = {}) {
  const File old_file = Parse(old_blocks), new_file = Parse(new_blocks);
  const Diff diff = NarrowDiff(
      std::make_shared<Diff>(
          Must(DiffViews(Must(View::Create(old_file, {})), Must(View::Create(new_file, {}))))),
      {Pick(old_file, {path})[0], Pick(new_file, {path})[0], property});
  std::vector<std::string> lines;
  lines.reserve(diff.changes.size());
  for (const Change& change : diff.changes) {
    lines.push_back(
        change.operation == Operation::kRemove
            ? Concat("-", PathText(*old_file, change.old_id), " ", change.descendant_count)
            : Concat(PathText(*new_file, change.new_id), " ", change.property));
  }
  return lines;
}

TEST(NarrowTest, KeepsOnlyTheSubtreeOrTheProperty) {
  constexpr std::string_view kOld = "Part A;Part A.B;Part C";
  constexpr std::string_view kNew =
      "Part A,Locked: true;Part A.B,Anchored: true;Part C,Anchored: true";
  EXPECT_THAT(Narrowed(kOld, kNew, "A"), ElementsAre("A Locked", "A.B Anchored"));
  EXPECT_THAT(Narrowed(kOld, kNew, "A", "Anchored"), ElementsAre("A.B Anchored"));
  EXPECT_THAT(Narrowed(kOld, kNew, "C", "Locked"), IsEmpty());
}

TEST(NarrowTest, NameAndParentStandForRenamesAndMovesAndAnOldNameForItsProperty) {
  constexpr std::string_view kOld =
      "Model M;Decal M.Gone;Folder M.Box;Script M.Drive,Source: \"go()\";Part M.Old,Anchored: true";
  constexpr std::string_view kNew =
      "Model M;Folder M.Box;Script M.Box.Drive,Source: \"go()\";Part M.New,Anchored: true,Locked: "
      "true;Seat M.Seat";
  EXPECT_THAT(Narrowed(kOld, kNew, "M", "Name"), ElementsAre("M.New "));
  EXPECT_THAT(Narrowed(kOld, kNew, "M", "Parent"), ElementsAre("M.Box.Drive "));
  EXPECT_THAT(Narrowed("Decal D", "Decal D,TextureContent: \"a\"", "D", "Transparency"), IsEmpty());
  EXPECT_THAT(Narrowed("Humanoid H", "Humanoid H,Health: 5", "H", "Health_XML"),
              ElementsAre("H Health"));
}

TEST(NarrowTest, SpellsOutWhatARemovalImplies) {
  constexpr std::string_view kOld = "Model M;Part M.P;Decal M.P.D;ObjectValue V,Value: -> M.P";
  EXPECT_THAT(Narrowed(kOld, "ObjectValue V", "M.P"), ElementsAre("-M.P 1"));
  EXPECT_THAT(Narrowed(kOld, "ObjectValue V", "V"), ElementsAre("V Value"));
  EXPECT_THAT(Narrowed("ObjectValue V", kOld, "M.P"), ElementsAre("M.P "));
}

}  // namespace
}  // namespace gd::inline diff
