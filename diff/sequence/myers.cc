#include "diff/sequence/myers.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "base/execution.h"
#include "base/hash_table.h"
#include "base/status.h"
#include "diff/sequence/bit_parallel.h"
#include "diff/sequence/box.h"
#include "diff/sequence/increasing.h"
#include "diff/sequence/middle_snake.h"

namespace gd::inline diff {
namespace {

constexpr size_t kMaxElementCount = 1'000'000'000;  // Keeps n + m in an int32_t.

// These only choose among exact methods.
constexpr int64_t kWordsPerStep = 12;       // Bit-parallel words for the price of a Myers step.
constexpr int64_t kFreeStepCount = 256;     // Myers gets this far before its price is weighed.
constexpr uint64_t kRarePairsPerToken = 3;  // Up to here, listing the equal pairs is cheap.
constexpr int64_t kStepsPerReport = 1 << 20;

// Cuts the box until only snakes remain, each time by the cheaper of the two searches.
class Solver {
 public:
  Solver(const Box& whole, size_t token_count, const Execution& execution)
      : whole_(whole), token_count_(token_count), execution_(execution), parts_{{whole}} {}

  absl::StatusOr<std::vector<Snake>> Solve() && {
    while (!parts_.empty()) {
      auto [box, distance] = parts_.back();
      parts_.pop_back();
      const Box untrimmed = box;
      Keep(untrimmed, {0, 0, box.TrimFront()});
      if (const uint32_t count = box.TrimBack(); count > 0) {
        parts_.push_back({{untrimmed.a.last(count), untrimmed.b.last(count)}, 0});
      }
      if (box.a.empty() || box.b.empty() || distance == box.n() + box.m()) continue;
      if (box.n() == 1) {
        const auto y = static_cast<uint32_t>(std::ranges::find(box.b, box.a[0]) - box.b.begin());
        if (y < box.b.size()) Keep(box, {0, y, 1});
        continue;
      }
      GD_RETURN_IF_ERROR(Search(box, distance));
    }
    if (has_reported_) GD_RETURN_IF_ERROR(Report(whole_.a.size()));
    return std::move(snakes_);
  }

 private:
  uint32_t XOf(const Box& box) const {
    return static_cast<uint32_t>(box.a.data() - whole_.a.data());
  }

  void Keep(const Box& box, Snake snake) {
    const auto y = static_cast<uint32_t>(box.b.data() - whole_.b.data());
    AppendSnake(snakes_, {XOf(box) + snake.x, y + snake.y, snake.count});
  }

  absl::Status Report(size_t x) {
    has_reported_ = true;
    return execution_.Report("comparing lines", x, whole_.a.size());
  }

  absl::Status Search(const Box& box, int32_t distance) {
    const auto affordable = [&box](int64_t step_count, int64_t distance) {
      // A step is allowed for each token, since a long snake is no reason to give up.
      return step_count <= kFreeStepCount ||
             (step_count - box.n()) * kWordsPerStep <= BitParallelSearch::WordCount(box, distance);
    };
    const bool is_known = distance != Part::kUnknownDistance;
    int64_t likely_distance = distance;
    if (!is_known || affordable(int64_t{distance} * distance / 4, distance)) {
      absl::Status status;
      const int64_t steps_before = step_count_;
      const std::optional<Split> split =
          middle_snake_.Find(box, [&](int32_t least_distance, int64_t step_count) {
            const int64_t report_count = step_count_ / kStepsPerReport;
            step_count_ = steps_before + step_count;
            if (step_count_ / kStepsPerReport != report_count) status = Report(XOf(box));
            if (!is_known) likely_distance = int64_t{2} * least_distance;
            return status.ok() && affordable(step_count, likely_distance);
          });
      if (split) {
        const auto [x, y, distance_before, distance_after] = *split;
        parts_.push_back({{box.a.subspan(x), box.b.subspan(y)}, distance_after});
        parts_.push_back({{box.a.first(x), box.b.first(y)}, distance_before});
      }
      if (split || !status.ok()) return status;
    }
    return SearchByBits(box, likely_distance);
  }

  absl::Status SearchByBits(const Box& box, int64_t likely_distance) {
    BitParallelSearch& search =
        bit_parallel_ ? *bit_parallel_ : bit_parallel_.emplace(token_count_);
    if (box.n() <= BitParallelSearch::kMostTracedRows) {
      const std::vector<Snake> snakes = search.Trace(box);
      std::for_each(snakes.rbegin(), snakes.rend(), [&](Snake snake) { Keep(box, snake); });
      return absl::OkStatus();
    }
    const auto progress = [&](int32_t row_count) { return Report(XOf(box) + row_count); };
    GD_ASSIGN_OR_RETURN(const std::vector<Part> parts, search.Cut(box, likely_distance, progress));
    parts_.insert(parts_.end(), parts.begin(), parts.end());
    return absl::OkStatus();
  }

  Box whole_;
  size_t token_count_;
  const Execution& execution_;
  std::vector<Part> parts_;  // Still to solve. The leftmost is last.
  MiddleSnakeSearch middle_snake_;
  std::optional<BitParallelSearch> bit_parallel_;
  std::vector<Snake> snakes_;
  int64_t step_count_ = 0;
  bool has_reported_ = false;
};

// One side without the tokens that the other lacks, which no script can keep.
class SharedTokens {
 public:
  SharedTokens(std::span<const Token> all, std::span<const uint32_t> other_side_counts)
      : tokens_(all.size()) {
    uint32_t count = 0;
    for (const Token token : all) {
      if (other_side_counts[token] == 0) {
        gaps_.push_back(count);
      } else {
        tokens_[count++] = token;
      }
    }
    tokens_.resize(count);
    gaps_.push_back(count + 1);
  }

  std::span<const Token> tokens() const { return tokens_; }

  // Where a shared token was among all tokens. Calls must come in order.
  uint32_t Restore(uint32_t index) {
    while (gaps_[passed_] <= index) ++passed_;
    return index + passed_;
  }
  // How many shared tokens were adjacent, starting with the one last restored.
  uint32_t RunLength(uint32_t index) const { return gaps_[passed_] - index; }

 private:
  std::vector<Token> tokens_;
  std::vector<uint32_t> gaps_;  // For each dropped token, how many shared ones precede it.
  uint32_t passed_ = 0;
};

std::vector<uint32_t> CountTokens(std::span<const Token> tokens, size_t token_count) {
  std::vector<uint32_t> counts(token_count);
  for (const Token token : tokens) ++counts[token];
  return counts;
}

bool HasFewEdits(Box box) {
  box.TrimFront();
  box.TrimBack();
  return box.a.empty() || box.b.empty() ||
         MiddleSnakeSearch().Find(box, [&box](int32_t, int64_t step_count) {
           return step_count <= kFreeStepCount + box.n() + box.m();
         });
}

// The box is trimmed, and neither side is empty.
absl::StatusOr<std::vector<Snake>> CommonSnakes(Box box, const Execution& execution) {
  Token largest = 0;
  for (const std::span<const Token> side : {box.a, box.b}) {
    for (const Token token : side) largest = std::max(largest, token);
  }
  size_t token_count = size_t{largest} + 1;
  std::vector<Token> renumbered;
  if (token_count > 8 * (box.a.size() + box.b.size())) {
    HashMap<Token, Token> numbers;
    for (const std::span<const Token> side : {box.a, box.b}) {
      for (const Token token : side) {
        renumbered.push_back(numbers.try_emplace(token, numbers.size()).first->second);
      }
    }
    token_count = numbers.size();
    box = {std::span(renumbered).first(box.a.size()), std::span(renumbered).last(box.b.size())};
  }

  const std::vector<uint32_t> a_counts = CountTokens(box.a, token_count);
  const std::vector<uint32_t> b_counts = CountTokens(box.b, token_count);
  uint64_t pair_count = 0;
  for (size_t token = 0; token < token_count; ++token) {
    pair_count += uint64_t{a_counts[token]} * b_counts[token];
  }
  SharedTokens a(box.a, b_counts), b(box.b, a_counts);
  const Box shared{a.tokens(), b.tokens()};
  std::vector<Snake> shared_snakes;
  if (pair_count <= std::min<uint64_t>(kRarePairsPerToken * (shared.a.size() + shared.b.size()),
                                       kMaxElementCount) &&
      !HasFewEdits(shared)) {
    shared_snakes = LongestIncreasingMatches(shared, token_count);
  } else {
    GD_ASSIGN_OR_RETURN(shared_snakes, Solver(shared, token_count, execution).Solve());
  }

  std::vector<Snake> snakes;
  for (auto [x, y, count] : shared_snakes) {
    while (count > 0) {
      const Snake snake{a.Restore(x), b.Restore(y),
                        std::min({count, a.RunLength(x), b.RunLength(y)})};
      snakes.push_back(snake);
      x += snake.count;
      y += snake.count;
      count -= snake.count;
    }
  }
  return snakes;
}

}  // namespace

uint64_t RemovedCount(std::span<const Edit> edits) {
  uint64_t count = 0;
  for (const Edit& edit : edits) count += edit.removed_count();
  return count;
}

uint64_t AddedCount(std::span<const Edit> edits) {
  uint64_t count = 0;
  for (const Edit& edit : edits) count += edit.added_count();
  return count;
}

absl::StatusOr<EditScript> ShortestEditScript(std::span<const Token> old_tokens,
                                              std::span<const Token> new_tokens,
                                              const Execution& execution) {
  if (std::max(old_tokens.size(), new_tokens.size()) > kMaxElementCount) {
    return absl::ResourceExhaustedError("cannot compare more than a billion lines or elements");
  }
  Box box{old_tokens, new_tokens};
  const uint32_t front = box.TrimFront();
  box.TrimBack();
  std::vector<Snake> snakes;
  if (!box.a.empty() && !box.b.empty()) {
    GD_ASSIGN_OR_RETURN(snakes, CommonSnakes(box, execution));
  }
  snakes.push_back({static_cast<uint32_t>(box.n()), static_cast<uint32_t>(box.m()), 0});

  EditScript edits;
  uint32_t x = 0, y = 0;
  for (const Snake& snake : snakes) {
    if (snake.x > x || snake.y > y) {
      edits.push_back({front + x, front + snake.x, front + y, front + snake.y});
    }
    x = snake.x + snake.count;
    y = snake.y + snake.count;
  }
  return edits;
}

}  // namespace gd::inline diff
