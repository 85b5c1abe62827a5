#include "diff/sequence/bit_parallel.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "base/status.h"
#include "diff/sequence/box.h"
#include "diff/sequence/myers.h"

namespace gd::inline diff {
namespace {

constexpr int64_t kWordsPerReport = 1 << 18;

// Tall strips are the fastest while their masks fit the cache, but each is filled from where the
// band of diagonals enters it to where it leaves, and once more on the way back.
int32_t StripHeight(int32_t row_count, int64_t distance) {
  constexpr int64_t kCachedHeight = 8192, kMostStrips = 64;
  constexpr int64_t kUnit = BitParallelSearch::kMostTracedRows;
  const int64_t wanted = std::min({int64_t{row_count} / 8, distance / 4, kCachedHeight});
  const int64_t height = std::max({wanted, row_count / kMostStrips, kUnit});
  return static_cast<int32_t>((height + kUnit - 1) / kUnit * kUnit);
}

bool BitAt(std::span<const uint64_t> words, size_t index) {
  return (words[index / 64] >> index % 64 & 1) != 0;
}

int32_t CountBitsBefore(std::span<const uint64_t> words, size_t end) {
  int32_t count = end % 64 == 0 ? 0 : std::popcount(words[end / 64] << (64 - end % 64));
  for (const uint64_t word : words.first(end / 64)) count += std::popcount(word);
  return count;
}

}  // namespace

int64_t BitParallelSearch::WordCount(const Box& box, int64_t distance) {
  // Starting on a column, or listing a row, costs as much as this many words.
  constexpr int64_t kOverhead = 16;
  distance = std::max<int64_t>(distance, std::abs(box.n() - box.m()));
  const int64_t height = StripHeight(box.n(), distance);
  const int64_t column_count =
      (box.n() / height + 1) * std::min<int64_t>(distance + height, box.m()) + box.m();
  return column_count * (height / 64 + kOverhead) + 2 * kOverhead * box.n();
}

// Cells that no path of `distance` edits can reach count as mismatches, which leaves their gains as
// they were in the row above.
absl::Status BitParallelSearch::Fill(const Box& box, int32_t height, int64_t distance,
                                     Progress progress) {
  const int64_t delta = box.n() - box.m();
  const int64_t most_removed = (distance + delta) / 2, most_added = (distance - delta) / 2;
  edges_.assign(1, Gains(box.b.size() / 64 + 1));
  for (int32_t top = 0; top < box.n(); top += height) {
    strip_.Start(box.a.subspan(top, std::min(height, box.n() - top)), /*reversed=*/false);
    Gains gains = edges_.back();
    const int64_t end = std::min<int64_t>(box.m(), top + height + most_added);
    for (int64_t y = std::max<int64_t>(0, top - most_removed) / 64 * 64; y < end; y += 64) {
      const auto columns = box.b.subspan(y, std::min<int64_t>(64, end - y));
      gains[y / 64] = strip_.Advance(columns, gains[y / 64]);
      unreported_word_count_ += height;
      if (unreported_word_count_ < kWordsPerReport) continue;
      unreported_word_count_ = 0;
      GD_RETURN_IF_ERROR(progress(top));
    }
    edges_.push_back(std::move(gains));
  }
  return absl::OkStatus();
}

// Fills each strip backwards from where the path leaves it. The path enters at the first column
// where what the strip keeps, and what is kept above it, add up to the length that is known.
std::vector<Part> BitParallelSearch::FollowBack(const Box& box, int32_t height) {
  std::vector<Part> parts;
  int32_t y = box.m(), length = CountBitsBefore(edges_.back(), y);
  for (size_t index = edges_.size() - 1; index-- > 0;) {
    const std::span<const Token> rest = box.a.subspan(index * height);
    const std::span<const Token> rows = rest.first(std::min<size_t>(height, rest.size()));
    strip_.Start(rows, /*reversed=*/true);
    const int32_t end = y;
    int32_t above = CountBitsBefore(edges_[index], y), inside = 0;
    while (above + inside < length) {
      --y;
      inside += static_cast<int32_t>(strip_.Advance(box.b[y], 0));
      above -= BitAt(edges_[index], y) ? 1 : 0;
    }
    if (index == 0) y = 0;
    const Box part{rows, box.b.subspan(y, end - y)};
    parts.push_back({part, part.n() + part.m() - 2 * inside});
    length = above;
  }
  return parts;
}

absl::StatusOr<std::vector<Part>> BitParallelSearch::Cut(const Box& box, int64_t likely_distance,
                                                         Progress progress) {
  for (int64_t limit = std::max<int64_t>({likely_distance, std::abs(box.n() - box.m()), 1});;) {
    const int32_t height = StripHeight(box.n(), limit);
    GD_RETURN_IF_ERROR(Fill(box, height, limit, progress));
    // Every path of `limit` edits or fewer was weighed, so one that short is the shortest.
    const int64_t distance = box.n() + box.m() - 2 * CountBitsBefore(edges_.back(), box.b.size());
    if (distance <= limit) return FollowBack(box, height);
    limit = distance <= 16 * limit ? distance : 4 * limit;
  }
}

std::vector<Snake> BitParallelSearch::Trace(const Box& box) {
  if (box.a.empty()) return {};
  strip_.Start(box.a, /*reversed=*/false);
  const size_t word_count = (box.a.size() + 63) / 64;
  std::vector<uint64_t> columns(box.b.size() * word_count);
  for (size_t y = 0; y < box.b.size(); ++y) {
    strip_.Advance(box.b[y], 0);
    std::copy_n(strip_.flat(), word_count, &columns[y * word_count]);
  }
  std::vector<Snake> snakes;
  for (uint32_t x = box.n(), y = box.m(); x > 0 && y > 0;) {
    const uint32_t count = Box{box.a.first(x), box.b.first(y)}.TrimBack();
    if (count > 0) {
      snakes.push_back({x -= count, y -= count, count});
    } else if (BitAt(std::span(columns).subspan((y - 1) * word_count), x - 1)) {
      --x;
    } else {
      --y;
    }
  }
  return snakes;
}

}  // namespace gd::inline diff
