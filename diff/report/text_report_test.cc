#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_format.h"
#include "base/text.h"
#include "diff/report/report.h"
#include "diff/report/test_diffs.h"
#include "gmock/gmock.h"
#include "golden/path/quoting.h"
#include "gtest/gtest.h"
#include "testing/support/status_matchers.h"

namespace gd::inline diff {
namespace {

using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

// The report without its summary.
std::string Body(std::string_view old_text, std::string_view new_text,
                 const ReportOptions& options = {}, const ViewOptions& view_options = {}) {
  const Diff diff = DiffOfGoldens(old_text, new_text, view_options);
  const std::string report = Must(MakeReport(diff, options));
  return report.substr(0, report.rfind("\n\n") + 1);
}

// What is said about one property of one instance.
std::string Said(std::string_view class_name, std::string_view property, std::string_view old_value,
                 std::string_view new_value, const ReportOptions& options = {}) {
  const std::string head = Concat(class_name, " A\n  ", property, ": ");
  const std::string body =
      Body(Concat(head, old_value, "\n"), Concat(head, new_value, "\n"), options);
  return body.substr(body.find(": ") + 2);
}

std::string SaidOfSource(std::string_view old_source, std::string_view new_source,
                         const ReportOptions& options = {}) {
  return Said("Script", "Source", Quoted(old_source), Quoted(new_source), options);
}

// A row of parts far from the origin, turned about Y around their centre and then shifted.
std::string Parts(std::string_view path, int count, double shift, double degrees = 0) {
  const double c = std::cos(degrees * M_PI / 180), s = std::sin(degrees * M_PI / 180);
  std::string text;
  for (int i = 0; i < count; ++i) {
    const double arm = 1.3 * (i - (count - 1) / 2.0);
    absl::StrAppendFormat(
        &text,
        "Part %s.P%d\n  CFrame: CFrame(%.9g, 5, %.9g, %.9g, 0, %.9g, 0, 1, 0, %.9g, 0, %.9g)\n",
        path, i, 900 + shift + c * arm, -700 - s * arm, c, s, -s, c);
  }
  return text;
}

TEST(TextReportTest, NamesEachOperationAndSummarizes) {
  const Diff diff = DiffOfGoldens(R"(
Model Car
Part Car.Body
Decal Car.Body.Logo
WedgePart Car.Part
  Size: Vector3(1, 2, 3)
Model Car.Wheel
Part Car.Wheel.Tyre
Folder Garage
)",
                                  R"(
Model Car
Part Car.Body
  Anchored: true
  Material: Enum.Material.Metal
WedgePart Car["Front hood"]
  Size: Vector3(1, 2, 3)
Seat Car.Seat
Script Car.Seat.Drive
  Source: "a\nb"
Folder Garage
Model Garage.Wheel
Part Garage.Wheel.Tyre
)");
  EXPECT_EQ(Must(MakeReport(diff)), R"(- Decal Car.Body.Logo
> WedgePart Car.Part  renamed to "Front hood"
+ Seat Car.Seat  with 1 descendant, 1 script, 2 lines of code
> Model Car.Wheel  moved to Garage.Wheel
~ Part Car.Body
    Anchored: false -> true
    Material: Enum.Material.Plastic -> Enum.Material.Metal
! 1 new script  Car.Seat.Drive

1 added, 1 removed, 1 moved, 1 renamed, 2 properties changed
)");
  EXPECT_THAT(Must(MakeReport(diff, {.format = ReportFormat::kStat})),
              StartsWith("Car    | 1 added, 1 removed, 1 renamed, 2 properties changed\n"
                         "Garage | 1 moved\n! 1 new script  Car.Seat.Drive\n\nInstances 7 -> 8"));
  EXPECT_THAT(Must(MakeReport(diff, {.verbose = true})),
              HasSubstr("    +Script Car.Seat.Drive\n    +  Source:\n    +    a\n    +    b\n"));
  EXPECT_THAT(Must(MakeReport(diff, {.color = true})),
              HasSubstr("\x1B[31m-\x1B[0m Decal \x1B[1mCar.Body.Logo\x1B[0m\n"));
}

TEST(TextReportTest, CountsWhatIsHidden) {
  Diff diff = DiffOfGoldens("Part A\n", "Part A\n");
  diff.hidden_count = 1;
  EXPECT_EQ(Must(MakeReport(diff)), "No changes (1 difference hidden)\n");
}

TEST(TextReportTest, ADraggedOrTurnedModelIsOneLine) {
  const auto car = [](double shift, double degrees) {
    return "Model Car\n" + Parts("Car", 50, shift, degrees);
  };
  EXPECT_EQ(Body(car(0, 0), car(10.1, 0)), "~ Model Car  moved by (10.1, 0, 0) (50 parts)\n");
  EXPECT_EQ(Body(car(0, 20), car(0, -10)), "~ Model Car  rotated -30° about Y (50 parts)\n");
  EXPECT_EQ(Body(car(0, 20), car(-4, 200)),
            "~ Model Car  moved by (-4, 0, 0), rotated 180° about Y (50 parts)\n");
  EXPECT_THAT(Body(car(0, 0), car(1, 0), {.verbose = true}), HasSubstr("~ Part Car.P49  CFrame"));
}

TEST(TextReportTest, APivotGoesWithItsModel) {
  const auto car = [](int pivot, int shift) {
    return Concat("Model Car\n  WorldPivotData: CFrame(", pivot, ", 0, 0)\n",
                  Parts("Car", 1, shift));
  };
  EXPECT_EQ(Body(car(1, 0), car(4, 3)), "~ Model Car  moved by (3, 0, 0)\n");
  EXPECT_THAT(Body(car(1, 0), car(4, 0)), EndsWith(": position (1, 0, 0) -> (4, 0, 0)\n"));
}

TEST(TextReportTest, APartThatMovedOtherwiseStillShows) {
  const auto car = [](double shift, std::string_view door) {
    return Concat("Model Car\n", Parts("Car", 9, shift), "Part Car.Door\n  CFrame: ", door, "\n");
  };
  EXPECT_EQ(Body(car(0, "CFrame(1, 2, 3)"), car(10, "CFrame(11.01, 2, 3)")),
            "~ Model Car  moved by (10, 0, 0) (9 of its 10 parts)\n"
            "~ Part Car.Door  CFrame: position (1, 2, 3) -> (11.01, 2, 3)\n");
}

TEST(TextReportTest, ModelsDraggedTogetherShareALine) {
  const auto map = [](double shift) {
    return Concat("Folder Map\nModel Map.A\n", Parts("Map.A", 3, shift), "Model Map.B\n",
                  Parts("Map.B", 4, 0), "Model Map.C\n", Parts("Map.C", 5, shift));
  };
  EXPECT_EQ(Body(map(0), map(2)), "~ Model Map.A, Map.C  moved by (2, 0, 0) (8 parts)\n");
}

TEST(TextReportTest, RoundingIsNotCalledAMove) {
  EXPECT_THAT(Body("Model A\n" + Parts("A", 9, 0), "Model A\n" + Parts("A", 9, 0.0001)),
              HasSubstr("  CFrame: changed by rounding, 0.00012 at most\n"));
}

TEST(TextReportTest, TheSameChangeOnManyIsOneLine) {
  const std::string head = "Folder Map\nModel Map.Fence\n";
  EXPECT_EQ(Body(head + Numbered("Part Map.Fence.Post\n  @Id: $\n", 1200),
                 head + Numbered("Part Map.Fence.Post\n  Anchored: true\n  @Id: $\n", 1200)),
            "~ 1,200 × Part named Post in Map.Fence  Anchored: false -> true\n");
  EXPECT_EQ(Body(head + Numbered("Part Map.Fence.P$\n  @Id: $\n", 4),
                 head + Numbered("Part Map.Fence.P$\n  @Id: 0\n", 4)),
            "~ 4 × Part in Map.Fence (P1, P2, P3, P4)  @Id: 4 values -> 0\n");
  EXPECT_EQ(Body(Numbered("Part P$\n", 2), Numbered("Part P$\n  Anchored: true\n", 2)),
            "~ Part P1, P2  Anchored: false -> true\n");
}

TEST(TextReportTest, ManyDifferentValuesFoldWithExamples) {
  const std::string body =
      Body(Numbered("Part P$\n  @Id: $\n", 1000), Numbered("Part P$\n  @Id: -$\n", 1000));
  EXPECT_THAT(body, EndsWith(", …)  @Id: various changes, such as 1 -> -1\n"));
}

TEST(TextReportTest, LikeAddsRemovesMovesAndRenamesAreOneLine) {
  const std::string a = "Folder A\n", b = "Model B\n";
  const auto coins = [](std::string_view path) {
    return Numbered(Concat("Part ", path, "\n  @Id: $\n"), 5);
  };
  EXPECT_EQ(Body(a, a + coins("A.Coin")), "+ 5 × Part named Coin in A\n");
  EXPECT_EQ(Body(a + coins("A.Coin"), a), "- 5 × Part named Coin in A\n");
  const std::string staying = Numbered("Seat A.S$\n", 9);
  EXPECT_EQ(Body(a + staying + coins("A.Coin") + b, a + staying + b + coins("B.Coin")),
            "> 5 × Part named Coin in A  moved into B\n");
  EXPECT_EQ(Body(a + coins("A.Coin"), a + coins("A.Gem")),
            "> 5 × Part named Coin in A  renamed to Gem\n");
}

TEST(TextReportTest, SiblingsOfOneClassShareALineThatNamesThem) {
  const std::string hats = Numbered("ModuleScript Hats.SomeKindOfHat$\n  Source: \"$\"\n", 6);
  EXPECT_EQ(Body("Folder Hats\n" + hats, "Folder Hats\n"),
            Concat("- 6 × ModuleScript in Hats (", Numbered("SomeKindOfHat$, ", 5),
                   "SomeKindOfHat6)  6 lines of code\n"));
}

TEST(TextReportTest, AnAttributeIsRenamedOnlyIfNoOtherHasItsValue) {
  EXPECT_EQ(Body("Part A\n  @Kills: 5\n", "Part A\n  @Damage: 5\n"),
            "~ Part A  @Kills: renamed to @Damage (still 5)\n");
  EXPECT_THAT(Body("Part A\n  @Kills: 5\n", "Part A\n  @Damage: 6\n"), Not(HasSubstr("renamed")));
  EXPECT_THAT(Body("Part A\n  @Kills: 5\n", "Part A\n  @Damage: 5\n  @Range: 5\n"),
              Not(HasSubstr("renamed")));
}

TEST(TextReportTest, APositionHasThreeDecimalsIfThoseShowTheChange) {
  EXPECT_EQ(Said("Part", "CFrame", "CFrame(2e-07, 1.500006, 3)", "CFrame(2e-07, 1.500006, 4)"),
            "position (0, 1.5, 3) -> (0, 1.5, 4)\n");
  EXPECT_EQ(Said("Part", "CFrame", "CFrame(1, 2, 3)", "CFrame(1, 2, 3.0004)", {.verbose = true}),
            "position (1, 2, 3) -> (1, 2, 3.0004)\n");
}

TEST(TextReportTest, TheSameMoveInEachCopyIsOneLine) {
  const std::string copy = "Model M\n  @N: $\nFrame M.Box\n";
  EXPECT_EQ(Body(Numbered(copy + "TextLabel M.Box.Sign\n  Text: \"$\"\n", 4),
                 Numbered(copy + "TextLabel M.Sign\n  Text: \"$\"\n", 4)),
            "> 4 × TextLabel at M.Box.Sign  moved into 4 parents at M\n");
}

TEST(TextReportTest, AServiceThatAppearsShowsWhatWasSet) {
  EXPECT_EQ(Body("", "Players Players\n  MaxPlayers: 7\nPart Players.P\n  Anchored: true\n"),
            "+ Players Players  with 1 descendant\n    +  MaxPlayers: 7\n");
}

TEST(TextReportTest, APropertyThatTheSchemaLacksIsOneLine) {
  EXPECT_EQ(Body(Numbered("Part P$\n", 5), Numbered("Part P$\n  Sparkle: $\n", 5)),
            "~ 5 × Part (P1, P2, P3, P4, P5)  Sparkle: nil -> 5 values (not in the schema)\n");
}

TEST(TextReportTest, APropertyWithNoDefaultThatAppearsIsOneLine) {
  EXPECT_THAT(
      Body(Numbered("Model M$\n", 6), Numbered("Model M$\n  WorldPivotData: CFrame($, 0, 0)\n", 6)),
      EndsWith("M6)  WorldPivotData: nil -> 6 values\n"));
}

TEST(TextReportTest, OneTagAddedToManyIsOneLine) {
  EXPECT_EQ(Body(Numbered("Part P$\n  Tags: {\"t$\"}\n", 4),
                 Numbered("Part P$\n  Tags: {\"Lava\", \"t$\"}\n", 4)),
            "~ 4 × Part (P1, P2, P3, P4)  Tags: added \"Lava\"\n");
}

TEST(TextReportTest, BytesThatHoldALineFeedAreNotLines) {
  EXPECT_EQ(Said("Part", "@Data", R"("\x00\n")", R"("\x01\n")"), R"("\x00\n" -> "\x01\n")"
                                                                 "\n");
}

TEST(TextReportTest, LastDigitsOnManyAreOneLine) {
  EXPECT_EQ(Body(Numbered("Part P$\n  Size: Vector3($, 1, 1)\n", 5),
                 Numbered("Part P$\n  Size: Vector3($, 1.0000001, 1)\n", 5)),
            "~ 5 × Part (P1, P2, P3, P4, P5)  Size: changed by rounding, 0.00000012 at most\n");
}

TEST(TextReportTest, AddsWithOnePathAreOneLine) {
  EXPECT_EQ(Body(Numbered("Part Lamp\n  @Id: $\n", 3),
                 Numbered("Part Lamp\n  @Id: $\nSmoke Lamp.Smoke\n", 3)),
            "+ 3 × Smoke at Lamp.Smoke\n");
}

TEST(TextReportTest, ReindentedLinesFoldAroundTheRealEdit) {
  const std::string before = Numbered("f($)\n", 40);
  const std::string after = "if on then\n" + Numbered("\tf($)\n", 40) + "end\n";
  EXPECT_EQ(SaidOfSource(before, after, {.context_line_count = 0}),
            "42 lines added, 40 removed\n"
            "    @@ -1 +1,2 @@\n    +if on then\n    -f(1)\n    +→f(1)\n"
            "    @@ -40,0 +42 @@\n    +end\n"
            "      and 39 more lines with other white space at an end, which --verbose shows\n");
  EXPECT_THAT(SaidOfSource(before, after, {.verbose = true}), HasSubstr("    -f(40)\n"));
}

TEST(TextReportTest, NamesACopyAndAReorder) {
  const std::string tree = "Model Oak\nPart Oak.Trunk\n  Anchored: true\n";
  EXPECT_EQ(Body(tree, tree + "Model Elm\nPart Elm.Trunk\n  Anchored: true\n"),
            "+ Model Elm  copy of Oak, with 1 descendant\n");
  EXPECT_EQ(Body("Part A\nPart B\nPart C\n", "Part C\nPart A\nPart B\n", {}, {.ordered = true}),
            "> Part C  reordered, child 3 -> 1\n");
}

TEST(TextReportTest, TellsNamesakesApart) {
  const auto walls = [](std::string_view target, std::string_view extra) {
    return Concat(
        "Model M\n  PrimaryPart: -> M.Wall #", target,
        "\nPart M.Wall\n  CFrame: CFrame(1, 0, 0)\nPart M.Wall\n  CFrame: CFrame(8, 2, 0)\n",
        extra);
  };
  EXPECT_EQ(Body(walls("1", ""), walls("2", "  Anchored: true\n")),
            "~ Model M  PrimaryPart: M.Wall #1 -> M.Wall #2\n"
            "~ Part M.Wall (#2 of 2, near 8, 2, 0)  Anchored: false -> true\n");
}

TEST(TextReportTest, ShowsTheChangedPartOfAValue) {
  EXPECT_EQ(Said("Part", "Tags", R"({"a", "b"})", R"({"b", "c"})"), "added \"c\", removed \"a\"\n");
  EXPECT_EQ(
      Said("Part", "CFrame", "CFrame(1, 2, 3)", "CFrame(1, 2, 3, 0, 0, 1, 0, 1, 0, -1, 0, 0)"),
      "angles (0, 0, 0) -> (0, 90, 0)\n");
  EXPECT_EQ(Said("Beam", "Transparency", "NumberSequence({0, 0, 0}, {1, 0, 0})",
                 "NumberSequence({0, 0, 0}, {0.5, 1, 0.25}, {1, 0, 0})"),
            "added keypoint (1 ± 0.25 at 0.5)\n");
  EXPECT_EQ(Said("Beam", "Color", "ColorSequence({0, 1, 0, 0}, {1, 1, 0, 0})",
                 "ColorSequence({0, 1, 0, 0}, {1, 0, 0, 1})"),
            "keypoint 2 (Color3.fromRGB(255, 0, 0) at 1) -> (Color3.fromRGB(0, 0, 255) at 1)\n");
  const auto blob = [](size_t size, char byte) { return Quoted(std::string(size, byte)); };
  EXPECT_EQ(Said("Part", "@Data", blob(100, 1), blob(2000, 1)), "100 bytes -> 2,000 bytes\n");
  EXPECT_EQ(Said("Part", "@Data", blob(100, 1), blob(100, 2)),
            "other data of the same size, 100 bytes\n");
}

TEST(TextReportTest, TheTwoSidesNeverReadTheSame) {
  EXPECT_EQ(Said("Part", "@C", "Color3.new(1, 0, 0)", "Color3.new(0.99999994, 0, 0)"),
            "Color3.new(1, 0, 0) -> Color3.new(0.99999994, 0, 0)\n");
  EXPECT_THAT(Said("Part", "CFrame", "CFrame(1, 2, 3)",
                   "CFrame(1, 2, 3, 0.99999994, 0, 0, 0, 1, 0, 0, 0, 1)"),
              EndsWith("changed by rounding, 0.00000006 at most\n"));
  EXPECT_EQ(Said("Part", "@S", "\"a b\"", "\"a\u00A0b\""), "\"a b\" -> \"a\\u{A0}b\"\n");
}

TEST(TextReportTest, ScriptsShowHunksWithMarkedWords) {
  const std::string head = "local function drive()\n\ta()\n\tb()\n";
  EXPECT_EQ(SaidOfSource(head + "\tspeed = 10\nend\n", head + "\tspeed = 25\nend\n",
                         {.context_line_count = 1}),
            "1 line added, 1 removed\n"
            "    @@ -3,3 +3,3 @@ local function drive()\n"
            "     \tb()\n"
            "    -\tspeed = 10\n"
            "    +\tspeed = 25\n"
            "     \t        ^^\n"
            "     end\n");
  EXPECT_THAT(SaidOfSource("speed = 10\n", "speed = 25\n", {.color = true}),
              HasSubstr("\x1B[32mspeed = \x1B[0m\x1B[7;32m25\x1B[0m\n"));
}

TEST(TextReportTest, ChangedWhiteSpaceIsVisible) {
  EXPECT_THAT(SaidOfSource("\tgo()\n", "  go() \n"), EndsWith("    -→go()\n    +··go()·\n"));
  EXPECT_THAT(SaidOfSource("go()\n", "go()"),
              EndsWith("    +go()\n      \\ no newline at the end\n"));
}

TEST(TextReportTest, ALongLineIsCutAroundItsChange) {
  const std::string half = Numbered("$, ", 50'000);
  const std::string said = SaidOfSource(half + "old, " + half, half + "new, " + half);
  EXPECT_LT(said.size(), 1000);
  EXPECT_THAT(said, HasSubstr("50000, new, 1, "));
  EXPECT_THAT(said, HasSubstr(" bytes… "));
}

TEST(TextReportTest, LineEndingsAreOneEntry) {
  const auto scripts = [](std::string_view ending, int count) {
    return Numbered(Concat("Script S$\n  Source: \"$", ending, "b\"\n"), count);
  };
  EXPECT_EQ(Body(scripts("\\r\\n", 1), scripts("\\n", 1), {}, {.raw = true}),
            "~ Script S1  Source: only line endings CRLF -> LF\n");
  EXPECT_EQ(Body(scripts("\\r\\n", 4), scripts("\\n", 4), {}, {.raw = true}),
            "~ 4 × Script (S1, S2, S3, S4)  Source: only line endings changed\n");
}

TEST(TextReportTest, NoFormatPassesOnAnEscape) {
  const Diff diff = DiffOfGoldens(R"(Script ["\x1B[2J"]
  Source: "a\n"
)",
                                  R"(Script ["\x1B[2J"]
  Source: "\x1B]0;a\x07\xFF\u{202E}\u{9B}\x7F\n"
  @["\x1B"]: "\x1B"
"\x1B" ["\x1B[2J"]["\x1B"]
)");
  for (const ReportFormat format :
       {ReportFormat::kText, ReportFormat::kStat, ReportFormat::kJson, ReportFormat::kMarkdown}) {
    for (const bool verbose : {false, true}) {
      std::string report = Must(MakeReport(diff, {.format = format, .verbose = verbose}));
      std::erase(report, '\n');
      EXPECT_EQ(report, Printable(report));
      EXPECT_THAT(report, Not(HasSubstr("No changes")));
    }
  }
}

}  // namespace
}  // namespace gd::inline diff
