#include "diff/sequence/lines.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_replace.h"
#include "base/execution.h"
#include "base/status.h"
#include "base/text.h"
#include "diff/sequence/common_ends.h"
#include "diff/sequence/interner.h"
#include "diff/sequence/myers.h"
#include "diff/sequence/slider.h"

#ifdef __SSE2__
#include <emmintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

namespace gd::inline diff {
namespace {

constexpr size_t kBlockSize = 64;

// A bit for each byte of the block that is a newline.
uint64_t NewlinesInBlock(const char* block) {
  uint64_t newlines = 0;
#ifdef __SSE2__
#pragma GCC unroll 4
  for (size_t lane = 0; lane < kBlockSize; lane += sizeof(__m128i)) {
    const __m128i bytes = _mm_loadu_si128(reinterpret_cast<const __m128i*>(block + lane));
    const int found = _mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_set1_epi8('\n')));
    newlines |= static_cast<uint64_t>(found) << lane;
  }
#elif defined(__aarch64__)
  const auto bits = [block](size_t lane) {
    const uint8x16_t bytes = vld1q_u8(reinterpret_cast<const uint8_t*>(block) + lane);
    const uint8x16_t weights = vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201));
    return vandq_u8(vceqq_u8(bytes, vdupq_n_u8('\n')), weights);
  };
  const uint8x16_t sums = vpaddq_u8(vpaddq_u8(bits(0), bits(16)), vpaddq_u8(bits(32), bits(48)));
  newlines = vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(sums, sums)), 0);
#else
  for (size_t i = 0; i < kBlockSize; ++i) newlines |= uint64_t{block[i] == '\n'} << i;
#endif
  return newlines;
}

// Appends the offset after each newline in a prefix of the text, and returns that prefix's size.
// Lines are too short for a call to memchr to pay.
size_t FindNewlinesInBlocks(std::string_view text, std::vector<uint32_t>& starts) {
  constexpr size_t kBatchSize = 256;
  std::array<uint32_t, kBatchSize + 2 * kBlockSize> batch;
  size_t offset = 0, count = 0;
  for (; offset + kBlockSize <= text.size(); offset += kBlockSize) {
    uint64_t newlines = NewlinesInBlock(&text[offset]);
    // Four at a time, found or not, so that the processor can predict the loop.
    do {
#pragma GCC unroll 4
      for (int i = 0; i < 4; ++i) {
        batch[count] =
            static_cast<uint32_t>(offset + 1 + std::countr_zero(newlines | uint64_t{1} << 63));
        count += newlines != 0 ? 1 : 0;
        newlines &= newlines - 1;
      }
    } while (newlines != 0);
    if (count >= kBatchSize) {
      starts.insert(starts.end(), batch.data(), batch.data() + count);
      count = 0;
    }
  }
  starts.insert(starts.end(), batch.data(), batch.data() + count);
  return offset;
}

// The lines outside of which the two texts are the same.
Edit DifferingLines(const Lines& old_lines, const Lines& new_lines) {
  Edit middle{0, old_lines.size(), 0, new_lines.size()};
  const std::string_view old_text = old_lines.Range(0, middle.old_end);
  const std::string_view new_text = new_lines.Range(0, middle.new_end);
  const size_t prefix_size = CommonPrefixSize(old_text, new_text);
  middle.old_begin = middle.new_begin =
      std::min(old_lines.CountBefore(prefix_size), new_lines.CountBefore(prefix_size));
  const size_t front = old_lines.offset(middle.old_begin);
  const size_t suffix_size = CommonSuffixSize(old_text.substr(front), new_text.substr(front));
  if (suffix_size == 0) return middle;
  // The line in which the suffix starts may differ before it.
  middle.old_end = old_lines.CountBefore(old_text.size() - suffix_size) + 1;
  middle.new_end = new_lines.CountBefore(new_text.size() - suffix_size) + 1;
  return middle;
}

// Most new lines continue a run of old ones. Such a run is compared as bytes and takes its tokens
// from the old side, with no hashing.
void Tokenize(const LineDiff& diff, const Edit& middle, std::vector<Token>& old_tokens,
              std::vector<Token>& new_tokens) {
  const Lines &old_lines = diff.old_lines, &new_lines = diff.new_lines;
  Interner interner(middle.removed_count());
  std::vector<uint32_t> first_lines;  // By token.
  old_tokens.resize(middle.removed_count());
  for (uint32_t x = middle.old_begin; x < middle.old_end; ++x) {
    const Token token = old_tokens[x - middle.old_begin] = interner.Intern(old_lines[x]);
    if (token == first_lines.size()) first_lines.push_back(x);
  }
  new_tokens.resize(middle.added_count());
  for (uint32_t y = middle.new_begin; y < middle.new_end;) {
    const Token token = new_tokens[y - middle.new_begin] = interner.Find(new_lines[y]);
    ++y;
    if (token == interner.size()) continue;
    uint32_t x = first_lines[token] + 1;
    const size_t run_size =
        CommonPrefixSize(old_lines.Range(x, middle.old_end), new_lines.Range(y, middle.new_end));
    // Strictly inside the run, since a last line with no newline could go on in the other text.
    const size_t run_end = old_lines.offset(x) + run_size;
    for (; x < middle.old_end && old_lines.offset(x + 1) < run_end; ++x, ++y) {
      new_tokens[y - middle.new_begin] = old_tokens[x - middle.old_begin];
    }
  }
}

}  // namespace

Lines::Lines(std::string_view text) : text_(text.data()) {
  constexpr size_t kShortLineSize = 16;
  starts_.reserve(text.size() / kShortLineSize + 2);
  for (size_t newline = text.find('\n', FindNewlinesInBlocks(text, starts_));
       newline != std::string_view::npos; newline = text.find('\n', newline + 1)) {
    starts_.push_back(static_cast<uint32_t>(newline + 1));
  }
  if (starts_.back() != text.size()) starts_.push_back(static_cast<uint32_t>(text.size()));
}

uint32_t Lines::CountBefore(size_t offset) const {
  return static_cast<uint32_t>(std::ranges::upper_bound(starts_, offset) - starts_.begin() - 1);
}

std::string WithUnixLineEndings(std::string_view text) {
  return absl::StrReplaceAll(ToAbsl(text), {{"\r\n", "\n"}});
}

absl::StatusOr<LineDiff> DiffLines(std::string_view old_text, std::string_view new_text,
                                   const Execution& execution) {
  if (std::max(old_text.size(), new_text.size()) > std::numeric_limits<uint32_t>::max()) {
    return absl::ResourceExhaustedError("cannot compare a text of 4 GiB or more by line");
  }
  LineDiff diff{Lines(old_text), Lines(new_text), {}};
  const Edit middle = DifferingLines(diff.old_lines, diff.new_lines);
  std::vector<Token> old_tokens, new_tokens;
  Tokenize(diff, middle, old_tokens, new_tokens);
  GD_ASSIGN_OR_RETURN(diff.edits, ShortestEditScript(old_tokens, new_tokens, execution));
  const uint32_t front = middle.old_begin;
  for (Edit& edit : diff.edits) {
    edit = {front + edit.old_begin, front + edit.old_end, front + edit.new_begin,
            front + edit.new_end};
  }
  SlideEdits(diff);
  return diff;
}

std::vector<Hunk> MakeHunks(const LineDiff& diff, uint32_t context_line_count) {
  std::vector<Hunk> hunks;
  for (std::span<const Edit> rest = diff.edits; !rest.empty();) {
    size_t count = 1;
    while (count < rest.size() &&
           rest[count].old_begin - rest[count - 1].old_end <= uint64_t{2} * context_line_count) {
      ++count;
    }
    const Edit &first = rest.front(), &last = rest[count - 1];
    const uint32_t before = std::min(context_line_count, first.old_begin);
    const uint32_t after = std::min(context_line_count, diff.old_lines.size() - last.old_end);
    hunks.push_back({{first.old_begin - before, last.old_end + after, first.new_begin - before,
                      last.new_end + after},
                     rest.first(count)});
    rest = rest.subspan(count);
  }
  return hunks;
}

}  // namespace gd::inline diff
