#include "diff/sequence/lines.h"

#include <cstdint>
#include <map>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "diff/sequence/line_merge.h"
#include "diff/sequence/myers.h"
#include "diff/sequence/oracle/lcs_table.h"
#include "diff/sequence/words.h"
#include "gtest/gtest.h"
#include "testing/support/status_matchers.h"
#include "testing/support/trials.h"

namespace gd::inline diff {
namespace {

std::string Repeat(std::string_view text, size_t count) {
  std::string result;
  while (count-- > 0) result += text;
  return result;
}

// The same splitting and numbering, done the obvious way.
std::vector<Token> PlainTokens(std::string_view text, std::map<std::string_view, Token>& numbers) {
  std::vector<Token> tokens;
  while (!text.empty()) {
    const size_t size = std::min(text.find('\n'), text.size() - 1) + 1;
    tokens.push_back(numbers.try_emplace(text.substr(0, size), numbers.size()).first->second);
    text.remove_prefix(size);
  }
  return tokens;
}

std::string Mutate(std::string text, std::mt19937& random, uint32_t count) {
  while (count-- > 0) {
    const size_t place = random() % (text.size() + 1);
    text.replace(place, random() % 3, random() % 3, "\n\n\nab\t"[random() % 6]);
  }
  return text;
}

EditScript EditsOf(std::string_view old_text, std::string_view new_text) {
  return Must(DiffLines(old_text, new_text)).edits;
}

TEST(LinesTest, SlidScriptIsCorrectAndShortest) {
  for (uint32_t seed = 0; seed < Trials(6000); ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    std::string old_text;
    for (uint32_t count = random() % (seed % 20 == 0 ? 2000 : 40); count > 0; --count) {
      old_text += "\n\nab\t"[random() % 5];
    }
    const std::string new_text = Mutate(old_text, random, random() % 8);
    const LineDiff diff = Must(DiffLines(old_text, new_text));
    std::string result;
    uint32_t x = 0;
    for (const Edit& edit : diff.edits) {
      ASSERT_TRUE(edit.old_begin > x || &edit == diff.edits.data());
      result += diff.old_lines.Range(x, edit.old_begin);
      result += diff.new_lines.Range(edit.new_begin, edit.new_end);
      x = edit.old_end;
    }
    result += diff.old_lines.Range(x, diff.old_lines.size());
    ASSERT_EQ(result, new_text);
    std::map<std::string_view, Token> numbers;
    ASSERT_EQ(RemovedCount(diff.edits) + AddedCount(diff.edits),
              DistanceByLcsTable(PlainTokens(old_text, numbers), PlainTokens(new_text, numbers)));
  }
}

TEST(LinesTest, HandlesManyDistinctLines) {
  std::string middle;
  for (int line = 0; line < 50'000; ++line) middle += std::to_string(line) + "\n";
  EXPECT_EQ(EditsOf("a\n" + middle, middle + "a\n"),
            (EditScript{{0, 1, 0, 0}, {50'001, 50'001, 50'000, 50'001}}));
}

TEST(LinesTest, AnAddedFunctionKeepsItsOwnComment) {
  const std::string first = "--[[\nOpens.\n]]\nfunction open()\nend\n\n";
  const std::string added = "--[[\nLocks.\n]]\nfunction lock()\nend\n\n";
  const std::string last = "--[[\nShuts.\n]]\nfunction shut()\nend\n";
  EXPECT_EQ(EditsOf(first + last, first + added + last), (EditScript{{6, 6, 6, 12}}));
  EXPECT_EQ(EditsOf(first + added + last, first + last), (EditScript{{6, 12, 6, 6}}));
}

TEST(LinesTest, AnAdditionSlidesToFaceARemoval) {
  EXPECT_EQ(EditsOf("x\na\na\na\n", "a\na\na\na\n"), (EditScript{{0, 1, 0, 1}}));
}

TEST(LinesTest, LongRepetitiveTextsGiveFewEdits) {
  const std::string same = Repeat("end\n", 640'000);
  EXPECT_EQ(EditsOf(same, Repeat("x\n", 1000) + same), (EditScript{{0, 0, 0, 1000}}));
  const EditScript edits = EditsOf("a\n" + same + "b\n", "c\n" + same + same + "d\n");
  EXPECT_EQ(edits.size(), 2);
  EXPECT_EQ(AddedCount(edits), 640'002);
  EXPECT_EQ(AddedCount(EditsOf(same, Repeat("end\nx\n", 640'000))), 640'000);
}

TEST(LinesTest, HunksJoinWhenTheirContextTouches) {
  const LineDiff diff = Must(DiffLines("a\n1\n2\nb\n3\n4\n5\nc\n", "A\n1\n2\nB\n3\n4\n5\n"));
  const std::vector<Hunk> hunks = MakeHunks(diff, 1);
  ASSERT_EQ(hunks.size(), 2);
  EXPECT_EQ(hunks[0].range, (Edit{0, 5, 0, 5}));
  EXPECT_EQ(hunks[0].edits.size(), 2);
  EXPECT_EQ(hunks[1].range, (Edit{6, 8, 6, 7}));
}

TEST(WordsTest, MarksWholeWordsAndJoinsNeighbours) {
  const ChangedWords words = DiffWords("local speed = 10 -- mph", "local speeds = 10 -- é per h");
  EXPECT_EQ(words.removed, (std::vector<ByteRange>{{6, 11}, {20, 23}}));
  EXPECT_EQ(words.added, (std::vector<ByteRange>{{6, 12}, {21, 29}}));
  EXPECT_EQ(DiffWords("a  b", "a\tb").added, (std::vector<ByteRange>{{1, 2}}));
  EXPECT_TRUE(DiffWords("same", "same").added.empty());
}

TEST(WordsTest, FindsOneChangeInAHugeLine) {
  const std::string half = Repeat("1,", 1'000'000);
  EXPECT_EQ(DiffWords(half + "2," + half, half + "3," + half).added,
            (std::vector<ByteRange>{{half.size(), half.size() + 1}}));
  EXPECT_EQ(DiffWords("a," + half + "b", "c," + half + "d").added,
            (std::vector<ByteRange>{{0, half.size() + 3}}));
}

TEST(LineMergeTest, TakesEachSidesEditsAndASharedOneOnce) {
  const MergedLines merged =
      Must(MergeLines("a\nb\nc\nd\ne\n", "A\nb\nc\nnew\nd\ne\n", "a\nb\nc\nnew\nd\n"));
  EXPECT_EQ(merged.text, "A\nb\nc\nnew\nd\n");
  EXPECT_TRUE(merged.conflicts.empty());
}

TEST(LineMergeTest, TheWinnerDecidesOnlyTheConflicts) {
  const std::string_view base = "a\nb\nc\nd\ne", ours = "0\nA\nb\nours\nd\ne",
                         theirs = "a\nb\ntheirs\nd\nE";
  const MergedLines merged = Must(MergeLines(base, ours, theirs));
  EXPECT_EQ(merged.text, "0\nA\nb\nours\nd\nE");
  ASSERT_EQ(merged.conflicts.size(), 1);
  EXPECT_EQ(merged.conflicts[0].line, 4);
  EXPECT_EQ(merged.conflicts[0].base, "c\n");
  EXPECT_EQ(merged.conflicts[0].ours, "ours\n");
  EXPECT_EQ(merged.conflicts[0].theirs, "theirs\n");
  EXPECT_EQ(Must(MergeLines(base, ours, theirs, ConflictWinner::kTheirs)).text,
            "0\nA\nb\ntheirs\nd\nE");
}

TEST(LineMergeTest, TouchingEditsAndRivalAdditionsConflict) {
  EXPECT_EQ(Must(MergeLines("a\nb\n", "A\nb\n", "a\nB\n")).conflicts.size(), 1);
  EXPECT_EQ(Must(MergeLines("a\n", "a\nx\n", "a\ny\n")).conflicts.size(), 1);
  EXPECT_EQ(Must(MergeLines("", "x", "y")).conflicts.size(), 1);
  EXPECT_EQ(Must(MergeLines("a\nb\nc\n", "", "a\nB\nc\n")).conflicts.size(), 1);
}

TEST(LineMergeTest, ChangedLineEndingsConflictWithNothing) {
  const MergedLines merged = Must(MergeLines("a\nb\n", "a\r\nb\r\n", "a\nB\n"));
  EXPECT_EQ(merged.text, "a\r\nB\r\n");
  EXPECT_TRUE(merged.conflicts.empty());
  EXPECT_EQ(Must(MergeLines("a\r\nb\r\n", "A\r\nb\r\n", "a\nb\n")).text, "A\nb\n");
}

TEST(LineMergeTest, SwappingTheSidesSwapsTheWinner) {
  for (uint32_t seed = 0; seed < Trials(2000); ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const std::string base = Mutate("", random, 150);
    const std::string ours = Mutate(base, random, 3), theirs = Mutate(base, random, 3);
    const MergedLines one = Must(MergeLines(base, ours, theirs));
    const MergedLines other = Must(MergeLines(base, theirs, ours, ConflictWinner::kTheirs));
    ASSERT_EQ(one.text, other.text);
    ASSERT_EQ(one.conflicts.size(), other.conflicts.size());
    ASSERT_EQ(Must(MergeLines(base, ours, ours)).text, ours);
  }
}

}  // namespace
}  // namespace gd::inline diff
