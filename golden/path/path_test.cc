#include "golden/path/path.h"

#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "codec/model/builder.h"
#include "gmock/gmock.h"
#include "golden/path/quoting.h"
#include "gtest/gtest.h"
#include "testing/support/status_matchers.h"

namespace gd::inline golden {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using Names = std::vector<std::string>;

TEST(PathTest, BracketsWhatLuauRefusesAfterADot) {
  EXPECT_EQ(PathText(Names{"Car", "Body_2", "continue"}), "Car.Body_2.continue");
  EXPECT_EQ(PathText(Names{"My Car", "end", "2nd", "", "é", "a\"\n"}),
            R"(["My Car"]["end"]["2nd"][""]["é"]["a\"\n"])");
}

TEST(PathTest, ParsesWhatPeopleType) {
  EXPECT_THAT(Must(ParsePath(R"(Car['a b'].end.2nd["\65\u{E9}\x00"])")),
              ElementsAre("Car", "a b", "end", "2nd", std::string("Aé\0", 4)));
  for (const char* bad : {"", ".A", "A.", "A..B", "A B", "A[B]", "A[\"B\"", "A[\"B]", "A[\"\\q\"]",
                          "A[\"\\256\"]", "A[\"\\xF\"]", "A[\"\\u{110000}\"]", "A[\"\\"}) {
    EXPECT_THAT(ErrorOf(ParsePath(bad)), HasSubstr("is not a path")) << bad;
  }
}

TEST(PathTest, AnyNamesReadBack) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 3000; ++trial) {
    Names names(1 + random() % 3);
    for (std::string& name : names) {
      for (auto i = random() % 6; i > 0; --i) name.push_back(static_cast<char>(random()));
    }
    const std::string text = PathText(names);
    ASSERT_TRUE(IsPrintable(text)) << text;
    ASSERT_EQ(Must(ParsePath(text)), names) << text;
  }
}

TEST(PathTest, EachStepTakesTheFirstChildOfThatName) {
  DocumentBuilder builder;
  const auto add = [&](InstanceId parent, std::string_view name) {
    const NamedValue property{"Name", Value(Type::kString, &name)};
    return builder.Add(parent, "Folder", {&property, 1});
  };
  const InstanceId first_child = add(add(kNoInstance, "A"), "B");
  add(add(kNoInstance, "A"), "C");
  const Document document = std::move(builder).Finish();
  EXPECT_EQ(FindInstance(document, Names{"A", "B"}), first_child);
  EXPECT_EQ(FindInstance(document, Names{"A", "C"}), kNoInstance);
  EXPECT_EQ(PathText(document, 3), "A.C");
}

TEST(QuotingTest, PrintableEscapesOnlyWhatCouldMisleadATerminal) {
  EXPECT_EQ(Printable("a\t\"\\ é 世 😀"), "a\t\"\\ é 世 😀");
  EXPECT_EQ(Printable("\x1b[2J\r\n\x7f"), R"(\x1B[2J\r\n\x7F)");
  EXPECT_EQ(Printable("\xc2\x9b \xe2\x80\xae\xe2\x80\xac \xef\xbb\xbf"),
            R"(\u{9B} \u{202E}\u{202C} \u{FEFF})");
  // Cut short, overlong, a surrogate, past U+10FFFF.
  EXPECT_EQ(Printable("\xe4\xb8 \xc0\x80 \xed\xa0\x80 \xf4\x90\x80\x80"),
            R"(\xE4\xB8 \xC0\x80 \xED\xA0\x80 \xF4\x90\x80\x80)");
}

TEST(QuotingTest, KnowsUnicodeWhiteSpace) {
  for (const char* text : {"a ", "\t", "a\u00a0", "a\u3000"}) EXPECT_TRUE(EndsInWhiteSpace(text));
  for (const char* text : {"", " a", "à", "\xa0"}) EXPECT_FALSE(EndsInWhiteSpace(text));
}

}  // namespace
}  // namespace gd::inline golden
