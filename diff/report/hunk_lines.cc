#include "diff/report/hunk_lines.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "base/execution.h"
#include "base/status.h"
#include "base/text.h"
#include "diff/report/entry.h"
#include "diff/report/report.h"
#include "diff/report/wording.h"
#include "diff/sequence/lines.h"
#include "diff/sequence/myers.h"
#include "diff/sequence/words.h"
#include "golden/path/quoting.h"

namespace gd {
namespace {

using Kind = EntryLine::Kind;

constexpr size_t kLongLineSize = 400;  // A longer line loses the middle of its long stretches.
constexpr size_t kKeptAtEachEnd = 60;
constexpr size_t kMaxMarksOnLongLine = 12;
constexpr uint64_t kManyRespacedLines = 12;
constexpr uint32_t kMaxLinesToFunction = 400;
constexpr size_t kMaxFunctionSize = 80;

std::string_view WithoutNewline(std::string_view line) {
  return line.substr(0, line.size() - (line.ends_with('\n') ? 1 : 0));
}

size_t InkSize(std::string_view text) {
  return std::ranges::count_if(text, [](char c) { return c != ' ' && c != '\t' && c != '\n'; });
}

size_t CharacterStart(std::string_view text, size_t offset) {
  for (int back = 0; back < 3 && offset < text.size() && (text[offset] & 0xC0) == 0x80; ++back) {
    --offset;
  }
  return offset;
}

std::string_view EndingsOf(std::string_view text) {
  const size_t crlf_count = text.size() - WithUnixLineEndings(text).size();
  if (crlf_count == 0) return "LF";
  return crlf_count == static_cast<size_t>(std::ranges::count(text, '\n')) ? "CRLF" : "mixed";
}

void AddStretch(Phrase& phrase, std::string_view text, PieceRole role, size_t kept_at_each_end) {
  const auto add = [&](std::string_view part) {
    if (role == PieceRole::kChangedSpace) {
      phrase.Add(absl::StrReplaceAll(ToAbsl(part), {{" ", "·"}, {"\t", "→"}}), role);
    } else {
      phrase.Add(role == PieceRole::kPlain ? Printable(part) : WithVisibleSpaces(Printable(part)),
                 role);
    }
  };
  if (text.size() / 3 <= kept_at_each_end) return add(text);
  const size_t head = CharacterStart(text, kept_at_each_end);
  const size_t tail = CharacterStart(text, text.size() - kept_at_each_end);
  add(text.substr(0, head));
  phrase.Add(Concat(" …", Counted(tail - head, "byte"), "… "), PieceRole::kRemark);
  add(text.substr(tail));
}

Phrase MarkedLine(std::string_view line, std::vector<ByteRange> marks, bool verbose) {
  size_t marked_ink = 0;
  for (const ByteRange& mark : marks) {
    marked_ink += InkSize(line.substr(mark.begin, mark.end - mark.begin));
  }
  // In a line that was mostly rewritten, marks only distract.
  if (marked_ink * 10 > InkSize(line) * 7) marks.clear();

  const bool shortens = !verbose && line.size() > kLongLineSize;
  if (shortens && marks.size() > kMaxMarksOnLongLine) {
    marks[kMaxMarksOnLongLine - 1].end = marks.back().end;
    marks.resize(kMaxMarksOnLongLine);
  }
  const size_t kept = !shortens ? line.size() : marks.empty() ? kLongLineSize / 2 : kKeptAtEachEnd;
  Phrase phrase;
  size_t offset = 0;
  for (const ByteRange& mark : marks) {
    AddStretch(phrase, line.substr(offset, mark.begin - offset), PieceRole::kPlain, kept);
    const std::string_view text = line.substr(mark.begin, mark.end - mark.begin);
    // Beside changed words, changed spaces need no signs.
    const bool only_space = marked_ink == 0;
    AddStretch(phrase, text, only_space ? PieceRole::kChangedSpace : PieceRole::kChangedWord, kept);
    offset = mark.end;
  }
  AddStretch(phrase, line.substr(offset), PieceRole::kPlain, kept);
  return phrase;
}

// The marks are offsets from the start of the edit's lines.
ChangedWords WordsOf(const LineDiff& diff, const Edit& edit) {
  const Lines &old_lines = diff.old_lines, &new_lines = diff.new_lines;
  const std::string_view removed = old_lines.Range(edit.old_begin, edit.old_end);
  const std::string_view added = new_lines.Range(edit.new_begin, edit.new_end);
  if (removed.empty() || added.empty()) {
    if (InkSize(removed) + InkSize(added) > 0) return {};
    return {{{0, removed.size()}}, {{0, added.size()}}};
  }
  if (edit.removed_count() != edit.added_count()) return DiffWords(removed, added);
  ChangedWords all;
  const auto append = [](std::span<const ByteRange> marks, size_t shift, auto& to) {
    for (const ByteRange& mark : marks) to.push_back({mark.begin + shift, mark.end + shift});
  };
  for (uint32_t x = edit.old_begin, y = edit.new_begin; x < edit.old_end; ++x, ++y) {
    const ChangedWords words = DiffWords(old_lines[x], new_lines[y]);
    append(words.removed, old_lines.offset(x) - old_lines.offset(edit.old_begin), all.removed);
    append(words.added, new_lines.offset(y) - new_lines.offset(edit.new_begin), all.added);
  }
  return all;
}

// The line that opens the function around an edit, if the hunk does not show it.
std::string FunctionAround(const Lines& lines, const Hunk& hunk) {
  const uint32_t edited = hunk.edits.front().old_begin;
  size_t least_indent = std::string_view::npos;
  for (uint32_t x = std::min(edited + 1, lines.size());
       x > 0 && x + kMaxLinesToFunction > edited + 1 && least_indent > 0;) {
    --x;
    const std::string_view start = lines[x].substr(0, kLongLineSize);
    const size_t indent = start.find_first_not_of(" \t\n");
    if (indent >= least_indent) continue;
    // An edit just before an `end` is inside what that closes.
    least_indent = indent + (x == edited && start.substr(indent).starts_with("end") ? 1 : 0);
    const std::string_view code = WithoutNewline(start.substr(indent));
    if (code.starts_with("function ") || code.starts_with("local function ") ||
        code.find("= function(") != std::string_view::npos) {
      if (x >= hunk.range.old_begin) break;
      return Concat(" ", Printable(code.substr(0, CharacterStart(code, kMaxFunctionSize))));
    }
  }
  return "";
}

std::string WithTrimmedLines(const Lines& lines) {
  std::string text;
  for (uint32_t number = 0; number < lines.size(); ++number) {
    Append(text, absl::StripAsciiWhitespace(ToAbsl(lines[number])), "\n");
  }
  return text;
}

// If many lines were only indented or trimmed, leaves one of them in the script as an example, and
// returns how many others now count as kept.
absl::StatusOr<uint64_t> FoldRespacedLines(LineDiff& diff, const Execution& execution) {
  const uint64_t removed_count = RemovedCount(diff.edits);
  if (std::min(removed_count, AddedCount(diff.edits)) < kManyRespacedLines) return 0;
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

class HunkWriter {
 public:
  HunkWriter(const LineDiff& diff, bool verbose, std::vector<EntryLine>& lines)
      : diff_(diff), verbose_(verbose), lines_(lines) {}

  void Write(const Hunk& hunk) {
    const Edit& range = hunk.range;
    lines_.push_back({Kind::kHunkHeader,
                      Phrase(Concat("@@ -", RangeText(range.old_begin, range.removed_count()), " +",
                                    RangeText(range.new_begin, range.added_count()), " @@"))
                          .Add(FunctionAround(diff_.old_lines, hunk), PieceRole::kRemark)});
    uint32_t x = range.old_begin, y = range.new_begin;
    for (const Edit& edit : hunk.edits) {
      WriteContext(x, edit.old_begin, y);
      const ChangedWords words = WordsOf(diff_, edit);
      const bool old_open = EndsOpen(diff_.old_lines, edit.old_begin, edit.old_end);
      const bool new_open = EndsOpen(diff_.new_lines, edit.new_begin, edit.new_end);
      const bool newline_matters =
          edit.removed_count() > 0 && edit.added_count() > 0 &&
          (old_open != new_open || edit.removed_count() != edit.added_count());
      WriteChanged(Kind::kRemoved, edit.old_begin, edit.old_end, words.removed);
      if (old_open && newline_matters) WriteNoNewline();
      WriteChanged(Kind::kAdded, edit.new_begin, edit.new_end, words.added);
      if (new_open && newline_matters) WriteNoNewline();
      x = edit.old_end;
      y = edit.new_end;
    }
    WriteContext(x, range.old_end, y);
  }

 private:
  static std::string RangeText(uint32_t begin, uint32_t count) {
    return count == 1 ? Concat(begin + 1) : Concat(count == 0 ? begin : begin + 1, ",", count);
  }
  static bool EndsOpen(const Lines& lines, uint32_t begin, uint32_t end) {
    return begin < end && !lines[end - 1].ends_with('\n');
  }

  void WriteNoNewline() {
    lines_.push_back({Kind::kNote, Phrase().Add("\\ no newline at the end", PieceRole::kRemark)});
  }

  void WriteContext(uint32_t x, uint32_t old_end, uint32_t y) {
    for (; x < old_end; ++x, ++y) {
      lines_.push_back({Kind::kContext,
                        MarkedLine(WithoutNewline(diff_.new_lines[y]), {}, verbose_), x + 1,
                        y + 1});
    }
  }

  void WriteChanged(Kind kind, uint32_t begin, uint32_t end, std::span<const ByteRange> marks) {
    const bool removed = kind == Kind::kRemoved;
    const Lines& lines = removed ? diff_.old_lines : diff_.new_lines;
    for (uint32_t number = begin; number < end; ++number) {
      const std::string_view line = WithoutNewline(lines[number]);
      const size_t start = lines.offset(number) - lines.offset(begin), stop = start + line.size();
      while (!marks.empty() && marks.front().end <= start) marks = marks.subspan(1);
      std::vector<ByteRange> own;
      for (size_t i = 0; i < marks.size() && marks[i].begin < stop; ++i) {
        if (!line.empty())
          own.push_back(
              {std::max(marks[i].begin, start) - start, std::min(marks[i].end, stop) - start});
      }
      lines_.push_back({kind, MarkedLine(line, std::move(own), verbose_), removed ? number + 1 : 0,
                        removed ? 0 : number + 1});
    }
  }

  const LineDiff& diff_;
  bool verbose_;
  std::vector<EntryLine>& lines_;
};

}  // namespace

Phrase LineEndingsPhrase(std::string_view old_text, std::string_view new_text) {
  return Phrase("line endings ")
      .Add(std::string(EndingsOf(old_text)), PieceRole::kOldValue)
      .Add(" -> ")
      .Add(std::string(EndingsOf(new_text)), PieceRole::kNewValue);
}

absl::Status AppendHunkLines(const std::string& label, std::string_view old_text,
                             std::string_view new_text, const ReportOptions& options,
                             std::vector<EntryLine>& lines) {
  const std::string old_unix = WithUnixLineEndings(old_text);
  const std::string new_unix = WithUnixLineEndings(new_text);
  GD_ASSIGN_OR_RETURN(LineDiff diff, DiffLines(old_unix, new_unix, options.execution));
  Phrase counts;
  if (const uint64_t count = AddedCount(diff.edits); count > 0) {
    counts.Add(Concat(Counted(count, "line"), " added"), PieceRole::kNewValue);
  }
  if (const uint64_t count = RemovedCount(diff.edits); count > 0) {
    const std::string number = counts.empty() ? Counted(count, "line") : Grouped(count);
    counts.Then(", ").Add(Concat(number, " removed"), PieceRole::kOldValue);
  }
  if (diff.edits.empty() || EndingsOf(old_text) != EndingsOf(new_text)) {
    counts.Then(", ").Add(LineEndingsPhrase(old_text, new_text));
  }
  lines.push_back({Kind::kProperty, Phrase(label + ": ").Add(counts)});
  GD_ASSIGN_OR_RETURN(
      const uint64_t respaced_count,
      options.verbose ? absl::StatusOr<uint64_t>(0) : FoldRespacedLines(diff, options.execution));
  HunkWriter writer(diff, options.verbose, lines);
  for (const Hunk& hunk : MakeHunks(diff, options.context_line_count)) writer.Write(hunk);
  if (respaced_count > 0) {
    lines.push_back(
        {Kind::kNote,
         Phrase().Add(Concat("and ", Counted(respaced_count, "more line"),
                             " with other white space at an end, which --verbose shows"),
                      PieceRole::kRemark)});
  }
  return absl::OkStatus();
}

}  // namespace gd
