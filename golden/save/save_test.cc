#include "golden/save/save.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "codec/binary/chunks.h"
#include "codec/model/builder.h"
#include "codec/model/editor.h"
#include "gmock/gmock.h"
#include "golden/generate/place.h"
#include "gtest/gtest.h"
#include "testing/round_trip/round_trip.h"
#include "testing/support/shared_files.h"
#include "testing/support/status_matchers.h"

namespace gd::inline golden {
namespace {

using namespace std::string_literals;
using testing::AllOf;
using testing::HasSubstr;

std::string Item(const std::string& class_name, const std::string& properties,
                 const std::string& children = "") {
  return "<Item class=\"" + class_name + "\"><Properties>" + properties + "</Properties>" +
         children + "</Item>";
}
SharedDocument Xml(const std::string& items) {
  return Decode("<roblox version=\"4\">" + items + "</roblox>");
}

// Two instances of one class, through the binary encoding, which must not change their meaning.
SharedDocument Joined(const std::string& class_name, const std::string& first,
                      const std::string& second) {
  const SharedDocument source = Xml(Item(class_name, first) + Item(class_name, second));
  const SharedDocument binary = Reread(*source, Encoding::kBinary);
  EXPECT_EQ(RawDifferences(source, binary), "");
  return binary;
}

TEST(SaveTest, ExtensionChoosesTheEncoding) {
  EXPECT_EQ(Must(EncodingForPath("a.rbxmx/b.RBXL")), Encoding::kBinary);
  EXPECT_EQ(Must(EncodingForPath("b.rbxlx")), Encoding::kXml);
  EXPECT_THAT(ErrorOf(EncodingForPath("b.rbxm.golden")), HasSubstr(".rbxmx"));
}

TEST(SaveTest, GoldenIsNoSource) {
  EXPECT_THAT(ErrorOf(EncodeDocument({.encoding = Encoding::kGolden}, Encoding::kXml)),
              HasSubstr("golden"));
}

TEST(SaveTest, BytesDoNotDependOnTheThreadCount) {
  const Document place = GeneratePlace(3, 20'000);
  for (const Encoding encoding : {Encoding::kBinary, Encoding::kXml}) {
    EXPECT_TRUE(Must(EncodeDocument(place, encoding, {.execution = {.threads = 1}})) ==
                Must(EncodeDocument(place, encoding, {.execution = {.threads = 5}})));
  }
}

TEST(SaveTest, ParentsAreListedInPostOrder) {
  // A{B, C{E, F}, D{G}} has the ids 0{1, 2{3, 4}, 5{6}}, and is listed as 1, 3, 4, 2, 6, 5, 0.
  const std::string leaf = Item("Folder", "");
  const SharedDocument tree =
      Xml(Item("Folder", "", leaf + Item("Folder", "", leaf + leaf) + Item("Folder", "", leaf)));
  const std::string file =
      Must(EncodeDocument(*tree, Encoding::kBinary, {ChunkCompression::kNone}));
  const std::string high_bytes(21, '\0');
  EXPECT_EQ(Must(ListChunks(file)).chunks.back().stored,
            "\0\7\0\0\0"s + high_bytes + "\2\4\2\3\x08\1\x09" + high_bytes + "\0\4\0\3\x0a\x09\1"s);
}

TEST(SaveTest, GapTakesTheDefaultOfTheClass) {
  const SharedDocument models =
      Joined("Model", R"(<float name="ScaleFactor">2</float><string name="Name">A</string>)", "");
  EXPECT_EQ(models->Find(1, "ScaleFactor").as<float>(), 1);
  EXPECT_EQ(models->name(1), "Model");
}

TEST(SaveTest, LeadingWhiteSpaceIsProtected) {
  const auto written = [](const std::string& text) {
    const SharedDocument source = Xml(Item("A", "<string name=\"X\">" + text + "</string>"));
    EXPECT_EQ(RawDifferences(source, Reread(*source, Encoding::kXml)), "");
    return Must(EncodeDocument(*source, Encoding::kXml));
  };
  EXPECT_THAT(written("&#32;&#32;Score: "), HasSubstr("><![CDATA[  Score: ]]></string>"));
  EXPECT_THAT(written("&#10;&#32;a ]]&gt;"), HasSubstr(">&#10;&#32;a ]]&gt;</string>"));
  EXPECT_THAT(written("a b "), HasSubstr(">a b </string>"));
}

TEST(SaveTest, ALostSharedStringIsComparedByItsKeyAndNeverWritten) {
  const auto mesh = [](const std::string& key) {
    return "<SharedString name=\"X\">" + key + "</SharedString>";
  };
  const std::string table =
      R"(<SharedStrings><SharedString md5="k"></SharedString></SharedStrings>)";
  const std::string late =
      "<Item class=\"A\">" + Item("B", "") + "<Properties>" + mesh("late") + "</Properties></Item>";
  const SharedDocument lost = Xml(Item("A", mesh("k")) + Item("A", mesh("gone")) + late + table);
  EXPECT_EQ(lost->Find(0, "X").type(), Type::kSharedString);
  EXPECT_EQ(lost->Find(1, "X").as<UnknownXml>().markup, "gone");
  EXPECT_EQ(lost->Find(2, "X").as<UnknownXml>().markup, "late");
  EXPECT_THAT(lost->warnings.at(0), HasSubstr("line 1: <SharedStrings> lacks the key gone"));
  EXPECT_NE(RawDifferences(Xml(Item("A", mesh("k"))), Xml(Item("A", mesh("k")) + table)), "");
  for (const Encoding encoding : {Encoding::kBinary, Encoding::kXml}) {
    EXPECT_THAT(ErrorOf(EncodeDocument(*lost, encoding)), HasSubstr("A.X is lost"));
  }
}

TEST(SaveTest, EachServiceOfAPlaceIsMarkedWhoeverAddedIt) {
  const std::string roots = Item("Workspace", "", Item("Novel", "")) + Item("Novel", "") +
                            Item("Instance", R"(<string name="Name">FilteredSelection</string>)") +
                            Item("Folder", "");
  const SharedDocument place = Reread(*Xml(roots), Encoding::kBinary);
  EXPECT_THAT(place->service_marks, testing::ElementsAre(true, false, true, true, false));
  DocumentEditor editor(place);
  editor.Add(kNoInstance, "Teams");
  EXPECT_TRUE(Reread(Must(std::move(editor).Finish()), Encoding::kBinary)->service_marks.back());
  EXPECT_FALSE(Reread(*Xml(Item("Novel", "")), Encoding::kBinary)->service_marks[0]);
}

TEST(SaveTest, AnEmptyListOfStylePropertiesGetsItsCount) {
  const SharedDocument rule =
      Xml(Item("StyleRule", R"(<BinaryString name="PropertiesSerialize"></BinaryString>)"));
  for (const Encoding encoding : {Encoding::kBinary, Encoding::kXml}) {
    EXPECT_EQ(Reread(*rule, encoding)->Find(0, "PropertiesSerialize").bytes(), "\0\0\0\0"s);
  }
}

TEST(SaveTest, AContentColumnIsNeverAString) {
  const auto type_of = [](const std::string& name, const std::string& second) {
    const std::string start = "<Content name=\"" + name + "\">";
    return Joined("Decal", start + "<null></null></Content>", start + second + "</Content>")
        ->Find(0, name)
        .type();
  };
  EXPECT_EQ(type_of("FutureContent", "<null></null>"), Type::kContent);
  EXPECT_EQ(type_of("Future", "<uri>a</uri>"), Type::kContent);
  EXPECT_EQ(type_of("Future", "<null></null>"), Type::kString);
  EXPECT_EQ(type_of("FutureContent", "<url>a</url>"), Type::kString);
  EXPECT_EQ(Joined("Decal", R"(<string name="TextureContent">a</string>)", "")
                ->Find(0, "TextureContent")
                .type(),
            Type::kContent);
}

TEST(SaveTest, GapWithNoKnownDefaultTakesTheCommonestValueAndIsReported) {
  const auto part = [](const std::string& scale) {
    return Item("Part", R"(<bool name="NewFlag">true</bool><Ref name="NewLink">null</Ref>)"
                        R"(<float name="NewScale">)" +
                            scale + "</float>");
  };
  const SharedDocument source = Xml(part("3") + part("1") + Item("Part", "") + part("1"));
  const SharedDocument binary = Reread(*source, Encoding::kBinary);
  EXPECT_TRUE(binary->Find(2, "NewFlag").as<bool>());
  EXPECT_EQ(binary->Find(2, "NewScale").as<float>(), 1);
  const std::vector<GuessedValue> guesses = GuessedValues(*source);
  ASSERT_EQ(guesses.size(), 2);
  EXPECT_TRUE(guesses[0].unanimous);
  EXPECT_THAT(guesses[0].warning, AllOf(HasSubstr("Part.NewFlag"), HasSubstr("It gets true")));
  EXPECT_FALSE(guesses[1].unanimous);
  EXPECT_THAT(guesses[1].instances, testing::ElementsAre(2));
  EXPECT_THAT(GuessedValues(*binary), testing::IsEmpty());
}

TEST(SaveTest, RetiredPropertyMigratesBeforeGapsAreFilled) {
  const SharedDocument labels =
      Joined("TextLabel", R"(<token name="Font">26</token>)",
             R"(<Font name="FontFace"><Family><url>rbxassetid://1</url></Family>)"
             "<Weight>700</Weight><Style>Normal</Style></Font>");
  EXPECT_THAT(std::string(labels->Find(0, "FontFace").as<Font>().family), HasSubstr("FredokaOne"));
  EXPECT_FALSE(labels->Find(1, "Font"));

  const SharedDocument meshes =
      Joined("MeshPart", R"(<Content name="MeshId"><url>rbxassetid://1</url></Content>)",
             R"(<Content name="MeshContent"><uri>rbxassetid://2</uri></Content>)");
  EXPECT_EQ(meshes->Find(0, "MeshContent").as<Content>().uri, "rbxassetid://1");
  EXPECT_FALSE(meshes->Find(1, "MeshId"));

  Joined("TextLabel", R"(<token name="Font">26</token><Font name="FontFace"></Font>)", "");
  Joined("Part", R"(<int name="BrickColor">21</int>)", "");
  Joined("Part", R"(<int name="BrickColor">21</int>)",
         R"(<Color3uint8 name="Color3uint8">255</Color3uint8>)");
  Joined("UICorner", R"(<UDim name="CornerRadius"><S>0</S><O>3</O></UDim>)",
         R"(<UDim name="TopLeftRadius"><S>0</S><O>5</O></UDim>)");
}

TEST(SaveTest, AliasesBecomeTheSavedName) {
  const SharedDocument parts =
      Joined("Part", R"(<Vector3 name="Size"><X>1</X><Y>2</Y><Z>3</Z></Vector3>)",
             R"(<Vector3 name="size"><X>4</X><Y>5</Y><Z>6</Z></Vector3>)");
  EXPECT_EQ(parts->Find(0, "size").as<Vector3>().z, 3);
  EXPECT_FALSE(parts->Find(0, "Size"));
}

TEST(SaveTest, ColumnTakesATypeThatHoldsEveryValue) {
  const SharedDocument values = Joined("IntValue", R"(<int name="Value">-1</int>)",
                                       R"(<int64 name="Value">5000000000</int64>)");
  EXPECT_EQ(values->Find(0, "Value").as<int64_t>(), -1);
  EXPECT_EQ(Joined("Future", R"(<float name="X">0.5</float>)", R"(<int name="X">16777217</int>)")
                ->Find(1, "X")
                .as<double>(),
            16777217);
  EXPECT_EQ(Joined("Team", R"(<int name="TeamColor">21</int>)", "")->Find(0, "TeamColor").type(),
            Type::kBrickColor);
}

TEST(SaveTest, BinaryNamesWhatItCannotHold) {
  const auto error = [](const std::string& items) {
    return ErrorOf(EncodeDocument(*Xml(items), Encoding::kBinary));
  };
  EXPECT_THAT(error(Item("Part", R"(<Novel name="X">1</Novel>)")),
              AllOf(HasSubstr("Part.X"), HasSubstr("<Novel>")));
  EXPECT_THAT(error(Item("A", R"(<bool name="X">true</bool>)") +
                    Item("A", R"(<string name="X">a</string>)")),
              AllOf(HasSubstr("A.X"), HasSubstr("Bool"), HasSubstr("String")));
  EXPECT_THAT(error(Item("Decal", R"(<Content name="Texture"><url>a</url></Content>)"
                                  R"(<Content name="TextureContent"><uri>b</uri></Content>)") +
                    Item("Decal", "")),
              AllOf(HasSubstr("Decal.Texture,"), HasSubstr("contradicts")));
  EXPECT_THAT(error("<Novel>1</Novel>"), HasSubstr("<Novel>"));
}

TEST(SaveTest, AnOldSpellingAtZeroIsNoFillerUnlessThatIsItsDefault) {
  const std::string both = R"(<Vector3 name="Size"/><Vector3 name="size"><X>1</X></Vector3>)";
  EXPECT_THAT(
      ErrorOf(EncodeDocument(*Xml(Item("Part", both) + Item("Part", "")), Encoding::kBinary)),
      HasSubstr("contradicts"));
}

TEST(SaveTest, XmlKeepsWhatItDoesNotKnowAndItsReferents) {
  const SharedDocument source =
      Xml(R"(<Item class="A" referent="mine"><Properties><Novel name="X"><a>&lt;</a></Novel>)"
          R"(</Properties></Item><Item class="A" referent="mine"/><Extra b="1">text</Extra>)");
  EXPECT_THAT(Must(EncodeDocument(*source, Encoding::kXml)),
              AllOf(HasSubstr(R"(<Novel name="X"><a>&lt;</a></Novel>)"),
                    HasSubstr(R"(<Extra b="1">text</Extra>)"), HasSubstr(R"(referent="mine")"),
                    HasSubstr(R"(referent="RBX)")));
}

TEST(SaveTest, CarriageReturnIsEscapedUnlessTheSourceIsXml) {
  const SharedDocument source = Xml(
      Item("Script", "<ProtectedString name=\"Source\"><![CDATA[a\r\nb]]></ProtectedString>\n"));
  EXPECT_THAT(Must(EncodeDocument(*source, Encoding::kXml)), HasSubstr("<![CDATA[a\r\nb]]>"));
  EXPECT_THAT(Must(EncodeDocument(*Reread(*source, Encoding::kBinary), Encoding::kXml)),
              HasSubstr(">a&#13;\nb</ProtectedString>"));
}

TEST(SaveTest, AColumnThatCannotHoldTheDefaultOfOtherInstancesIsRefused) {
  DocumentBuilder builder;
  const NamedValue properties[] = {{"Transparency", ZeroValue(Type::kVector3)}};
  builder.Add(kNoInstance, "Part", properties);
  builder.Add(kNoInstance, "Part", {});
  EXPECT_THAT(ErrorOf(EncodeDocument(std::move(builder).Finish(), Encoding::kBinary)),
              HasSubstr("Part.Transparency, which is a Vector3 in some instances and a"));
}

TEST(SaveTest, UnknownBinaryColumnFollowsItsRowsOrIsRefused) {
  DocumentBuilder builder;
  for (const uint32_t row : {0U, 1U}) {
    const UnknownBinary cell{"ab", row, 0x7F, 2};
    const NamedValue properties[] = {{"X", {Type::kUnknownBinary, &cell}}};
    builder.Add(kNoInstance, "A", properties);
  }
  builder.document().unknown_chunks.push_back({"NOVL", "payload"});
  const SharedDocument source = Reread(std::move(builder).Finish(), Encoding::kBinary);
  EXPECT_EQ(source->unknown_chunks.at(0).bytes, "payload");

  DocumentEditor swapped(source);
  swapped.SetRank(0, 9);
  swapped.extras().unknown_chunks.clear();
  const SharedDocument reread = Reread(Must(std::move(swapped).Finish()), Encoding::kBinary);
  EXPECT_EQ(reread->Find(0, "X").as<UnknownBinary>().row, 1);
  EXPECT_EQ(reread->Find(0, "X").as<UnknownBinary>().column, "ab");

  DocumentEditor shortened(source);
  shortened.Remove(1);
  EXPECT_THAT(ErrorOf(EncodeDocument(Must(std::move(shortened).Finish()), Encoding::kBinary)),
              HasSubstr("A.X"));
  EXPECT_THAT(ErrorOf(EncodeDocument(*source, Encoding::kXml)), HasSubstr("NOVL"));
  EXPECT_THAT(ErrorOf(EncodeDocument(*reread, Encoding::kXml)), HasSubstr("0x7F"));
}

TEST(SaveTest, XmlFromStudioIsWrittenBackByteForByte) {
  GD_SKIP_WITHOUT_SHARED_FILES();
  for (const std::string name :
       {"models/unions/xml.rbxmx", "models/three-beams/xml.rbxmx", "models/font/xml.rbxmx",
        "models/two-ray-values/xml.rbxmx", "models/sharedstring/xml.rbxmx",
        "places/baseplate-566/xml.rbxlx"}) {
    const std::string text = ReadTestFile(SharedPath("vectors/rbx-test-files/" + name));
    EXPECT_TRUE(Must(EncodeDocument(*Decode(text), Encoding::kXml)) == text) << name;
  }
}

}  // namespace
}  // namespace gd::inline golden
