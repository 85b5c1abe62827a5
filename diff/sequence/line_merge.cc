#include "diff/sequence/line_merge.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "absl/strings/str_replace.h"
#include "base/execution.h"
#include "base/status.h"
#include "diff/sequence/lines.h"
#include "diff/sequence/myers.h"

namespace gd::inline diff {
namespace {

// Walks one side's edits of the base.
class Side {
 public:
  // `diff` leads from the base to `text`, both with Unix line endings.
  Side(std::string_view text, const LineDiff& diff)
      : lines_(text), unix_lines_(diff.new_lines), rest_(diff.edits) {}

  bool done() const { return rest_.empty(); }
  uint32_t next_base_line() const { return done() ? ~uint32_t{0} : rest_.front().old_begin; }

  void StartRegion(uint32_t base_line) {
    begin_ = LineAt(base_line);
    edited_ = false;
  }

  // Takes the next edit into the region if it overlaps or touches it.
  bool Extend(uint32_t& base_end) {
    if (done() || next_base_line() > base_end) return false;
    passed_ = rest_.front();
    rest_ = rest_.subspan(1);
    base_end = std::max(base_end, passed_.old_end);
    edited_ = true;
    return true;
  }

  bool edited() const { return edited_; }
  uint32_t LineCount(uint32_t base_end) const { return LineAt(base_end) - begin_; }
  std::string_view Text(uint32_t base_end) const { return lines_.Range(begin_, LineAt(base_end)); }
  std::string_view UnixText(uint32_t base_end) const {
    return unix_lines_.Range(begin_, LineAt(base_end));
  }

 private:
  // For a base line between the edit last passed and the next.
  uint32_t LineAt(uint32_t base_line) const {
    return passed_.new_end + (base_line - passed_.old_end);
  }

  Lines lines_;
  const Lines& unix_lines_;
  std::span<const Edit> rest_;
  Edit passed_;
  uint32_t begin_ = 0;
  bool edited_ = false;
};

bool UsesCrlf(std::string_view text, bool if_one_line) {
  const size_t newline = text.find('\n');
  if (newline == std::string_view::npos) return if_one_line;
  return newline > 0 && text[newline - 1] == '\r';
}

std::string BothSides(const LineConflict& conflict, bool with_markers, std::string_view newline) {
  std::string text;
  const auto append = [&](std::string_view lines) {
    if (!lines.empty() && !text.empty() && !text.ends_with('\n')) text += newline;
    text += lines;
  };
  const auto mark = [&](std::string_view marker) {
    if (with_markers) append(std::string(marker).append(newline));
  };
  mark("<<<<<<< ours");
  append(conflict.ours);
  mark("=======");
  append(conflict.theirs);
  mark(">>>>>>> theirs");
  return text;
}

}  // namespace

absl::StatusOr<MergedLines> MergeLines(std::string_view base, std::string_view ours,
                                       std::string_view theirs, ConflictWinner winner,
                                       const Execution& execution) {
  const auto choose = [&](const LineConflict&) {
    return winner == ConflictWinner::kOurs ? LineChoice::kOurs : LineChoice::kTheirs;
  };
  return MergeLines(base, ours, theirs, choose, execution);
}

absl::StatusOr<MergedLines> MergeLines(std::string_view base, std::string_view ours,
                                       std::string_view theirs,
                                       absl::FunctionRef<LineChoice(const LineConflict&)> choose,
                                       const Execution& execution) {
  if (base == ours) return MergedLines{std::string(theirs), {}};
  if (base == theirs) return MergedLines{std::string(ours), {}};
  const std::string unix_base = WithUnixLineEndings(base);
  const std::string unix_ours = WithUnixLineEndings(ours);
  const std::string unix_theirs = WithUnixLineEndings(theirs);
  GD_ASSIGN_OR_RETURN(const LineDiff our_diff, DiffLines(unix_base, unix_ours, execution));
  GD_ASSIGN_OR_RETURN(const LineDiff their_diff, DiffLines(unix_base, unix_theirs, execution));
  const Lines base_lines(base);
  Side our_side(ours, our_diff), their_side(theirs, their_diff);

  MergedLines merged;
  uint32_t line_count = 0;
  const auto take = [&](const Side& side, uint32_t base_end) {
    merged.text += side.Text(base_end);
    line_count += side.LineCount(base_end);
  };
  for (uint32_t end = 0;;) {
    const uint32_t begin =
        std::min({our_side.next_base_line(), their_side.next_base_line(), base_lines.size()});
    our_side.StartRegion(end);
    take(our_side, begin);
    if (our_side.done() && their_side.done()) break;

    our_side.StartRegion(begin);
    their_side.StartRegion(begin);
    end = begin;
    while (our_side.Extend(end) || their_side.Extend(end)) {
    }
    LineChoice choice = our_side.edited() ? LineChoice::kOurs : LineChoice::kTheirs;
    if (our_side.edited() && their_side.edited() &&
        our_side.UnixText(end) != their_side.UnixText(end)) {
      merged.conflicts.push_back(
          {line_count + 1, base_lines.Range(begin, end), our_side.Text(end), their_side.Text(end)});
      choice = choose(merged.conflicts.back());
    }
    if (choice == LineChoice::kOurs || choice == LineChoice::kTheirs) {
      take(choice == LineChoice::kOurs ? our_side : their_side, end);
      continue;
    }
    const std::string both = BothSides(merged.conflicts.back(), choice == LineChoice::kMarkers,
                                       UsesCrlf(ours, false) ? "\r\n" : "\n");
    merged.text += both;
    line_count += std::ranges::count(both, '\n');
  }

  const bool base_crlf = UsesCrlf(base, false);
  if (UsesCrlf(ours, base_crlf) != UsesCrlf(theirs, base_crlf)) {
    merged.text = WithUnixLineEndings(merged.text);
    if (!base_crlf) absl::StrReplaceAll({{"\n", "\r\n"}}, &merged.text);
  }
  return merged;
}

}  // namespace gd::inline diff
