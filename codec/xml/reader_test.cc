#include "codec/xml/reader.h"

#include <array>
#include <cmath>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "base/status.h"
#include "base/text.h"
#include "codec/model/attributes.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "testing/invariants/check_document.h"
#include "testing/support/status_matchers.h"

namespace gd::inline codec {
namespace {

using namespace std::string_view_literals;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

Document Read(std::string xml) {
  const auto text = std::make_shared<std::string>(std::move(xml));
  Document document = Must(DecodeXml(*text));
  document.arena.KeepAlive(text);
  Must(CheckDocument(document));
  return document;
}

std::string Item(std::string_view properties) {
  return Concat("<Item class='A' referent='me'><Properties>", properties, "</Properties></Item>");
}
std::string Model(std::string_view content) {
  return Concat("<roblox version='4'>\n", content, "</roblox>");
}
Document ReadValue(std::string_view tag, std::string_view content) {
  return Read(Model(Item(Concat("<", tag, " name='P'>", content, "</", tag, ">"))));
}
std::string Text(std::string_view content) {
  return std::string(ReadValue("string", content).Find(0, "P").bytes());
}

template <typename Cell>
bool ReadsAs(std::string_view tag, std::string_view content, Type type, const Cell& cell) {
  return Holds(ReadValue(tag, content).Find(0, "P"), type, cell);
}

TEST(XmlReaderTest, TextIsBytes) {
  EXPECT_EQ(Text("a&#0;&#200;&#x10;\x10&#8595;"), "a\0\xC8\x10\x10↓"sv);
  EXPECT_EQ(Text("&#0;&#255;&#256;&#0010;&#;&#1;"), "\0\xFF\u0100\n&#;\1"sv);
  EXPECT_EQ(Text("&lt;&gt;&amp;&quot;&apos;"), "<>&\"'");
  EXPECT_EQ(Text(" \t\r\n"), " \t\r\n");
  EXPECT_EQ(Text("<![CDATA[a\r\n&lt;]]>"), "a\r\n&lt;");
  EXPECT_EQ(Text("<![CDATA[a[b[1]]]]><![CDATA[>2]]>&#10;<!-- no -->z"), "a[b[1]]>2\nz");
  EXPECT_EQ(Text("\n\t<![CDATA[ a ]]>\n"), " a ");
}

TEST(XmlReaderTest, NeverExpandsEntities) {
  EXPECT_EQ(Text("&big; & co"), "&big; & co");
  EXPECT_THAT(ErrorOf(DecodeXml("<!DOCTYPE roblox [<!ENTITY a 'b'>]><roblox/>")),
              HasSubstr("never expanded"));
}

TEST(XmlReaderTest, ReadsOldAndRareSpellings) {
  EXPECT_TRUE(ReadsAs("Color3", "4288914085", Type::kColor3,
                      Color3{163 * (1.0F / 255), 162 * (1.0F / 255), 165 * (1.0F / 255)}));
  EXPECT_TRUE(ReadsAs("Color3uint8", "<R>257</R><G>2</G><B>-1</B>", Type::kColor3uint8,
                      Color3uint8{1, 2, 255}));
  EXPECT_TRUE(ReadsAs("float", "1.5e-005", Type::kFloat, 1.5e-5F));
  EXPECT_TRUE(ReadsAs("float", "-1.#INF", Type::kFloat, -HUGE_VALF));
  EXPECT_TRUE(ReadsAs("Double", "+Inf", Type::kDouble, HUGE_VAL));
  EXPECT_TRUE(ReadsAs("Object", "me", Type::kRef, InstanceId{0}));
  EXPECT_TRUE(ReadsAs("Vector2int16", "<Y>-2</Y><X>1</X><X>5</X>", Type::kVector2int16,
                      Vector2int16{1, -2}));
  EXPECT_TRUE(ReadsAs("Font", "", Type::kFont, Font{}));
  EXPECT_TRUE(ReadsAs("BinaryString", "<![CDATA[YW\r\n Jj]]>", Type::kBinaryString, "abc"sv));
  EXPECT_TRUE(ReadsAs("ContentId", "<url>a</url>", Type::kContentId, "a"sv));
  EXPECT_TRUE(ReadsAs("Content", "<hash>a</hash>", Type::kContentId, ""sv));
  EXPECT_TRUE(ReadsAs("Content", "<uri>a</uri>", Type::kContent, Content{"a", Content::kUri}));
  EXPECT_TRUE(
      ReadsAs("Content", "<Ref>me</Ref>", Type::kContent, Content{{}, Content::kObject, 0}));
  EXPECT_TRUE(ReadsAs("UniqueId", "708f260204e7c144024e93e10001b786", Type::kUniqueId,
                      UniqueId{0x708f260204e7c144, 0x024e93e1, 0x0001b786}));
}

TEST(XmlReaderTest, CoercesAsStudioDoesAndNamesTheLine) {
  const Document d = Read(
      Model(Item("<bool name='B'>true </bool>\n<int name='I'>2147483648</int>\n"
                 "<Axes name='A'>X</Axes>\n<float name='F'> 1</int>\n<Ref name='R'>gone</Ref>")));
  EXPECT_FALSE(d.Find(0, "B"));
  EXPECT_EQ(d.Find(0, "I").as<int32_t>(), 2147483647);
  EXPECT_EQ(d.Find(0, "A").as<uint8_t>(), 0);
  EXPECT_EQ(d.Find(0, "F").as<float>(), 1);
  EXPECT_THAT(d.warnings,
              ElementsAre(HasSubstr("line 2: `true `"), HasSubstr("line 3: `2147483648`"),
                          HasSubstr("line 4: the text `X`"), HasSubstr("line 5: </int>"),
                          HasSubstr("line 6: no instance has the referent gone")));
}

TEST(XmlReaderTest, KeepsUnknownMarkupWithoutItsIndentation) {
  EXPECT_TRUE(ReadsAs("New", "\r\n <a b='>'> </a>\n <c/><!-- -->\n", Type::kUnknownXml,
                      UnknownXml{"New", "<a b='>'> </a><c/>"}));
  EXPECT_TRUE(ReadsAs("Vector2", "<X>1</X><W>2</W>", Type::kUnknownXml,
                      UnknownXml{"Vector2", "<X>1</X><W>2</W>"}));
  EXPECT_TRUE(ReadsAs("BinaryString", "no!", Type::kUnknownXml, UnknownXml{"BinaryString", "no!"}));
  const Document d =
      Read(Model("<Item class='A'><Note "
                 "a='1'/><Note>2</Note></Item><Extra>3</Extra><External>nil</External>"));
  EXPECT_EQ(d.Find(0, "<1>").as<UnknownXml>().markup, "<Note a='1'></Note>");
  EXPECT_EQ(Read(Model(Item("<New name='P' value='3'/>"))).Find(0, "P").as<UnknownXml>().markup,
            "<New name='P' value='3'></New>");
  EXPECT_EQ(d.Find(0, "<2>").as<UnknownXml>().markup, "<Note>2</Note>");
  ASSERT_EQ(d.unknown_chunks.size(), 1);
  EXPECT_EQ(d.unknown_chunks[0].bytes, "<Extra>3</Extra>");
}

TEST(XmlReaderTest, ReusingTheLastInstanceNeverHidesADifference) {
  const std::array<std::string_view, 9> variants = {
      "<int name='P'>1</int>", "<int name='P'>12</int>",
      "<int name='Q'>1</int>", "<int64 name='P'>1</int64>",
      "<int name='P'>x</int>", "<int name='P'/>",
      "<string name='P'/>",    "",
      "<int>1</int>"};
  for (const std::string_view first : variants) {
    for (const std::string_view second : variants) {
      const std::string item = Item(Concat(second, "<bool name='Z'>true</bool>"));
      const std::string before = Item(Concat(first, "<bool name='Z'>true</bool>"));
      const Document alone = Read(Model(item)), after = Read(Model(Concat(before, before, item)));
      ASSERT_EQ(after.table_of(2).columns.size(), alone.table_of(0).columns.size())
          << first << second;
      for (const Column& column : alone.table_of(0).columns) {
        EXPECT_TRUE(Identical(column[0], after.Find(2, column.name))) << first << second;
      }
    }
  }
}

constexpr std::string_view kSample = R"(# directive
<?xml version="1.0"?><!-- comment --><roblox version="4"><Meta name="K">1</Meta><Meta name="K">2</Meta>
<Item class="A" referent="a"><Properties><SharedString name="AttributesSerialize">key</SharedString>
<Ref name="__attrRef_To">b</Ref><NumberSequence name="N">0 1 0 1 2 0 </NumberSequence>
<CFrame name="C" rotationId="8"><X>1</X></CFrame><string name="S"><![CDATA[a]]>&#1;</string></Properties>
<Item class="B" referent="b"/><Item class="B"><Item class="A"></Item></Item>
<Properties><Font name="Late"><Family><url>f</url></Family><Style>Italic</Style></Font></Properties></Item>
<SharedStrings><SharedString md5="key">AQAAAAEAAABYAwE=</SharedString></SharedStrings></roblox>)";

TEST(XmlReaderTest, ReadsStructureInAnyOrder) {
  const Document d = Read(std::string(kSample));
  EXPECT_THAT(d.warnings, ElementsAre());
  EXPECT_THAT(d.xml_referents, ElementsAre("a", "b", "", ""));
  EXPECT_EQ(d.tree.parent(3), 2);
  EXPECT_EQ(d.comments.at(0).text, "# directive");
  EXPECT_THAT(d.metadata, ElementsAre(std::pair("K"sv, "2"sv)));
  EXPECT_EQ(d.Find(0, "C").as<CFrame>().undefined_rotation_id, 8);
  EXPECT_TRUE(Holds(d.Find(0, "Late"), Type::kFont, Font{"f", "", 400, 1}));
  EXPECT_FALSE(d.Find(0, "__attrRef_To"));
  EXPECT_EQ(d.Find(0, kAttributesProperty).bytes(),
            "\2\0\0\0\1\0\0\0X\3\1\2\0\0\0To\x25\1\0\0\0"sv);
}

TEST(XmlReaderTest, SurvivesDamage) { EXPECT_EQ(ErrorOf(CheckDamagedCopies(kSample)), ""); }

TEST(XmlReaderTest, NamesTheLineAndCauseOfDamage) {
  const auto cut = DecodeXml("<roblox>\n<Item class='A'>\n\n");
  EXPECT_THAT(ErrorOf(cut),
              AllOf(HasSubstr("<Item> that starts on line 2"), HasSubstr("cut short")));
  EXPECT_EQ(PlaceOf(cut.status()).line, 4);
  EXPECT_THAT(ErrorOf(DecodeXml(Model("<Item class=A>"))),
              HasSubstr("line 2: this is not a well-formed tag"));
  EXPECT_THAT(ErrorOf(DecodeXml(Model("<Item/>"))), HasSubstr("no class"));
  EXPECT_THAT(ErrorOf(DecodeXml(Model("</Item>" + Item("")))), HasSubstr("follows the end"));
}

TEST(XmlReaderTest, RefusesWhatIsPastALimit) {
  std::string items, unknown;
  for (int i = 0; i < 2002; ++i) items += "<Item class='A'>", unknown += "<a>";
  EXPECT_THAT(ErrorOf(DecodeXml(Model(items))), HasSubstr("--max-depth"));
  EXPECT_THAT(ErrorOf(DecodeXml(Model(unknown))), HasSubstr("--max-depth"));
  EXPECT_THAT(ErrorOf(DecodeXml(kSample, {{.max_instances = 3}})), HasSubstr("--max-instances"));
  EXPECT_THAT(ErrorOf(DecodeXml(kSample, {{.max_bytes = 99}})), HasSubstr("--max-bytes"));
}

}  // namespace
}  // namespace gd::inline codec
