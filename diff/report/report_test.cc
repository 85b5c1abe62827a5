#include "diff/report/report.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_split.h"
#include "base/text.h"
#include "diff/report/test_diffs.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "testing/support/status_matchers.h"

namespace gd::inline diff {
namespace {

using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

std::string Json(const Diff& diff) {
  return Must(MakeReport(diff, {.format = ReportFormat::kJson}));
}

size_t CountOf(const std::string& text, const char* part) {
  return std::vector<std::string>(absl::StrSplit(text, part)).size() - 1;
}

std::vector<FileDiff> SomeFiles() {
  const auto diff = [](std::string_view old_text, std::string_view new_text) {
    return std::make_shared<const Diff>(DiffOfGoldens(old_text, new_text));
  };
  using State = FileDiff::State;
  return {{.name = "a.rbxm", .diff = diff("Part A\n", "Part A\n  Anchored: true\n")},
          {.name = "same.rbxm", .diff = diff("Part A\n", "Part A\n")},
          {.name = "<b>\x1B.rbxm", .state = State::kAdded, .diff = diff("", "Part B\n")},
          {.name = "gone.rbxm", .state = State::kRemoved},
          {.name = "to.rbxm", .old_name = "from.rbxm"},
          {.name = "bad.rbxm", .state = State::kUnreadable, .error = "cut <short>.\nRestore it."}};
}

// Programs rely on this shape: fields may be added, and nothing else may change.
TEST(JsonReportTest, ListsEveryOperation) {
  const Diff diff = DiffOfGoldens(R"(
Model Car
Part Car.Body
Decal Car.Body.Logo
Script Car.Drive
  Source: "a\nb"
WedgePart Car.Part
  Size: Vector3(1, 2, 3)
Model Car.Wheel
Part Car.Wheel.Tyre
Folder Garage
)",
                                  R"(
Model Car
  PrimaryPart: -> Car.Body
Part Car.Body
Script Car.Drive
  Source: "a\nc\nd"
WedgePart Car.Hood
  Size: Vector3(1, 2, 3)
Seat Car.Seat
Folder Garage
Model Garage.Wheel
Part Garage.Wheel.Tyre
)");
  EXPECT_EQ(Json(diff), R"({"version": 1, "equal": false, "hidden": 0, "changes": [
  {"op": "set", "class": "Model", "old_path": ["Car"], "old_instance": 0, "path": ["Car"], "instance": 0, "property": "PrimaryPart", "old": "nil", "new": "-> Car.Body", "new_target": 1},
  {"op": "remove", "class": "Decal", "old_path": ["Car", "Body", "Logo"], "old_instance": 2, "descendants": 0},
  {"op": "set", "class": "Script", "old_path": ["Car", "Drive"], "old_instance": 3, "path": ["Car", "Drive"], "instance": 2, "property": "Source", "lines_added": 2, "lines_removed": 1, "hunks": [{"old_start": 1, "old_count": 2, "new_start": 1, "new_count": 3, "lines": [" a\n", "-b", "+c\n", "+d"]}]},
  {"op": "rename", "class": "WedgePart", "old_path": ["Car", "Part"], "old_instance": 4, "path": ["Car", "Hood"], "instance": 3},
  {"op": "add", "class": "Seat", "path": ["Car", "Seat"], "instance": 4, "descendants": 0},
  {"op": "move", "class": "Model", "old_path": ["Car", "Wheel"], "old_instance": 5, "path": ["Garage", "Wheel"], "instance": 6}
], "causes": [
  {"kind": "edit", "text": "- Decal Car.Body.Logo", "facts": {}, "changes": [1]},
  {"kind": "edit", "text": "> WedgePart Car.Part  renamed to Hood", "facts": {}, "changes": [3]},
  {"kind": "edit", "text": "+ Seat Car.Seat", "facts": {}, "changes": [4]},
  {"kind": "edit", "text": "> Model Car.Wheel  moved to Garage.Wheel", "facts": {}, "changes": [5]},
  {"kind": "edit", "text": "~ Script Car.Drive  Source: 2 lines added, 1 removed", "facts": {}, "changes": [2]},
  {"kind": "edit", "text": "~ Model Car  PrimaryPart: nil -> Car.Body", "facts": {}, "changes": [0]}
], "arrivals": [], "counts": {"old": {"instances": 8, "parts": 3, "scripts": 1, "lines": 2}, "new": {"instances": 8, "parts": 4, "scripts": 1, "lines": 3}}}
)");
  EXPECT_THAT(
      Json(DiffOfGoldens("", "")),
      StartsWith(R"({"version": 1, "equal": true, "hidden": 0, "changes": [], "causes": [],)"));
}

TEST(JsonReportTest, IsValidForAnyBytes) {
  EXPECT_THAT(Json(DiffOfGoldens("", R"(Part ["\xFF\"\\\x00"])")),
              HasSubstr(R"("path": ["\ufffd\"\\\u0000"])"));
  EXPECT_THAT(Json(DiffOfGoldens("", R"(Part ["é"])")), HasSubstr(R"("path": ["é"])"));
}

TEST(ReportTest, AChangeToTheFileItselfHasNoPath) {
  Diff diff = DiffOfGoldens("", "");
  const std::string_view bytes = "x";
  diff.changes.push_back({.operation = Operation::kSet,
                          .property = "Chunk",
                          .new_value = Value(Type::kString, &bytes)});
  EXPECT_THAT(Json(diff), HasSubstr(R"("class": "", "old_path": [], "path": [], "property")"));
  EXPECT_THAT(Must(MakeReport(diff)), StartsWith("~ (file)  Chunk: nil -> \"x\"\n"));
  EXPECT_THAT(Must(MakeReport(diff, {.format = ReportFormat::kStat})),
              StartsWith("(file) | 1 property changed\n"));
}

TEST(MarkdownReportTest, PutsTheSummaryFirstAndFoldsTheRest) {
  const Diff diff = DiffOfGoldens("Script [\"</code>\"]\n  Source: \"a\\n\"\n",
                                  "Script [\"</code>\"]\n  Source: \"a\\n```\\n\"\n");
  EXPECT_EQ(Must(MakeReport(diff, {.format = ReportFormat::kMarkdown})), R"(**1 script edited**

Instances 1, parts 0, scripts 1, lines of code 1 → 2

<details>
<summary>Changes</summary>

```diff
~ Script ["</code>"]  Source: 1 line added
```

</details>

<details>
<summary><code>Script ["&lt;/code&gt;"]</code> <code>Source: 1 line added</code></summary>

````diff
    @@ -1 +1,2 @@
     a
+    ```
````

</details>
)");
}

TEST(MarkdownReportTest, ShowsTheCodeOfAddedScriptsWhereThereIsRoom) {
  const Diff diff =
      DiffOfGoldens("", "Model M\nScript M.Long\n  Source:\n" + Numbered("    |step($)\n", 300) +
                            "Script M.Short\n  Source: \"a\\r\\n\\x1B\"\n");
  const std::string report =
      Must(MakeReport(diff, {.format = ReportFormat::kMarkdown, .markdown_size_limit = 1'300}));
  EXPECT_THAT(
      report,
      HasSubstr("<code>Script M.Short</code>: added</summary>\n\n```diff\n+a\n+\\x1B\n```"));
  EXPECT_THAT(report, HasSubstr(" more lines\n```"));
  EXPECT_THAT(Must(MakeReport(diff, {.format = ReportFormat::kMarkdown})),
              EndsWith("+step(300)\n```\n\n</details>\n\n<details>\n<summary><code>Script M.Short"
                       "</code>: added</summary>\n\n```diff\n+a\n+\\x1B\n```\n\n</details>\n"));
}

TEST(MarkdownReportTest, KeepsRiskyCodeWhenItLeavesOutScripts) {
  const Diff diff = DiffOfGoldens("", Numbered("Script S$\n  Source: \"step($)\"\n", 100) +
                                          "Script Last\n  Source: \"require(99).go()\"\n");
  const std::string report =
      Must(MakeReport(diff, {.format = ReportFormat::kMarkdown, .markdown_size_limit = 4'000}));
  EXPECT_THAT(report, HasSubstr("and leaves out"));
  EXPECT_THAT(report, HasSubstr("+require(99).go()\n"));
}

TEST(MarkdownReportTest, IsCutCleanlyAtAnyLimit) {
  const std::string scripts = Numbered("Script S$\n  Source: \"$\"\n", 30);
  const std::string edited = Numbered("Script S$\n  Source: \"$ é\"\n", 30);
  const auto diff = std::make_shared<const Diff>(
      DiffOfGoldens(scripts, edited + Numbered("Script T$\n  Source: \"new$()\"\n", 300)));
  const std::vector<FileDiff> files(3, {.name = "a.rbxm", .diff = diff});
  for (size_t limit = 400; limit < 12'000; limit += 331) {
    const ReportOptions options{.format = ReportFormat::kMarkdown, .markdown_size_limit = limit};
    for (const std::string& report :
         {Must(MakeReport(*diff, options)), Must(MakeReport(files, options))}) {
      EXPECT_LE(report.size(), limit);
      EXPECT_THAT(report, HasSubstr("0 scripts edited**\n"));
      EXPECT_EQ(CountOf(report, "<details"), CountOf(report, "\n```\n\n</details>\n"));
      EXPECT_THAT(report, EndsWith("to see it all.\n"));
    }
  }
}

TEST(ReportTest, EveryFormatListsFiles) {
  const std::vector<FileDiff> files = SomeFiles();
  const std::string summary =
      "2 files changed, 1 file added, 1 file removed, 1 file unreadable, 1 file equal: "
      "1 property changed";
  EXPECT_EQ(Must(MakeReport(files)), R"(=== a.rbxm: 1 property changed
~ Part A  Anchored: false -> true

=== <b>\x1B.rbxm: file added
+ Part B

=== gone.rbxm: file removed

=== from.rbxm -> to.rbxm: file renamed

=== bad.rbxm: cannot be read: cut <short>. Restore it.

)" + summary + "\n");
  EXPECT_THAT(Must(MakeReport(files, {.format = ReportFormat::kStat})),
              HasSubstr("\nA | 1 property changed\n"));

  const std::string markdown = Must(MakeReport(files, {.format = ReportFormat::kMarkdown}));
  EXPECT_THAT(markdown, StartsWith("**" + summary + "**\n"));
  EXPECT_THAT(markdown, HasSubstr("<summary><code>&lt;b&gt;\\x1B.rbxm</code>: file added"));
  EXPECT_THAT(markdown, Not(HasSubstr("<short>")));

  const std::string json = Must(MakeReport(files, {.format = ReportFormat::kJson}));
  EXPECT_THAT(json, StartsWith(R"({"version": 1, "equal": false, "hidden": 0, "files": [)"));
  EXPECT_THAT(json, EndsWith(R"(
{"name": "gone.rbxm", "state": "removed", "equal": false, "hidden": 0, "changes": [], "causes": [], "arrivals": []},
{"name": "to.rbxm", "old_name": "from.rbxm", "state": "renamed", "equal": true, "hidden": 0, "changes": [], "causes": [], "arrivals": []},
{"name": "bad.rbxm", "state": "unreadable", "error": "cut <short>.\nRestore it.", "equal": false, "hidden": 0, "changes": [], "causes": [], "arrivals": []}
]}
)"));
}

TEST(ReportTest, CanBeCancelled) {
  const Diff diff = DiffOfGoldens("", "Part A\n");
  ReportOptions options;
  options.execution.progress = [](std::string_view, uint64_t, uint64_t) { return false; };
  for (const ReportFormat format :
       {ReportFormat::kText, ReportFormat::kJson, ReportFormat::kMarkdown}) {
    options.format = format;
    EXPECT_TRUE(absl::IsCancelled(MakeReport(diff, options).status()));
  }
}

}  // namespace
}  // namespace gd::inline diff
