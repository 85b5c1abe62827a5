#include "base/text.h"

#include <bit>
#include <cstdint>
#include <limits>
#include <memory>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_replace.h"
#include "base/status.h"
#include "codec/model/builder.h"
#include "gmock/gmock.h"
#include "golden/text/comments.h"
#include "golden/text/first_line.h"
#include "golden/text/reader.h"
#include "golden/text/spelling.h"
#include "golden/text/value_parser.h"
#include "golden/text/writer.h"
#include "gtest/gtest.h"
#include "testing/support/status_matchers.h"

namespace gd::inline golden {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using namespace std::string_view_literals;

std::string Dump(Document document, const ViewOptions& options = {}, unsigned threads = 1) {
  const auto shared = std::make_shared<const Document>(std::move(document));
  const auto view = Must(View::Create(shared, Must(ResolveViewOptions(options, {shared.get()}))));
  return Must(GoldenText(*view, {.threads = threads}));
}
std::string Redump(std::string_view text, const ViewOptions& options = {}) {
  return Dump(Must(ReadGolden(text)), options);
}
std::string Golden(std::string_view blocks) { return Concat("#goldendiff 1\n\n", blocks); }

template <typename Float>
std::string Spelled(Float number) {
  std::string text;
  AppendNumber(text, number);
  return text;
}

// A script named A, and a StringValue named B, that both hold `bytes`.
Document WithString(std::string_view bytes, Type type = Type::kString) {
  DocumentBuilder builder;
  const std::string_view a = "A", b = "B";
  const Value value(type, &bytes);
  builder.Add(kNoInstance, "Script", {{{"Name", {Type::kString, &a}}, {"Source", value}}});
  builder.Add(kNoInstance, "StringValue", {{{"Name", {Type::kString, &b}}, {"Value", value}}});
  return std::move(builder).Finish();
}

constexpr std::string_view kSample = R"golden(#goldendiff 1
#+unit: Car.Body

Model Car
  PrimaryPart: -> Car.Body

Part Car.Body
  Anchored: true
  CFrame: CFrame(1, 2.5, -3)
  Color: Color3(196, 40, 28)
  Material: Enum.Material.Metal
  Size: Vector3(4, 1, 8)
  Tags: {"a", "b c"}
  Transparency: 0.1
  @Speed: 40
  @["Top gear"]: Enum.Material.Wood

Script Car["Drive v2"]
  Source:
    |local body = script.Parent.Body
    "print(1) "
    |

Model Car.Wheel

Part Car.Wheel.Hub

Model Car.Wheel

Part Car.Wheel.Hub

ObjectValue Car.Wheel.Hub.Link
  Value: -> Car.Wheel.Hub #2
)golden";

TEST(GoldenTextTest, ReadsTheTreeAndValuesThatItStates) {
  const Document document = Must(ReadGolden(kSample));
  ASSERT_EQ(document.instance_count(), 8);
  EXPECT_EQ(document.name(2), "Drive v2");
  EXPECT_EQ(document.tree.parent(4), 3);
  EXPECT_EQ(document.tree.parent(6), 5);
  EXPECT_EQ(document.Find(0, "PrimaryPart").as<InstanceId>(), 1);
  EXPECT_EQ(document.Find(7, "Value").as<InstanceId>(), 6);
  EXPECT_EQ(document.Find(1, "Transparency").as<float>(), 0.1F);
  EXPECT_EQ(document.Find(1, "Material").as<uint32_t>(), 1088);
  EXPECT_EQ(document.Find(1, "Tags").bytes(), "a\0b c"sv);
  EXPECT_EQ(document.Find(1, "@Top gear").as<EnumItem>().value, 512);
  EXPECT_EQ(document.Find(2, "Source").bytes(), "local body = script.Parent.Body\nprint(1) \n");
  EXPECT_EQ(Redump(kSample), kSample);
}

TEST(GoldenTextTest, EditorsAndGitChangeNothing) {
  const std::string text(kSample);
  std::string little = "\xFF\xFE", big = "\xFE\xFF";
  for (const char c : text) {
    little += {c, '\0'};
    big += {'\0', c};
  }
  for (const std::string& variant :
       {absl::StrReplaceAll(text, {{"\n", "\r\n"}}), "\xEF\xBB\xBF" + text, little, big,
        absl::StrReplaceAll(text, {{"\n  ", "\n\t"}}),
        absl::StrReplaceAll(text, {{"\n", " \t\n\n"}}),
        absl::StrReplaceAll(
            text, {{"\n    ", "\n "}, {", ", " ,"}, {": ", ":"}, {"#+unit: ", "#+unit: "}}),
        text.substr(0, text.size() - 1), "\n" + text}) {
    EXPECT_TRUE(LooksLikeGolden(variant));
    EXPECT_EQ(Redump(variant), text) << variant;
  }
}

TEST(GoldenTextTest, AcceptsAnotherWritersSpelling) {
  EXPECT_EQ(
      Redump(Golden("Part B\n @x: 'a\\65'\n Size: Vector3( 1.50000, 2e0, -0 )\n"
                    " [\"Anchored\"]: false\n Material: Enum.Material.Later(1088)\n"
                    "Folder [\"B\"].C\nScript A\n Source: \"a\\nb\"\n")),
      Golden("Script A\n  Source:\n    |a\n    |b\n\nPart B\n  Material: Enum.Material.Metal\n"
             "  Size: Vector3(1.5, 2, 0)\n  @x: \"aA\"\n\nFolder B.C\n"));
}

TEST(GoldenTextTest, EverySpellingReadsBackWithNoSchema) {
  for (const std::string_view value : {"true",
                                       "-9223372036854775808",
                                       "0.1",
                                       "1e+300",
                                       "5e-324",
                                       "nan",
                                       "-inf",
                                       "\"\"",
                                       "Enum(7)",
                                       "Color3(1, 2, 255)",
                                       "Color3.new(0.1, 2, -3)",
                                       "Vector2(1, inf)",
                                       "Vector2int16(-32768, 1)",
                                       "Vector3int16(1, 2, 32767)",
                                       "UDim(0.5, -2147483648)",
                                       "UDim2(1, 2, 3, 4)",
                                       "Ray(1, 2, 3, 4, 5, 6)",
                                       "Rect(1, 2, 3, 4)",
                                       "NumberRange(1, 2)",
                                       "CFrame(1, 2, 3, 7)",
                                       "CFrame(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12)",
                                       "QuaternionCFrame(1, 2, 3, 4, 5, 6, 7)",
                                       "NumberSequence()",
                                       "NumberSequence({0, 1, 2}, {1, 3, 4})",
                                       "ColorSequence({0, 1, 2, 3}, {1, 4, 5, 6, 7})",
                                       "Faces()",
                                       "Faces(Right, Front, 128)",
                                       "Axes(X, Z)",
                                       "PhysicalProperties()",
                                       "PhysicalProperties(1, 2, 3, 4, 5)",
                                       "PhysicalProperties(1, 2, 3, 4, 5, 6)",
                                       "Font(\"a\", 700, Italic, \"b\")",
                                       "Font(\"\", 0, 9)",
                                       "SecurityCapabilities(18446744073709551615)",
                                       "UniqueId(\"0123456789abcdef0011223344556677\")",
                                       "Blob(100, \"0123456789abcdef0011223344556677\")",
                                       "UnknownXml(\"New\", \"<a>\\n</a>\")"}) {
    const std::string text =
        Concat("#goldendiff 1 raw\n\n\"New\\x20class\" A\n  [\"odd: name\"]: ", value, "\n");
    EXPECT_EQ(Redump(text), text);
  }
}

TEST(GoldenTextTest, NumbersAreShortAndExact) {
  EXPECT_EQ(Spelled(0.1F), "0.1");
  EXPECT_EQ(Spelled(-0.0F), "0");
  EXPECT_EQ(Spelled(100000000.0F), "100000000");
  EXPECT_EQ(Spelled(0.000001F), "0.000001");
  EXPECT_EQ(Spelled(1e-7), "1e-07");
  EXPECT_EQ(Spelled(-std::numeric_limits<float>::quiet_NaN()), "nan");
  std::mt19937 random(2);
  Arena arena;
  CellStorage cell;
  for (int i = 0; i < 50'000; ++i) {
    // The first is the one float that would change on its way through a double.
    const float number =
        i == 0 ? 7.038531e-26F : std::bit_cast<float>(static_cast<uint32_t>(random()));
    if (number != number) continue;
    ASSERT_EQ(Must(ParseValue(Spelled(number), {.is_float = true}, cell, arena)).as<float>(),
              number);
  }
}

TEST(GoldenTextTest, AnyScriptReadsBackAndLeavesNoFragileLine) {
  EXPECT_THAT(Dump(WithString("\tif a then \r\n\x1b\xff\n\"q\" \\\nend\u00a0"), {.raw = true}),
              HasSubstr("  Source:\n    \"\\tif a then \\r\"\n    \"\\x1B\\xFF\"\n    |\"q\" \\\n"
                        "    \"end\u00a0\"\n"));
  constexpr std::string_view kAlphabet = "\n\n\r \t|\"#\\a\0\xff\xc2\xa0"sv;
  std::mt19937 random(3);
  for (int trial = 0; trial < 1000; ++trial) {
    std::string bytes;
    for (auto i = 1 + random() % 8; i > 0; --i) bytes += kAlphabet[random() % kAlphabet.size()];
    const std::string text = Dump(WithString(bytes), {.raw = true});
    for (const char* fragile : {" \n", "\t\n", "\r", "\xff"})
      ASSERT_THAT(text, Not(HasSubstr(fragile)));
    const Document read = Must(ReadGolden(text));
    ASSERT_EQ(read.Find(0, "Source").bytes(), bytes);
    ASSERT_EQ(read.Find(1, "Value").bytes(), bytes);
  }
}

TEST(GoldenTextTest, OnlyLongBinaryStringsBecomeBlobs) {
  EXPECT_THAT(Dump(WithString(std::string(64, '\0'))), Not(HasSubstr("Blob")));
  EXPECT_THAT(Dump(WithString(std::string(500, 'a') + "\x1b")), Not(HasSubstr("Blob")));
  const std::string bytes(65, '\0');
  const std::string text = Dump(WithString(bytes));
  EXPECT_THAT(text, HasSubstr("Value: Blob(65, \""));
  const Document read = Must(ReadGolden(text));
  EXPECT_EQ(read.Find(0, "Source").bytes(), bytes);
  EXPECT_EQ(read.Find(1, "Value").type(), Type::kDigest);
}

TEST(GoldenTextTest, ASharedStringIsSpelledAsAnyOther) {
  for (const std::string& content : {std::string(600, '\0'), std::string(600, 'a')}) {
    EXPECT_EQ(Dump(WithString(content, Type::kSharedString)), Dump(WithString(content)));
  }
}

TEST(GoldenTextTest, OrderedKeepsFileOrderAndCountsOrdinalsInIt) {
  const std::string blocks =
      "ObjectValue Z\n  Value: -> A #1\n\nPart A\n\nFolder A\n\nFolder A.Only\n";
  EXPECT_EQ(Redump("#goldendiff 1 ordered\n\n" + blocks), "#goldendiff 1 ordered\n\n" + blocks);
  EXPECT_EQ(Redump(Golden(blocks)),
            Golden("Folder A\n\nFolder A.Only\n\nPart A\n\nObjectValue Z\n  Value: -> A #2\n"));
}

TEST(GoldenTextTest, AReferenceToAnIgnoredInstanceKeepsItsPath) {
  const std::string text =
      Redump(Golden("ObjectValue A\n  Value: -> B.C\nFolder B\nPart B.C\n"), {.ignore = {"B.C"}});
  EXPECT_EQ(
      text,
      "#goldendiff 1 ignore=\"B.C\"\n\nObjectValue A\n  Value: \"(hidden) B.C #1\"\n\nFolder B\n");
  EXPECT_EQ(Redump(text), text);
}

TEST(GoldenTextTest, ThreadsChangeNoByte) {
  std::string text = "#goldendiff 1\n";
  for (int i = 0; i < 4000; ++i) {
    Append(text, "\nModel M\n\nModel M.N\n\nObjectValue M.N.V\n  Value: -> M #", 4000 - i, "\n");
  }
  EXPECT_TRUE(Dump(Must(ReadGolden(text)), {}, 3) == text);
  EXPECT_TRUE(Dump(Must(ReadGolden(text)), {}, 1) == text);
}

TEST(GoldenTextTest, ErrorsNameTheLineAndTheCause) {
  const struct {
    std::string text;
    uint64_t line;
    const char* cause;
  } cases[] = {
      {"#goldendiff 2\n", 1, "Install a later goldendiff"},
      {"#goldendiff 10\n", 1, "version `10`"},
      {"#goldendiff 1 shiny\n", 1, "unknown option `shiny`"},
      {"#goldendiff 1\n  Size: 1\n", 2, "expected a class and a path"},
      {Golden("Part\n"), 3, "not a class and a path"},
      {Golden("Part My Car\n"), 3, "not a class and a path"},
      {Golden("Part A\nPart B\nPart A.C\n"), 5, "no block for `A`"},
      {Golden("Part A\n#goldendiff 1\n"), 4, "a second golden"},
      {Golden("Part A\n  Size Vector3(1, 2, 3)\n"), 4, "expected `Property: value`"},
      {Golden("Part A\n  Size: Vector3(1, 2)\n"), 4, "Size: expected `,`"},
      {Golden("Part A\n  Size: Vector3(1, 2, 3) x\n"), 4, "expected the end of the line"},
      {Golden("Part A\n  Color: Color3(1, 2, 256)\n"), 4, "in range"},
      {Golden("Part A\n  CFrame: CFrame(1, 2)\n"), 4, "found 2"},
      {Golden("Part A\n  B: 1\n  A: 1\n  B: 2\n"), 6, "given twice"},
      {Golden("Part A\n  Name: \"B\"\n"), 4, "end of the path"},
      {Golden("Part A\n  Material: Enum.Material.Cheese\n"), 4, "no item `Cheese`"},
      {Golden("Part A\n  X: -> B\n"), 4, "no block has the path `B`"},
      {Golden("Part A\nPart A\n  X: -> A\n"), 5, "#1 to #2"},
      {Golden("Part A\nPart A\n  X: -> A #3\n"), 5, "#1 to #2"},
      {Golden("Script A\n  Source:\n"), 4, "lines of text"},
      {Golden("Script A\n  Source:\n    |a\n    \"b\n"), 6, "closing quote"},
      {Golden("Part A\n<<<<<<< HEAD\n  X: 1\n=======\n  X: 2\n>>>>>>> b\n"), 4, "conflict"},
      {"<<<<<<< HEAD\n#goldendiff 1\n=======\n#goldendiff 1 raw\n>>>>>>> b\n", 1, "conflict"},
  };
  for (const auto& [text, line, cause] : cases) {
    EXPECT_TRUE(LooksLikeGolden(text)) << text;
    const absl::Status status = ReadGolden(text).status();
    EXPECT_THAT(ErrorOf(status), HasSubstr(cause)) << text;
    EXPECT_EQ(PlaceOf(status).line, line) << text;
  }
  EXPECT_THAT(ErrorOf(ReadGolden("#goldendiff 1\r\rPart A\r")), HasSubstr("CR alone"));
}

TEST(GoldenTextTest, KeepsToTheLimits) {
  EXPECT_THAT(ErrorOf(ReadGolden(kSample, {{.max_depth = 3}})), HasSubstr("--max-depth"));
  EXPECT_THAT(ErrorOf(ReadGolden(kSample, {{.max_instances = 7}})), HasSubstr("--max-instances"));
  EXPECT_THAT(ErrorOf(ReadGolden(kSample, {{.max_bytes = 100}})), HasSubstr("--max-bytes"));
  EXPECT_EQ(ErrorOf(ReadGolden(kSample, {{.max_instances = 8, .max_depth = 4}})), "");
}

TEST(GoldenTextTest, ACutOrAlteredGoldenIsAnErrorOrAGoldenThatIsStable) {
  const auto check = [](const std::string& text) {
    absl::StatusOr<Document> document = ReadGolden(text);
    if (!document.ok()) return std::string();
    const std::string dumped = Dump(*std::move(document));
    EXPECT_EQ(Redump(dumped), dumped) << text;
    return dumped;
  };
  for (size_t size = 0; size + 1 < kSample.size(); ++size) {
    ASSERT_NE(check(std::string(kSample.substr(0, size))), kSample) << size;
    for (const char c : "\n \"#.[\\@9x\xff"sv) {
      std::string altered(kSample);
      altered[size] = c;
      check(altered);
    }
  }
}

TEST(FirstLineTest, HoldsTheOptionsInOneOrder) {
  const std::string line = FirstLine({true, true, true, {"b", "a[\"x y\"]", "b"}, {"W.*"}});
  EXPECT_EQ(line,
            R"(#goldendiff 1 raw ordered scriptable ignore="a[\"x y\"]" ignore="b" only="W.*")");
  EXPECT_EQ(FirstLine(Must(ParseFirstLine(line))), line);
}

TEST(FirstLineTest, AComparisonTakesWhatEveryGoldenHolds) {
  const Document model, plain = Must(ReadGolden("#goldendiff 1 scriptable ignore=\"A\"")),
                        full = Must(ReadGolden("#goldendiff 1 raw ordered"));
  EXPECT_EQ(FirstLine(Must(ResolveViewOptions({}, {&model, &full}))), "#goldendiff 1 raw ordered");
  const ViewOptions both = Must(ResolveViewOptions({.ignore = {"B"}}, {&full, &plain}));
  EXPECT_TRUE(!both.raw && !both.ordered && both.scriptable_only);
  EXPECT_THAT(both.ignore, ElementsAre("A", "B"));
  EXPECT_THAT(ErrorOf(ResolveViewOptions({.ordered = true}, {&model, &plain})),
              HasSubstr("without --ordered"));
}

TEST(CommentsTest, StayWithTheirBlocks) {
  EXPECT_EQ(
      CarryComments("#goldendiff 1\r\n# top\r\n\r\n# gone\nPart A\n\nPart B\n\n# second\nPart B\n"
                    "  X: 1\n# inside\n  Y: 2\n\n# end\n",
                    "#goldendiff 1 raw\n# not ours\n\nPart B\n\nPart B\n  Z: 3\n"),
      "#goldendiff 1 raw\n# top\n# gone\n\nPart B\n\n# second\nPart B\n# inside\n  Z: 3\n\n# "
      "end\n");
}

}  // namespace
}  // namespace gd::inline golden
