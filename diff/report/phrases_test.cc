// How the text report words single values, poses and what came in.

#include <string>
#include <string_view>

#include "base/text.h"
#include "diff/causes/risky_code.h"
#include "diff/report/test_diffs.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace gd::inline diff {
namespace {

std::string TextOfEdit(std::string_view block, std::string_view before, std::string_view after) {
  return Must(MakeReport(DiffOfGoldens(Concat(block, before, "\n"), Concat(block, after, "\n"))));
}

TEST(PhrasesTest, AValueIsShownByWhatChangedInIt) {
  struct Case {
    std::string_view block, before, after, phrase;
  };
  constexpr Case kCases[] = {
      {"Part P\n  CFrame: ", "CFrame(1, 2, 3)", "CFrame(1, 2, 3, -1, 0, 0, 0, 1, 0, 0, 0, -1)",
       "angles (0, 0, 0) -> (0, 180, 0)"},
      {"Part P\n  CFrame: ", "CFrame(1, 2, 3)", "CFrame(5, 2, 3, 0, 0, 1, 0, 1, 0, -1, 0, 0)",
       "position (1, 2, 3) -> (5, 2, 3), angles"},
      {"Part P\n  CFrame: ", "CFrame(1, 2, 3)", "CFrame(1, 2, 3, 2, 0, 0, 0, 1, 0, 0, 0, 1)",
       "-> CFrame(1, 2, 3, 2, 0"},
      {"ParticleEmitter E\n  Size: ", "NumberSequence({0, 1, 0}, {1, 3, 0})",
       "NumberSequence({0, 2, 0.5}, {1, 3, 0})", "keypoint 1 (1 at 0) -> (2 ± 0.5 at 0)"},
      {"ParticleEmitter E\n  Size: ", "NumberSequence({0, 1, 0}, {0.5, 7, 0}, {1, 3, 0})",
       "NumberSequence({0, 1, 0}, {1, 3, 0})", "removed keypoint"},
      {"ParticleEmitter E\n  Size: ", "NumberSequence({0, 1, 0}, {1, 3, 0})",
       "NumberSequence({0, 1, 0}, {0.5, 7, 0}, {1, 3, 0})", "added keypoint (7 at 0.5)"},
      {"Team T\n  TeamColor: ", "BrickColor(21)", "BrickColor(23)", "Bright blue"},
  };
  for (const auto& [block, before, after, phrase] : kCases) {
    EXPECT_THAT(TextOfEdit(block, before, after), testing::HasSubstr(std::string(phrase)));
  }
}

TEST(PhrasesTest, ALongListIsCut) {
  const std::string tags = Concat("{", Numbered("\"t$\", ", 100), "\"last\"}");
  EXPECT_THAT(TextOfEdit("Part P\n  Tags: ", "{}", tags), testing::HasSubstr("more"));
}

TEST(PhrasesTest, ALongValueIsCutBetweenLetters) {
  const std::string text =
      TextOfEdit("StringValue S\n  Value: ", "\"\"", Concat("\"x", Numbered("é", 900), "\""));
  EXPECT_LT(text.size(), 900);
  EXPECT_EQ(text.find("\xC3…"), std::string::npos);
}

TEST(PhrasesTest, JointsThatAScriptCanAnimateMakeAPoseWithoutAHumanoid) {
  const auto crane = [](std::string_view joint, std::string_view turn) {
    std::string text = "Model Crane\nPart Crane.Base\n";
    for (const std::string_view arm : {"1", "2"}) {
      Append(text, "Part Crane.Arm", arm, "\n  CFrame: CFrame(", arm, ", 0, 0", turn, ")\n", joint,
             " Crane.Joint", arm, "\n  C0: CFrame(", arm, ", 0, 0", turn,
             ")\n  Part0: -> Crane.Base\n  Part1: -> Crane.Arm", arm, "\n");
    }
    return text;
  };
  for (const std::string_view joint : {"Motor6D", "Weld"}) {
    const std::string text = Must(
        MakeReport(DiffOfGoldens(crane(joint, ""), crane(joint, ", 0, 0, 1, 0, 1, 0, -1, 0, 0"))));
    EXPECT_EQ(text.find("posed") != std::string::npos, joint == "Motor6D") << text;
  }
}

TEST(PhrasesTest, CodeInsideAStringOrACommentIsNoCall) {
  const auto calls_in = [](std::string_view code) { return RiskyCodeIn(code).size(); };
  for (const std::string_view code :
       {"x = 'a\\z\n  getfenv()'", "x = 'a\\\r\ngetfenv()'", "x = `\\u{41} getfenv()`",
        "x = [==[ ]] getfenv() ]=", "--[[ getfenv()", "x = 'getfenv()", "x = 'a\\z",
        "my_getfenv()"}) {
    EXPECT_EQ(calls_in(code), 0) << code;
  }
  for (const std::string_view code :
       {"x = 'open\ngetfenv()", "x = t[=getfenv()", "} getfenv() ["}) {
    EXPECT_EQ(calls_in(code), 1) << code;
  }
}

TEST(PhrasesTest, OnlyARequireThatMayBeOfANumberComesIn) {
  const auto comes_in = [](std::string_view code) {
    return TextOfEdit("Script S\n  Source: ", "\"\"", Concat("\"", code, "\"")).find("! 1 new") !=
           std::string::npos;
  };
  for (const std::string_view code :
       {"require((-5))", "require(math.sqrt(4))", "pcall(require, 5)",
        "local id: number = 5 require(id)", "Instance.new 'RemoteEvent'",
        "require(1 + 1 + 1 + 1 + 1 + 1 + 1 + 1 + 1 + 1 + 1 + 1 + 1 + 1 + 1 + 1 + 1 + 1 + 1 + 1)"}) {
    EXPECT_TRUE(comes_in(code)) << code;
  }
  for (const std::string_view code :
       {"require", "require(", "require(math)", "local id = 5 require(id.Module)",
        "local id = 5 require(id:Get())", "local id = 5 require(id[1])",
        "local id =", "Instance.new(", "Instance.new(name)", "Instance.new('Part')"}) {
    EXPECT_FALSE(comes_in(code)) << code;
  }
}

}  // namespace
}  // namespace gd::inline diff
