#include "diff/report/entries/outline.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "base/hash_table.h"
#include "base/text.h"
#include "diff/causes/arrivals.h"
#include "diff/causes/cause.h"
#include "diff/causes/causes.h"
#include "diff/report/entries/entry.h"
#include "diff/report/entries/report_options.h"
#include "diff/report/report.h"
#include "diff/report/test_diffs.h"
#include "diff/script/diff.h"
#include "gmock/gmock.h"
#include "golden/generate/builder_edits.h"
#include "golden/generate/place.h"
#include "golden/generate/random.h"
#include "golden/path/quoting.h"
#include "golden/view/view.h"
#include "gtest/gtest.h"
#include "testing/oracles/diffing.h"
#include "testing/support/status_matchers.h"

namespace gd::inline diff {
namespace {

using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

TEST(OutlineTest, EveryOperationIsInExactlyOneEntryOfAShortReport) {
  HashSet<std::string_view> kinds;
  int folded_count = 0;
  for (uint32_t seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    const auto place = Share(GeneratePlace(seed, 500));
    Random random(seed);
    const Revision revision =
        Must(PlantBuilderEdits(*Must(View::Create(place, {})), {.count = 1 + seed}, random));
    const Diff diff = MustDiff(place, revision.document, {.ordered = seed % 4 == 0});
    const std::vector<int> once(diff.changes.size(), 1);
    std::vector<int> uses(once.size());
    for (const Cause& cause : Must(Explain(diff)).causes) {
      kinds.insert(cause.kind());
      for (const uint32_t index : cause.changes) ++uses[index];
    }
    EXPECT_EQ(uses, once);
    for (const bool verbose : {false, true}) {
      uses.assign(once.size(), 0);
      ASSERT_TRUE(VisitEntries(diff, {.verbose = verbose}, 0, [&](const ReportEntry& entry) {
                    folded_count += entry.is_folded ? 1 : 0;
                    for (const uint32_t index : entry.changes) ++uses[index];
                  }).ok());
      EXPECT_EQ(uses, once);
    }
    EXPECT_LE(std::ranges::count(Must(MakeReport(diff, {.hunks = false})), '\n'),
              kReportLineBudget);
  }
  EXPECT_GE(kinds.size(), 5);
  EXPECT_GT(folded_count, 0);
}

// However lines move, are repeated or are folded away, a line that no old script had is shown.
TEST(OutlineTest, NoNewLineOfCodeIsHidden) {
  int moved_count = 0;
  for (uint64_t seed = 0; seed < 200; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    std::array<std::vector<std::string>, 4> scripts;
    for (int line = 0; line < 100; ++line) {
      scripts[line % 4].push_back(random.Percent(25) ? "end" : Concat("old_line(", line, ")"));
    }
    const auto golden = [&] {
      std::string text;
      for (size_t i = 0; i < scripts.size(); ++i) {
        Append(text, "Script S", i, "\n  Source: ", Quoted(absl::StrJoin(scripts[i], "\n")), "\n");
      }
      return text;
    };
    const auto insert = [&](std::vector<std::string>& to, const std::vector<std::string>& lines) {
      to.insert(to.begin() + random.Below(to.size() + 1), lines.begin(), lines.end());
    };
    const std::string before = golden();
    for (int move = random.Between(0, 2); move > 0; --move) {
      std::vector<std::string>& from = scripts[random.Below(4)];
      const auto first = from.begin() + random.Below(from.size() - 10);
      const std::vector<std::string> block(first, first + 10);
      from.erase(first, first + 10);
      insert(scripts[random.Below(4)], block);
    }
    for (auto& script : scripts) insert(script, {"new_line(0)"});
    for (int line = 1; line < 6; ++line)
      insert(scripts[random.Below(4)], {Concat("new_line(", line, ")")});
    const std::string report = Must(MakeReport(DiffOfGoldens(before, golden())));
    for (int line = 0; line < 6; ++line)
      EXPECT_THAT(report, HasSubstr(Concat("+new_line(", line, ")")));
    moved_count += absl::StrContains(report, " moved ") ? 1 : 0;
  }
  EXPECT_GT(moved_count, 50);
}

TEST(OutlineTest, ALongReportFoldsWhatIsCloseAndKeepsEveryHunk) {
  const auto place = [](std::string_view sign) {
    return Concat("Folder Lib\n",
                  Numbered(Concat("Script Lib.S$\n  Source: \"x = ", sign, "$\"\n"), 50),
                  "Part Door\n  @Open: ", sign, "1\n");
  };
  const Diff diff = DiffOfGoldens(place(""), place("-"));
  const std::string brief = Must(MakeReport(diff, {.hunks = false}));
  EXPECT_THAT(brief, StartsWith("~ 50 × Script in Lib (S1, S2, "));
  EXPECT_THAT(brief, HasSubstr("Source: 50 lines added, 50 removed\n~ Part Door  @Open: 1 -> -1\n\n"
                               "Nearby changes share lines."));
  EXPECT_THAT(
      Must(MakeReport(diff)),
      HasSubstr("    @@ Script Lib.S50  Source: 1 line added, 1 removed\n    @@ -1 +1 @@\n"));
}

TEST(OutlineTest, AnEntryThatFoldsAloneKeepsItsWords) {
  const auto place = [](std::string_view name, std::string_view sign) {
    return Concat("Part ", name, "\n", Numbered(Concat("  @A$: ", sign, "$\n"), 50), "Seat ", name,
                  ".S\n");
  };
  EXPECT_THAT(
      Must(MakeReport(DiffOfGoldens(place("Door", ""), place("Gate", "-")))),
      ::testing::ContainsRegex("^> Part Door  renamed to Gate; @A1: 1 -> -1; .*; and more\n"));
}

TEST(OutlineTest, StructureAndCodeComeFirstAndDriftLast) {
  const Diff diff =
      DiffOfGoldens("Part A\n  CFrame: CFrame(1, 2, 3)\nPart B\nScript C\n  Source: \"a\"\n",
                    "Part A\n  CFrame: CFrame(1, 2, 3, 0.99999994, 0, 0, 0, 1, 0, 0, 0, 1)\nPart "
                    "B\n  Locked: true\n"
                    "Script C\n  Source: \"b\"\nSeat D\n");
  EXPECT_THAT(Must(MakeReport(diff, {.hunks = false})),
              StartsWith("+ Seat D\n~ Script C  Source: 1 line added, 1 removed\n"
                         "~ Part B  Locked: false -> true\n"
                         "~ Part A  CFrame: changed by rounding, 0.00000006 at most\n"));
}

TEST(OutlineTest, NothingIsMovedToItsOwnPath) {
  const auto boxes = [](std::string_view first, std::string_view second) {
    return Concat("Model Box\n  @Id: 1\n", Numbered("Part Box.A$\n", 3), first,
                  "Model Box\n  @Id: 2\n", Numbered("Part Box.B$\n", 3), second);
  };
  const std::string toy = "Seat Box.Toy\n  @Id: 3\n";
  EXPECT_THAT(Must(MakeReport(DiffOfGoldens(boxes(toy, ""), boxes("", toy)))),
              StartsWith("> Seat Box.Toy  moved into another parent with the same path (#"));
}

std::vector<std::string> ArrivalsOfSource(std::string_view before, std::string_view after) {
  std::vector<std::string> found;
  for (const Arrival& arrival : FindArrivals(DiffOfGoldens(
           "Script S\n  Source: " + Quoted(before), "Script S\n  Source: " + Quoted(after)))) {
    found.push_back(
        Concat(kArrivalKindNames[static_cast<size_t>(arrival.kind)], " ", arrival.text));
  }
  return found;
}

TEST(ArrivalsTest, FindsNewUsesInCodeOnly) {
  const std::vector<std::array<std::string_view, 3>> cases = {
      {"", "require (\n0x1F --[[a]]\n).go()", "require require(0x1F)"},
      {"", "require(tonumber('12'))", "require require(tonumber('12'))"},
      {"", "pcall(require, 12)", "require require, 12"},
      {"local id = 1\nrequire(id)", "local id = 2\nrequire(id)", "require require(id) with id = 2"},
      {"", "require(script.Module) require(Shared)", ""},
      {"", "-- require(1)\nprint('loadstring', [==[ ]] getfenv ]==]) --[[\ngetfenv]]", ""},
      {"", "print('--', \"\\\"\") loadstring(x)", "loadstring loadstring(x)"},
      {"", "-- a\rgetfenv()", "getfenv getfenv()"},
      {"", "print(`getfenv {f({}) .. setfenv(1)} loadstring`)", "getfenv setfenv(1)"},
      {"getfenv()", "print(1)\n\tgetfenv()", ""},
      {"getfenv()", "getfenv() getfenv()", "getfenv getfenv()"},
      {"", "Instance.new 'RemoteEvent' x:IsA('RemoteEvent')", "remote Instance.new('RemoteEvent')"},
      {"a = 'rbxassetid://1'", "b = 'http://www.roblox.com/Asset/?ID=1', 'rbxassetid://12'",
       "asset 12"},
      {"", "Insert:LoadAsset(34) Insert:LoadAsset(id)", "asset 34"},
      {"", "'rbxthumb://type=Asset&id=5' 'https://example.com/asset?id=6'", "asset 5"},
  };
  for (const auto& [before, after, expected] : cases) {
    EXPECT_EQ(absl::StrJoin(ArrivalsOfSource(before, after), "; "), expected) << after;
  }
}

TEST(ArrivalsTest, FindsAssetsThatAreSavedAsNumbers) {
  const Diff diff = DiffOfGoldens("HumanoidDescription Look\n", R"(HumanoidDescription Look
  HatAccessory: "11,12"
  Shirt: 13
IntValue Coins
  Value: 14
)");
  EXPECT_THAT(Must(MakeReport(diff)), HasSubstr("! 3 new asset ids  11, 12, 13\n"));
}

TEST(ArrivalsTest, AListSpellsWhatManyPathsShareOnce) {
  const auto list_of = [](std::string_view more) {
    const std::string truck = R"(Model DeliveryTruck
Script DeliveryTruck.Drive
Script DeliveryTruck.Drive.Tune
Part DeliveryTruck["Left door"]
Script DeliveryTruck["Left door"].Open
)";
    const std::string report = Must(MakeReport(DiffOfGoldens("", Concat(truck, more))));
    const size_t start = report.find("scripts  ") + 9;
    return report.substr(start, report.find('\n', start) - start);
  };
  EXPECT_EQ(list_of(""),
            R"(DeliveryTruck.Drive, DeliveryTruck.Drive.Tune, DeliveryTruck["Left door"].Open)");
  EXPECT_EQ(list_of(Numbered("Script DeliveryTruck[\"Read me\"]\n", 2)),
            R"(DeliveryTruck.{Drive, Drive.Tune, ["Left door"].Open, "Read me" ×2})");
}

TEST(ArrivalsTest, EveryFormatListsWhatCameIn) {
  const std::string old_text = "Decal Logo\n  Texture: \"rbxassetid://7\"\n";
  const Diff diff = DiffOfGoldens(old_text, old_text + R"x(HttpService HttpService
  HttpEnabled: true
Model Tree
Decal Tree.Bark
  Texture: "rbxassetid://7"
Sound Tree.Wind
  SoundId: "rbxassetid://8"
RemoteEvent Tree.Shake
Part Tree.Leaf
Script Tree.Leaf.Fall
Script Tree.Leaf.Grow
  Source: "\nrequire(99)"
)x");
  const std::string notices =
      R"(! 1 new require of a number  require(99) in Tree.Leaf.Grow line 2
! 1 security setting changed  HttpEnabled = true in HttpService
! 1 new remote  Tree.Shake
! 2 new scripts  Tree.Leaf.{Fall, Grow}
! 1 new asset id  8

)";
  const std::string sizes =
      "Instances 1 -> 9, parts 0 -> 1, scripts 0 -> 2, lines of code 0 -> 2\n";
  EXPECT_THAT(Must(MakeReport(diff)), EndsWith(notices + "2 added\n"));
  EXPECT_THAT(Must(MakeReport(diff, {.format = ReportFormat::kStat})),
              EndsWith(notices + sizes + "2 added\n"));
  for (const ReportFormat format : {ReportFormat::kMarkdown, ReportFormat::kHtml}) {
    EXPECT_THAT(Must(MakeReport(diff, {.format = format})), HasSubstr("Tree.Leaf.{Fall, Grow}"));
  }
  EXPECT_THAT(Must(MakeReport(diff, {.format = ReportFormat::kJson})),
              HasSubstr(R"({"kind": "require", "path": ["Tree", "Leaf", "Grow"], "instance": 8, )"
                        R"x("line": 2, "text": "require(99)"})x"));
}

TEST(CensusTest, TheTextGivesSizesThatChangedMuch) {
  const auto map = [](int count) {
    return "Seat S\nModel Map\n" + Numbered("Part Map.P$\n", count);
  };
  EXPECT_THAT(
      Must(MakeReport(DiffOfGoldens(map(150), "Seat S\n"))),
      EndsWith("\nInstances 152 -> 1, parts 151 -> 1, scripts 0, lines of code 0\n1 removed\n"));
  EXPECT_THAT(Must(MakeReport(DiffOfGoldens(map(150), map(140)))), Not(HasSubstr("Instances")));
}

TEST(UnsettledTest, EveryFormatFlagsTheFolderEvenIfNothingChanged) {
  const std::string text = "Folder GoldendiffConflicts\n";
  const auto diff = std::make_shared<const Diff>(DiffOfGoldens(text, text));
  const std::vector<FileDiff> files = {{.name = "a.rbxm", .diff = diff}};
  for (const ReportWriter& writer : ReportWriters()) {
    EXPECT_THAT(Must(MakeReport(*diff, {.format = writer.format})), HasSubstr("unsettled"));
    EXPECT_THAT(Must(MakeReport(files, {.format = writer.format})), HasSubstr("unsettled"));
    EXPECT_THAT(Must(MakeReport(DiffOfGoldens(text, ""), {.format = writer.format})),
                Not(HasSubstr("unsettled")));
  }
}

}  // namespace
}  // namespace gd::inline diff
