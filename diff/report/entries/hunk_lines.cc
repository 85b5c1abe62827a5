#include "diff/report/entries/hunk_lines.h"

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
#include "absl/strings/str_replace.h"
#include "base/status.h"
#include "base/text.h"
#include "diff/causes/change_facts.h"
#include "diff/causes/source_edits.h"
#include "diff/report/entries/entry.h"
#include "diff/report/entries/report_options.h"
#include "diff/report/entries/shown_edits.h"
#include "diff/report/entries/wording.h"
#include "diff/script/diff.h"
#include "diff/sequence/lines.h"
#include "diff/sequence/myers.h"
#include "diff/sequence/words.h"
#include "golden/path/quoting.h"

namespace gd::inline diff {
namespace {

using Kind = EntryLine::Kind;

constexpr size_t kLongLineSize = 400;  // A longer line loses the middle of its long stretches.
constexpr size_t kKeptAtEachEnd = 60;
constexpr size_t kMaxMarksOnLongLine = 12;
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

class HunkWriter {
 public:
  HunkWriter(const LineDiff& diff, const HunkScope& scope, bool verbose,
             std::vector<EntryLine>& lines)
      : diff_(diff), scope_(scope), verbose_(verbose), lines_(lines) {}

  void Write(const Hunk& hunk) {
    const Edit& range = hunk.range;
    lines_.push_back(
        {Kind::kHunkHeader,
         Phrase(Concat("@@ -",
                       RangeText(scope_.old_offset + range.old_begin, range.removed_count()), " +",
                       RangeText(scope_.new_offset + range.new_begin, range.added_count()), " @@"))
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
  const HunkScope& scope_;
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

Phrase LineCountsPhrase(uint64_t added_count, uint64_t removed_count) {
  Phrase counts;
  if (added_count > 0) counts.Add(Counted(added_count, "line") + " added", PieceRole::kNewValue);
  if (removed_count > 0) {
    const std::string number =
        counts.empty() ? Counted(removed_count, "line") : Grouped(removed_count);
    counts.Then(", ").Add(number + " removed", PieceRole::kOldValue);
  }
  return counts;
}

absl::Status AppendHunks(const LineDiff& diff, const HunkScope& scope, const ReportOptions& options,
                         std::vector<EntryLine>& lines) {
  if (!options.hunks) return absl::OkStatus();
  LineDiff shown = diff;
  uint64_t respaced_count = 0;
  if (!options.verbose) {
    GD_ASSIGN_OR_RETURN(respaced_count, FoldRespacedLines(shown, options.execution));
  }
  HunkWriter writer(shown, scope, options.verbose, lines);
  for (EditRun& run : RunsAround(shown, scope.omitted)) {
    shown.edits = std::move(run.edits);
    for (Hunk hunk : MakeHunks(shown, options.context_line_count)) {
      // Context stops at omitted lines, which differ between the sides.
      const Edit &first = hunk.edits.front(), &last = hunk.edits.back();
      const uint32_t before = first.old_begin - std::max(hunk.range.old_begin, run.old_begin);
      const uint32_t after = std::min(hunk.range.old_end, run.old_end) - last.old_end;
      hunk.range = {first.old_begin - before, last.old_end + after, first.new_begin - before,
                    last.new_end + after};
      writer.Write(hunk);
    }
  }
  if (respaced_count > 0) {
    lines.push_back(
        {Kind::kNote,
         Phrase().Add(Concat("and ", Counted(respaced_count, "more line"),
                             " with other white space at an end, which --verbose shows"),
                      PieceRole::kRemark)});
  }
  return absl::OkStatus();
}

absl::StatusOr<HunkSection> TextChangeSection(const Change& change, const SourceEdit* source,
                                              const ReportOptions& options) {
  const std::string_view old_text = BytesOrEmpty(change.old_value);
  const std::string_view new_text = BytesOrEmpty(change.new_value);
  SourceEdit own;
  if (source == nullptr) {
    GD_RETURN_IF_ERROR(own.Compare(old_text, new_text, options.execution));
    source = &own;
  }
  const EditScript& edits = source->lines.edits;
  Phrase counts = LineCountsPhrase(AddedCount(edits), RemovedCount(edits));
  if (edits.empty() || EndingsOf(old_text) != EndingsOf(new_text)) {
    counts.Then(", ").Add(LineEndingsPhrase(old_text, new_text));
  }
  HunkSection section{.heading = Phrase(PropertyText(change.property) + ": ").Add(counts)};
  GD_RETURN_IF_ERROR(AppendHunks(source->lines, {}, options, section.lines));
  return section;
}

}  // namespace gd::inline diff
