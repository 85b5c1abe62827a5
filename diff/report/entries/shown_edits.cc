#include "diff/report/entries/shown_edits.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "base/execution.h"
#include "base/status.h"
#include "base/text.h"
#include "diff/causes/source_edits.h"
#include "diff/sequence/lines.h"
#include "diff/sequence/myers.h"

namespace gd::inline diff {
namespace {

constexpr uint64_t kManyRespacedLines = 12;

std::string WithTrimmedLines(const Lines& lines) {
  std::string text;
  for (uint32_t number = 0; number < lines.size(); ++number) {
    Append(text, TrimmedLine(lines[number]), "\n");
  }
  return text;
}

// Where the lines from `begin` stop being omitted, or stop being shown.
uint32_t StretchEnd(const std::vector<bool>& omitted, bool is_omitted, uint32_t begin,
                    uint32_t end) {
  while (begin < end && omitted[begin] == is_omitted) ++begin;
  return begin;
}

}  // namespace

absl::StatusOr<uint64_t> FoldRespacedLines(LineDiff& diff, const Execution& execution) {
  const uint64_t removed_count = RemovedCount(diff.edits);
  if (std::min(removed_count, AddedCount(diff.edits)) < kManyRespacedLines ||
      !TrimmingJoinsLines(diff)) {
    return 0;
  }
  const std::string old_text = WithTrimmedLines(diff.old_lines),
                    new_text = WithTrimmedLines(diff.new_lines);
  GD_ASSIGN_OR_RETURN(LineDiff trimmed, DiffLines(old_text, new_text, execution));
  if (RemovedCount(trimmed.edits) + kManyRespacedLines > removed_count) return 0;

  diff.edits.clear();
  uint64_t count = 0;
  uint32_t x = 0, y = 0;
  const auto keep_until = [&](uint32_t old_end) {
    for (; x < old_end; ++x, ++y) {
      if (diff.old_lines[x] != diff.new_lines[y] && count++ == 0)
        diff.edits.push_back({x, x + 1, y, y + 1});
    }
  };
  for (const Edit& edit : trimmed.edits) {
    keep_until(edit.old_begin);
    diff.edits.push_back(edit);
    x = edit.old_end;
    y = edit.new_end;
  }
  keep_until(diff.old_lines.size());
  return count - 1;
}

std::vector<EditRun> RunsAround(const LineDiff& diff, std::span<const Edit> omitted) {
  const Lines &old_lines = diff.old_lines, &new_lines = diff.new_lines;
  if (omitted.empty()) return {{diff.edits, 0, old_lines.size()}};
  std::vector<bool> old_omitted(old_lines.size()), new_omitted(new_lines.size());
  for (const Edit& range : omitted) {
    std::fill_n(old_omitted.begin() + range.old_begin, range.removed_count(), true);
    std::fill_n(new_omitted.begin() + range.new_begin, range.added_count(), true);
  }
  std::vector<EditRun> runs = {{{}, 0, old_lines.size()}};
  for (const Edit& edit : diff.edits) {
    Edit piece{0, edit.old_begin, 0, edit.new_begin};
    for (bool omits = false; piece.old_end < edit.old_end || piece.new_end < edit.new_end;
         omits = !omits) {
      piece = {piece.old_end, StretchEnd(old_omitted, omits, piece.old_end, edit.old_end),
               piece.new_end, StretchEnd(new_omitted, omits, piece.new_end, edit.new_end)};
      if (piece.removed_count() + piece.added_count() == 0) continue;
      const bool is_blank = TrimmedLine(old_lines.Range(piece.old_begin, piece.old_end)).empty() &&
                            TrimmedLine(new_lines.Range(piece.new_begin, piece.new_end)).empty();
      if (omits || (is_blank && piece != edit)) {
        runs.back().old_end = piece.old_begin;
        runs.push_back({{}, piece.old_end, old_lines.size()});
      } else {
        runs.back().edits.push_back(piece);
      }
    }
  }
  return runs;
}

}  // namespace gd::inline diff
