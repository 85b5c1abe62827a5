#include "diff/sequence/myers.h"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <random>
#include <utility>
#include <vector>

#include "diff/sequence/bit_parallel.h"
#include "diff/sequence/box.h"
#include "diff/sequence/increasing.h"
#include "diff/sequence/middle_snake.h"
#include "diff/sequence/oracle/lcs_table.h"
#include "gtest/gtest.h"
#include "testing/support/status_matchers.h"
#include "testing/support/trials.h"

namespace gd::inline diff {
namespace {

using Tokens = std::vector<Token>;

Tokens RandomTokens(std::mt19937& random, uint32_t count, uint32_t alphabet) {
  Tokens tokens(count);
  for (Token& token : tokens) token = random() % alphabet;
  return tokens;
}

// Unrelated, edited or cut and swapped, over alphabets from two tokens to nearly all distinct.
std::pair<Tokens, Tokens> RandomPair(uint32_t seed, uint32_t max_count) {
  std::mt19937 random(seed);
  const uint32_t alphabet = 2U << (random() % 11);
  const Tokens a = RandomTokens(random, random() % max_count, alphabet);
  if (a.empty() || seed % 3 == 0) return {a, RandomTokens(random, random() % max_count, alphabet)};
  Tokens b = a;
  if (seed % 3 == 1) std::rotate(b.begin(), b.begin() + random() % b.size(), b.end());
  for (uint32_t count = random() % (a.size() / 4 + 2); count > 0 && !b.empty(); --count) {
    b.erase(b.begin() + random() % b.size());
    if (random() % 3 != 0) b.insert(b.begin() + random() % (b.size() + 1), random() % alphabet);
  }
  return {a, b};
}

// Checks that the script is well formed and turns `a` into `b`.
uint64_t CheckedCost(const Tokens& a, const Tokens& b) {
  const EditScript edits = Must(ShortestEditScript(a, b));
  Tokens result;
  uint32_t x = 0;
  for (const Edit& edit : edits) {
    EXPECT_TRUE(edit.old_begin > x || &edit == edits.data());
    EXPECT_GT(edit.removed_count() + edit.added_count(), 0);
    result.insert(result.end(), a.begin() + x, a.begin() + edit.old_begin);
    EXPECT_EQ(result.size(), edit.new_begin);
    result.insert(result.end(), b.begin() + edit.new_begin, b.begin() + edit.new_end);
    x = edit.old_end;
  }
  result.insert(result.end(), a.begin() + x, a.end());
  EXPECT_TRUE(result == b);
  return RemovedCount(edits) + AddedCount(edits);
}

void ExpectOnAShortestPath(const Box& box, const Split& split) {
  EXPECT_EQ(split.distance_before, DistanceByLcsTable(box.a.first(split.x), box.b.first(split.y)));
  EXPECT_EQ(split.distance_after,
            DistanceByLcsTable(box.a.subspan(split.x), box.b.subspan(split.y)));
  EXPECT_EQ(split.distance_before + split.distance_after, DistanceByLcsTable(box.a, box.b));
}

TEST(MyersTest, ScriptIsCorrectAndShortest) {
  for (uint32_t seed = 0; seed < Trials(10'000); ++seed) {
    const auto [a, b] = RandomPair(seed, seed % 100 == 0 ? 3000 : seed % 2 == 0 ? 200 : 12);
    ASSERT_EQ(CheckedCost(a, b), DistanceByLcsTable(a, b)) << "seed " << seed;
  }
}

TEST(MyersTest, EachSearchIsExactAlone) {
  constexpr size_t kTokenCount = 2048;
  MiddleSnakeSearch middle_snake;
  for (uint32_t seed = 0; seed < Trials(2000) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const auto [a, b] = RandomPair(seed, seed % 10 == 0 ? 1500 : 30);
    Box box{a, b};
    uint64_t kept_count = 0;
    for (const Snake& snake : LongestIncreasingMatches(box, kTokenCount)) {
      EXPECT_TRUE(std::ranges::equal(box.a.subspan(snake.x, snake.count),
                                     box.b.subspan(snake.y, snake.count)));
      kept_count += snake.count;
    }
    EXPECT_EQ(a.size() + b.size() - 2 * kept_count, DistanceByLcsTable(a, b));
    box.TrimFront();
    box.TrimBack();
    if (box.n() < 2 || box.m() == 0) continue;
    ExpectOnAShortestPath(box,
                          middle_snake.Find(box, [](int32_t, int64_t) { return true; }).value());
  }
}

TEST(MyersTest, BitParallelSearchIsExactWithEachKindOfVector) {
  constexpr size_t kTokenCount = 2048;
  const auto go_on = [](int32_t) { return absl::OkStatus(); };
  for (uint32_t seed = 0; seed < Trials(150) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const auto [a, b] = RandomPair(seed, seed % 20 == 0 ? 9000 : 1500);
    const Box box{a, b};
    const auto distance = static_cast<int32_t>(DistanceByLcsTable(a, b));
    for (const Vectors vectors : {Vectors::kBaseline, Vectors::kAvx2, Vectors::kAvx512}) {
      if (vectors > WidestVectors()) break;
      BitParallelSearch search(kTokenCount, vectors);
      int32_t total = 0;
      if (box.n() <= BitParallelSearch::kMostTracedRows) {
        total = box.n() + box.m();
        for (const auto [x, y, count] : search.Trace(box)) {
          EXPECT_TRUE(std::ranges::equal(box.a.subspan(x, count), box.b.subspan(y, count)));
          total -= 2 * static_cast<int32_t>(count);
        }
      } else {
        for (const Part& part : Must(search.Cut(box, seed % 7 * 500, go_on))) {
          EXPECT_EQ(part.distance, DistanceByLcsTable(part.box.a, part.box.b));
          total += part.distance;
        }
      }
      EXPECT_EQ(total, distance);
    }
  }
}

TEST(MyersTest, StaysShortestWhereRareAndCommonTokensAreShuffled) {
  for (const uint32_t common_count : {1, 30, 1000}) {
    std::mt19937 random(common_count);
    Tokens a = RandomTokens(random, 18'000, common_count);
    std::iota(a.begin() + 6000, a.end(), common_count);
    std::ranges::shuffle(a, random);
    Tokens b = a;
    std::ranges::shuffle(b, random);
    EXPECT_EQ(CheckedCost(a, b), DistanceByLcsTable(a, b));
  }
}

TEST(MyersTest, TokensMayBeLargeNumbers) {
  EXPECT_EQ(Must(ShortestEditScript(Tokens{~0U, 1U << 31, 7}, Tokens{1U << 31, 7, ~0U})),
            (EditScript{{0, 1, 0, 0}, {3, 3, 2, 3}}));
}

TEST(MyersTest, StaysShortestWhenNearlyEverythingDiffers) {
  std::mt19937 random(1);
  for (const uint32_t alphabet : {2, 256}) {
    const Tokens a = RandomTokens(random, 9000, alphabet), b = RandomTokens(random, 7000, alphabet);
    EXPECT_EQ(CheckedCost(a, b), DistanceByLcsTable(a, b));
    const Tokens few = RandomTokens(random, 20, alphabet);
    EXPECT_EQ(CheckedCost(a, few), DistanceByLcsTable(a, few));
    EXPECT_EQ(CheckedCost(few, a), DistanceByLcsTable(few, a));
  }
}

TEST(MyersTest, ReversesAMillionDistinctTokens) {
  Tokens a(Trials(1'000'000));
  std::iota(a.begin(), a.end(), 0);
  EXPECT_EQ(CheckedCost(a, Tokens(a.rbegin(), a.rend())), 2 * (a.size() - 1));
}

TEST(MyersTest, CanBeCancelled) {
  std::mt19937 random(1);
  Execution execution;
  execution.progress = [](std::string_view, uint64_t, uint64_t) { return false; };
  for (const uint32_t count : {5000, 500'000}) {  // Stops in each of the two searches.
    const Tokens a = RandomTokens(random, count, 4), b = RandomTokens(random, count, 4);
    EXPECT_TRUE(absl::IsCancelled(ShortestEditScript(a, b, execution).status()));
  }
}

}  // namespace
}  // namespace gd::inline diff
