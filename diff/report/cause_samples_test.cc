// Each cause has a named sample with its report, and a near miss that it must not claim.

#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_replace.h"
#include "base/format.h"
#include "base/text.h"
#include "diff/causes/cause.h"
#include "diff/causes/causes.h"
#include "diff/report/report.h"
#include "diff/report/test_diffs.h"
#include "diff/script/diff.h"
#include "gmock/gmock.h"
#include "golden/path/quoting.h"
#include "golden/view/view.h"
#include "gtest/gtest.h"
#include "testing/support/status_matchers.h"

namespace gd::inline diff {
namespace {

using ::testing::Contains;
using ::testing::Not;

struct CauseSample {
  std::string name, kind;
  std::string before, after, report;
  std::string near_miss;  // In place of `after`.
};

// A row of parts in a model, scaled about the origin and then shifted.
std::string Row(std::string_view path, double scale, double shift, double spread = 0) {
  std::string text;
  for (int i = 1; i <= 3; ++i) {
    AppendFormatted(&text,
                    "Part %s.P%d\n  CFrame: CFrame(%.9g, 0, 0)\n  Size: Vector3(%g, %g, %g)\n",
                    std::string(path), i, (spread == 0 ? scale : spread) * 10 * i + shift,
                    scale * i, scale, scale * 2);
  }
  return text;
}

std::string Statue(double scale, double shift, double spread = 0) {
  return Concat("Model Statue\n", Row("Statue", scale, shift, spread),
                "Attachment Statue.P3.Top\n  CFrame: CFrame(0, ", scale, ", 0)\n");
}

std::string WeldedCart(double shift, std::string_view offset) {
  return Concat("Model Cart\n", Row("Cart", 1, shift), "Weld Weld\n  C0: CFrame(", offset,
                ", 0, 0)\n  Part0: -> Cart.P1\n");
}

std::string Figure(double shift, bool raises_arm) {
  const std::string_view turn = raises_arm ? ", 0, -1, 0, 1, 0, 0, 0, 0, 1" : "";
  return Concat("Model Figure\nHumanoid Figure.Humanoid\nPart Figure.Arm\n  CFrame: CFrame(",
                shift + 1.5, ", 3, 0", turn, ")\nPart Figure.Torso\n  CFrame: CFrame(", shift,
                ", 3, 0)\nMotor6D Figure.Torso.Shoulder\n") +
         Concat("  C0: CFrame(1, 0, 0", turn,
                ")\n  Part0: -> Figure.Torso\n  Part1: -> Figure.Arm\n");
}

std::string Wave(std::string_view height) {
  return "KeyframeSequence Wave\n" +
         Numbered(Concat("Keyframe Wave.K$\n  Time: $\nPose Wave.K$.Arm\n  CFrame: CFrame($, ",
                         height, ", 0)\n"),
                  4);
}

std::string ScriptOf(std::string_view name, std::string_view source) {
  return Concat("Script ", name, "\n  Source: ", Quoted(source), "\n");
}

std::string Headed(std::string_view header, std::string_view last_extra = "") {
  return Numbered(ScriptOf("S$", Concat(header, "run($)\n")), 2) +
         ScriptOf("S3", Concat(header, "run(3)\n", last_extra));
}

std::vector<CauseSample> StructureSamples() {
  const std::string trees = Numbered("Part Tree$\n  @Id: $\n", 3);
  const auto seats = [](std::string_view parent) {
    return Numbered(Concat("Seat ", parent, ".S$\n  @Id: $\n"), 2);
  };
  const std::string room = "Folder Room\n" + Numbered("Part Room.Wall$\n", 5) + "Model Room.Old\n";
  return {
      {"FileAdded", "file-added", "", "Folder A\nPart A.P\nFolder B\n",
       "+ (file)  A, B, with 1 descendant\n", "Folder A\nPart A.P\n"},
      {"FileRemoved", "file-removed", "Folder A\nPart B\nSeat C\n", "", "- (file)  A, B, C\n",
       "Folder A\n"},
      {"Grouped", "grouped", room + seats("Room"), room + "Model Room.Sofa\n" + seats("Room.Sofa"),
       "> 2 × Seat in Room (S1, S2)  grouped into new Model Room.Sofa\n", room + seats("Room.Old")},
      {"Ungrouped", "ungrouped", room + seats("Room.Old"),
       "Folder Room\n" + Numbered("Part Room.Wall$\n", 5) + seats("Room"),
       "> Model Room.Old  ungrouped, leaving 2 children in Room\n", room + seats("Room")},
      {"UngroupedAndNotMovedElsewhere", "ungrouped", "Part Out\n" + room + seats("Room.Old"),
       "Part Out\nFolder Room\n" + Numbered("Part Room.Wall$\n", 5) + seats("Room"),
       "> Model Room.Old  ungrouped, leaving 2 children in Room\n",
       "Part Out\n" + seats("Out") + "Folder Room\n" + Numbered("Part Room.Wall$\n", 5)},
      {"WordReplaced", "rename-pattern", trees, Numbered("Part Oak$\n  @Id: $\n", 3),
       "> 3 × Part (Tree1, Tree2, Tree3)  renamed by replacing \"Tree\" with \"Oak\", such as "
       "Tree1 -> Oak1\n",
       "Part Oak1\n  @Id: 1\nPart Elm2\n  @Id: 2\nPart Ash3\n  @Id: 3\n"},
      {"Prefixed", "rename-pattern", trees, Numbered("Part OldTree$\n  @Id: $\n", 3),
       "> 3 × Part (Tree1, Tree2, Tree3)  renamed by putting \"Old\" first, such as Tree1 -> "
       "OldTree1\n",
       Numbered("Part Old\n  @Id: $\n", 3)},
  };
}

std::vector<CauseSample> CodeSamples() {
  const std::string a = Numbered("first($, true)\n", 6), b = Numbered("second($, true)\n", 8);
  const std::string edited = absl::StrReplaceAll(a, {{"first(3", "first(30"}});
  const std::string c = Numbered("third($, true)\n", 8);
  return {
      {"CodeMovedBetweenScripts", "code-moved", ScriptOf("A", a + b) + ScriptOf("B", c),
       ScriptOf("A", b + "done()\n") + ScriptOf("B", c + a),
       "~ Script A, B  Source: 7 lines added, 6 removed; 6 lines moved from A to B\n"
       "    @@ 6 lines moved from A to B  from line 1 to line 9\n"
       "    @@ Script A  apart from the moved lines\n    @@ -14,0 +9 @@\n    +done()\n",
       ScriptOf("A", a + b) + ScriptOf("B", c + a)},
      {"CodeMovedWithinAScript", "code-moved",
       ScriptOf("A", "top()\n" + b + c + Numbered("x($, 12345)\n", 2) + a),
       ScriptOf("A", "top()\n" + Numbered("x($, 12345)\n", 2) + edited + b + c),
       "~ Script A  Source: 8 lines added, 8 removed; 8 lines moved within it\n"
       "    @@ 8 lines moved within A  from line 18 to line 2, edited\n"
       "    @@ -22 +6 @@\n    -first(3, true)\n    +first(30, true)\n           ^^\n",
       ScriptOf("A", "top()\ndo\n" + absl::StrReplaceAll(b, {{"second", "\tsecond"}}) + "end\n" +
                         c + Numbered("x($, 12345)\n", 2) + a)},
      {"SameEditInManyScripts", "repeated-edit", Headed(""), Headed("--!strict\n", "stop()\n"),
       "~ 3 × Script (S1, S2, S3)  Source: the same edit in each, 1 line added; other edits in 1 "
       "of them\n    @@ 3 × Script (S1, S2, S3)  the same edit in each\n    @@ -0,0 +1 @@\n"
       "    +--!strict\n    @@ Script S3  its other edits\n    @@ -1,0 +3 @@\n    +stop()\n",
       Numbered(ScriptOf("S$", "-- Version $\nrun($)\n"), 3)},
      {"Reindented", "reindented", ScriptOf("A", "do\ngo()\nsay([[\nhi]])\nend\n"),
       ScriptOf("A", "do\n\tgo()\n\tsay([[\nhi]])\nend\n"),
       "~ Script A  Source: only re-indented, 2 lines\n",
       ScriptOf("A", "do\n\tgo()\n\tsay([[\n\thi]])\nend\n")},
      {"TrailingSpaceTrimmed", "reindented", Numbered(ScriptOf("S$", "go($) \n"), 2),
       Numbered(ScriptOf("S$", "go($)\n"), 2),
       "~ Script S1, S2  Source: only re-indented, 2 lines\n",
       ScriptOf("S1", "go(1)\n") + ScriptOf("S2", "go(2) \n")},
      {"LineEndings", "line-endings", "Part A\n  @Note: \"a\\r\\nb\"\n",
       "Part A\n  @Note: \"a\\nb\"\n", "~ Part A  @Note: only line endings CRLF -> LF\n",
       "Part A\n  @Note: \"a\\nc\"\n"},
  };
}

std::vector<CauseSample> PropertySamples() {
  const auto painted = [](int red, std::string_view size) {
    return Concat("Part A\n  Color: Color3(", red, ", 0, 0)\nPart B\n  Size: Vector3(", size,
                  ", 1, 1)\n");
  };
  const auto welds = [](std::string_view property) {
    return Numbered(Concat("Weld W$\n  ", property, "$\"\n"), 2);
  };
  const std::string store =
      "CSGDictionaryService CSGDictionaryService\nFolder CSGDictionaryService.Kept\n";
  const std::string entry = "BinaryStringValue CSGDictionaryService.PhysicsData\n";
  return {
      {"Scaled", "scaled", Statue(1, 0), Statue(1.5, -10),
       "~ Model Statue  scaled by 1.5 (3 parts)\n", Statue(1.5, 0, 1)},
      {"ScaledAndDragged", "scaled", Statue(1, 0), Statue(2, 5),
       "~ Model Statue  scaled by 2, moved by (25, 0, 0) (3 parts)\n", Statue(1, 5, 2)},
      {"DraggedWithJitter", "dragged", WeldedCart(0, "1"), WeldedCart(7, "1.001"),
       "~ Model Cart  moved by (7, 0, 0) (3 parts, 1 offset rounded anew)\n",
       WeldedCart(0, "1.001")},
      {"Posed", "posed", Figure(0, false), Figure(4, true),
       "~ Model Figure  posed, moved by (4, 0, 0) (1 joint, 2 parts)\n", Figure(4, false)},
      {"AnimationEdited", "animation-edited", Wave("1"), Wave("$0") + "Keyframe Wave.End\n",
       "~ KeyframeSequence Wave  animation edited (1 keyframe added, 4 keyframes changed in "
       "CFrame)\n",
       Wave("1") + Numbered("Keyframe Wave.End$\nScript Wave.End$.Hidden\n", 4)},
      {"Drift", "drift", painted(163, "4"), painted(162, "4.000001"),
       "~ 2 × Part (A, B)  Size: changed by rounding, 0.00000095 at most; Color: changed by one "
       "step "
       "of 255 at most\n",
       painted(161, "4.001")},
      {"RojoTargetsRenewed", "churn", welds("@Rojo_Target_Part0: \"a"),
       welds("@Rojo_Target_Part0: \"b"),
       "~ 2 × Weld (W1, W2)  new Rojo ids for targets outside the file: @Rojo_Target_Part0\n",
       Numbered("Weld W$\n", 2)},
      {"UnionDataRenewed", "union-data", store, store + Numbered(entry + "  Value: \"$\"\n", 2),
       "~ CSGDictionaryService  Studio's store of union data: 2 entries added\n",
       store + entry + "Script CSGDictionaryService.PhysicsData.Hidden\n"},
      {"OneSidedProperty", "one-sided-property", Numbered("Part P$\n", 2),
       Numbered("Part P$\n  Sparkle: $\n", 2),
       "~ Part P1, P2  Sparkle: nil -> 1 ×1, 2 ×1 (not in the schema)\n",
       Numbered("Part P$\n  @Sparkle: $\n", 2)},
  };
}

std::vector<std::string_view> KindsOf(const Diff& diff) {
  std::vector<std::string_view> kinds;
  for (const Cause& cause : Must(Explain(diff)).causes) kinds.push_back(cause.kind());
  return kinds;
}

TEST(CauseSamplesTest, EachIsFoundAndItsNearMissIsNot) {
  for (const auto& samples : {StructureSamples(), CodeSamples(), PropertySamples()}) {
    for (const CauseSample& sample : samples) {
      SCOPED_TRACE(sample.name);
      const ViewOptions options{.raw = sample.kind == "line-endings"};
      const Diff diff = DiffOfGoldens(sample.before, sample.after, options);
      EXPECT_EQ(KindsOf(diff), std::vector<std::string_view>{sample.kind});
      const std::string report = Must(MakeReport(diff, {.context_line_count = 0}));
      EXPECT_EQ(report.substr(0, report.rfind("\n\n") + 1), sample.report);
      const Diff near_miss = DiffOfGoldens(sample.before, sample.near_miss, options);
      EXPECT_FALSE(near_miss.equal());
      EXPECT_THAT(KindsOf(near_miss), Not(Contains(sample.kind)));
    }
  }
}

TEST(CauseSamplesTest, LinesMoveIntoANewScriptButNotIntoABackup) {
  const std::string a = Numbered("first($, true)\n", 6), b = Numbered("second($, true)\n", 9);
  const auto kinds_with = [&](const std::string& added) {
    return KindsOf(DiffOfGoldens(ScriptOf("A", a + b), ScriptOf("A", b) + ScriptOf("B", added)));
  };
  EXPECT_THAT(kinds_with(a), Contains("code-moved"));
  EXPECT_THAT(kinds_with(a + b), Not(Contains("code-moved")));
}

TEST(CauseSamplesTest, AMotionLeavesARealEditAlone) {
  EXPECT_EQ(KindsOf(DiffOfGoldens(WeldedCart(0, "1"), WeldedCart(7, "1.1"))),
            (std::vector<std::string_view>{"dragged", "edit"}));
  EXPECT_EQ(KindsOf(DiffOfGoldens(Statue(1, 0) + "Decal Statue.P3.Face\n  Transparency: 0.25\n",
                                  Statue(2, 0) + "Decal Statue.P3.Face\n  Transparency: 0.5\n")),
            (std::vector<std::string_view>{"scaled", "edit"}));
}

}  // namespace
}  // namespace gd::inline diff
