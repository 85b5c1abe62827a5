#include <string>
#include <string_view>
#include <vector>

#include "base/os/folders.h"
#include "base/os/process.h"
#include "base/text.h"
#include "codec/read/decode_model.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "lib/suite/corpus_files.h"
#include "lib/suite/json_golden.h"
#include "lib/suite/results.h"
#include "lib/suite/settings.h"
#include "lib/suite/shell.h"
#include "lib/suite/units.h"
#include "lib/suite/walk.h"
#include "pugixml.hpp"
#include "testing/support/status_matchers.h"

namespace gd::inline lib {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

absl::StatusOr<std::vector<Unit>> UnitsOf(const std::vector<Document::Comment>& comments) {
  const Directives directives{"a.golden", comments};
  return ParseUnits({&directives, 1});
}

TEST(UnitsTest, AncestorsAreExpectedAndEachPathIsCheckedOnce) {
  const std::vector<Unit> units =
      Must(UnitsOf({{"# a note", 1}, {"#-unit: Car.Seat", 2}, {"#+unit: Car.Door", 3}}));
  const Document car = Must(DecodeModel(
      R"(<roblox><Item class="Model"><Properties><string name="Name">Car</string></Properties>)"
      R"(<Item class="Seat"><Properties><string name="Name">Seat</string></Properties></Item>)"
      R"(</Item></roblox>)",
      nullptr));
  EXPECT_THAT(CheckUnits(car, units),
              ElementsAre("", "Car.Seat must not exist, but does (a.golden, line 2)",
                          "Car.Door must exist, but does not (a.golden, line 3)"));
}

TEST(UnitsTest, MistypedAndContradictoryDirectivesAreErrors) {
  EXPECT_THAT(ErrorOf(UnitsOf({{"#+Unit Car", 7}})),
              HasSubstr("a.golden: line 7: expected `#+unit"));
  EXPECT_THAT(ErrorOf(UnitsOf({{"#-unit: Car", 1}, {"#-unit: Car.Seat", 2}})),
              HasSubstr("contradict"));
  EXPECT_THAT(ErrorOf(CheckNoIndentedDirective("Model Car\n  #+unit: Car\n")), HasSubstr("line 2"));
}

TEST(WalkTest, FindsEachInputOnceWithTheFilesBesideIt) {
  const TemporaryFolder folder = Must(TemporaryFolder::Make());
  for (const char* name : {"a.RBXM", "a.RBXM.golden", "deep/gone.rbxl.golden", "notes.txt", "odd",
                           "odd.golden-config", ".hidden/b.rbxm", "__goldens__/c.rbxm.golden"}) {
    Must(folder.Write(name, ""));
  }
  const std::vector<std::string> paths = {folder.PathOf(""),
                                          folder.PathOf("deep/../a.RBXM.golden")};
  std::vector<std::string> found;
  for (const TestFile& test : Must(FindTests(paths))) {
    found.push_back(Concat(test.path.substr(paths[0].size()), test.has_input ? " input" : "",
                           test.has_golden ? " golden" : "", test.has_config ? " config" : ""));
  }
  EXPECT_THAT(found,
              ElementsAre("a.RBXM input golden", "deep/gone.rbxl golden", "odd input config"));
  EXPECT_TRUE(absl::IsNotFound(FindTests(std::vector{folder.PathOf("none.rbxm")}).status()));
}

TEST(ShellTest, AFileNameStaysOneWordInAnyQuotes) {
  const std::string name = "it's $HOME `a` \"b\".rbxm";
  for (const char* command : {"printf %s", "printf %s {}", "printf %s '{}'", "printf %s \"{}\"",
                              "printf %s \"$(printf %s {})\""}) {
    EXPECT_EQ(Must(RunExec({.exec = command}, name, {})), name) << command;
  }
  EXPECT_EQ(Must(RunExec({.exec = "printf %s"}, "-rf", {})), "./-rf");
  EXPECT_EQ(Must(RunProcess({"sh", "-c", "printf %s " + ShellWord(name)})).output, name);
}

TEST(SettingsTest, ShardsDivideTheFiles) {
  SuiteSettings settings;
  Must(settings.Set("shard", "2/3"));
  EXPECT_TRUE(!settings.InShard(0) && settings.InShard(1) && !settings.InShard(2) &&
              settings.InShard(4));
  for (const char* wrong : {"0/3", "4/3", "2", "a/b"})
    EXPECT_THAT(ErrorOf(settings.Set("shard", wrong)), HasSubstr("such as 2/4"));
}

TEST(CorpusFilesTest, ARecordReadsBackAndAListStaysInsideItsRepository) {
  const TemporaryFolder folder = Must(TemporaryFolder::Make());
  const CorpusRecord record = {{"a \"b\"", {"caf\xC3\xA9.rbxm", "x\\y.rbxl"}}, {"clean", {}}};
  Must(WriteCorpusRecord(folder.PathOf("list.record.toml"), record));
  EXPECT_EQ(Must(ReadCorpusRecord(RecordPathOf(folder.PathOf("list.toml")))), record);

  const auto read = [&](std::string_view text) {
    return ReadCorpusList(Must(folder.Write("list.toml", text)));
  };
  EXPECT_EQ(Must(read("[[source]]\npath = 'models'")).at(0).path, folder.PathOf("models"));
  EXPECT_THAT(ErrorOf(read("[[source]]\ngit = 'r'\nrev = 'v1'\npath = 'a/../..'")),
              HasSubstr("within the repository"));
}

TEST(JsonGoldenTest, OnlyWhiteSpaceIsIgnored) {
  const std::string normal = Must(NormalizeJson(R"({"a": [1, 2], "b": null})"));
  EXPECT_EQ(Must(NormalizeJson("{\"a\":[1,\r\n\t2],\"b\":null}\n")), normal);
  EXPECT_NE(Must(NormalizeJson(R"({"a": [2, 1], "b": null})")), normal);
  EXPECT_FALSE(NormalizeJson(R"({"a": [1)").ok());
}

TEST(JunitReportTest, HoldsAnyNameAndMessage) {
  const std::string file = "a<\"&\x01\xEF\xBF\xBF.rbxm";
  const std::string xml = JunitReport({.tests = {{.file = "fine.rbxm"},
                                                 Failed(file, failure::kDiff, "first ]]>\nsecond"),
                                                 Skipped("s.rbxm", "why")}});
  pugi::xml_document document;
  ASSERT_TRUE(document.load_string(xml.c_str())) << xml;
  const auto text_at = [&](const char* path) {
    return pugi::xpath_query(path).evaluate_string(document);
  };
  EXPECT_EQ(text_at("concat(//testsuite/@tests, //testsuite/@failures, //testsuite/@skipped)"),
            "311");
  EXPECT_EQ(text_at("//testcase[failure]/@name"), R"(a<"&\x01\u{FFFF}.rbxm)");
  EXPECT_EQ(text_at("//failure/@message"), "first ]]>");
  EXPECT_EQ(text_at("//failure"), "first ]]>\nsecond");
}

}  // namespace
}  // namespace gd::inline lib
