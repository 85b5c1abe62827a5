#include "diff/sequence/slider.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "diff/sequence/lines.h"
#include "diff/sequence/myers.h"

namespace gd::inline diff {
namespace {

// Changed lines on one side. Runs of the two sides face each other if `kept_before` is the same.
struct Run {
  uint32_t kept_before, begin, end;

  uint32_t size() const { return end - begin; }
  void MoveUp(uint32_t count) { *this = {kept_before - count, begin - count, end - count}; }
  void MoveDown() { *this = {kept_before + 1, begin + 1, end + 1}; }
};

// The limits and weights are the values that git uses, which Michael Haggerty fitted to people's
// preferences. Other values would place hunks elsewhere than git does.
constexpr int kBlank = -1;
constexpr int kMaxIndent = 200;
constexpr int kMaxBlankCount = 20;
constexpr uint32_t kMaxWeighedPlaceCount = 100;

int IndentOf(std::string_view line) {
  int indent = 0;
  for (const char c : line.substr(0, kMaxIndent + 1)) {
    if (c == ' ') {
      ++indent;
    } else if (c == '\t') {
      indent += 8 - indent % 8;
    } else if (c != '\n' && c != '\r') {
      return indent;
    }
    if (indent >= kMaxIndent) return kMaxIndent;
  }
  return kBlank;
}

// What lies in one direction: blank lines, then a line with this indent, or the end of the text.
struct Neighbour {
  int blank_count = 0, indent = kBlank;
};

Neighbour NeighbourOf(const Lines& lines, int64_t line, int step) {
  Neighbour neighbour;
  for (line += step; line >= 0 && line < lines.size(); line += step) {
    neighbour.indent = IndentOf(lines[static_cast<uint32_t>(line)]);
    if (neighbour.indent != kBlank) break;
    if (++neighbour.blank_count == kMaxBlankCount) return {kMaxBlankCount, 0};
  }
  return neighbour;
}

// How bad a place is for the edge of a run. Lower is better in both fields.
struct Badness {
  int indent = 0, penalty = 0;

  Badness operator+(const Badness& other) const {
    return {indent + other.indent, penalty + other.penalty};
  }
  bool NoWorseThan(const Badness& other) const {
    return 60 * std::clamp(indent - other.indent, -1, 1) + penalty <= other.penalty;
  }
};

Badness BadnessBefore(const Lines& lines, uint32_t line) {
  const bool at_end = line == lines.size();
  const Neighbour above = NeighbourOf(lines, line, -1), below = NeighbourOf(lines, line, 1);
  const int own_indent = at_end ? kBlank : IndentOf(lines[line]);
  const int blanks_after = own_indent == kBlank ? below.blank_count + 1 : 0;
  const int blank_count = above.blank_count + blanks_after;
  const int indent = own_indent == kBlank ? below.indent : own_indent;
  int penalty = (line == 0 ? 1 : 0) + (at_end ? 21 : 0) - 30 * blank_count + 6 * blanks_after;
  if (indent != kBlank && above.indent != kBlank && indent != above.indent) {
    const bool deeper = indent > above.indent;
    if (blank_count > 0) {
      penalty += deeper ? 10 : 17;
    } else if (deeper) {
      penalty -= 4;
    } else {
      penalty += below.indent > indent ? 24 : 23;  // An `else`, or an `end`.
    }
  }
  return {indent, penalty};
}

// How far to raise a run from its lowest place, given that it can rise by `room`.
uint32_t BestRise(const Lines& lines, const Run& run, uint32_t room,
                  std::span<const Run> other_side) {
  if (room == 0) return 0;
  const auto below = std::ranges::upper_bound(other_side, run.kept_before, {}, &Run::kept_before);
  if (below != other_side.begin() && run.kept_before - below[-1].kept_before <= room) {
    return run.kept_before - below[-1].kept_before;
  }
  const auto badness_at = [&](uint32_t rise) {
    return BadnessBefore(lines, run.begin - rise) + BadnessBefore(lines, run.end - rise);
  };
  uint32_t best_rise = std::min({room, run.size() + 1, kMaxWeighedPlaceCount});
  Badness best = badness_at(best_rise);
  for (uint32_t rise = best_rise; rise-- > 0;) {
    if (const Badness badness = badness_at(rise); badness.NoWorseThan(best)) {
      best = badness;
      best_rise = rise;
    }
  }
  return best_rise;
}

std::vector<Run> Slide(const Lines& lines, std::span<const Run> runs,
                       std::span<const Run> other_side) {
  // Repetitive text could otherwise send run after run over the same lines.
  int64_t moves_left = int64_t{16} * lines.size() + 1024;
  std::vector<Run> placed;
  placed.reserve(runs.size());
  for (size_t next = 0; next < runs.size();) {
    Run run = runs[next++];
    uint32_t room = 0;
    for (uint32_t size_before = 0; size_before != run.size();) {
      size_before = run.size();
      while (run.begin > 0 && lines[run.begin - 1] == lines[run.end - 1] && --moves_left > 0) {
        run.MoveUp(1);
        if (!placed.empty() && placed.back().end == run.begin) {
          run.begin = placed.back().begin;
          placed.pop_back();
        }
      }
      room = 0;
      while (run.end < lines.size() && lines[run.begin] == lines[run.end] && --moves_left > 0) {
        run.MoveDown();
        ++room;
        if (next < runs.size() && runs[next].begin == run.end) run.end = runs[next++].end;
      }
    }
    run.MoveUp(BestRise(lines, run, room, other_side));
    placed.push_back(run);
  }
  return placed;
}

}  // namespace

void SlideEdits(LineDiff& diff) {
  std::vector<Run> removed, added;
  uint32_t removed_count = 0;
  for (const Edit& edit : diff.edits) {
    const uint32_t kept_before = edit.old_begin - removed_count;
    if (edit.removed_count() > 0) removed.push_back({kept_before, edit.old_begin, edit.old_end});
    if (edit.added_count() > 0) added.push_back({kept_before, edit.new_begin, edit.new_end});
    removed_count += edit.removed_count();
  }
  removed = Slide(diff.old_lines, removed, added);
  added = Slide(diff.new_lines, added, removed);

  diff.edits.clear();
  constexpr Run kPastTheEnd{~uint32_t{0}, 0, 0};
  removed.push_back(kPastTheEnd);
  added.push_back(kPastTheEnd);
  uint32_t old_shift = 0, new_shift = 0;  // The changed lines passed on each side.
  for (size_t i = 0, j = 0; i + 1 < removed.size() || j + 1 < added.size();) {
    const uint32_t kept = std::min(removed[i].kept_before, added[j].kept_before);
    const uint32_t old_begin = kept + old_shift, new_begin = kept + new_shift;
    if (removed[i].kept_before == kept) old_shift += removed[i++].size();
    if (added[j].kept_before == kept) new_shift += added[j++].size();
    diff.edits.push_back({old_begin, kept + old_shift, new_begin, kept + new_shift});
  }
}

}  // namespace gd::inline diff
