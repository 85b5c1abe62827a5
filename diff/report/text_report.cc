#include "diff/report/text_report.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "base/status.h"
#include "base/text.h"
#include "diff/blob/blob_diff.h"
#include "diff/blob/terrain_diff.h"
#include "diff/causes/change_facts.h"
#include "diff/report/entries/blob_phrases.h"
#include "diff/report/entries/census.h"
#include "diff/report/entries/entry.h"
#include "diff/report/entries/notices.h"
#include "diff/report/entries/outline.h"
#include "diff/report/entries/report_options.h"
#include "diff/report/entries/summary.h"
#include "diff/script/diff.h"
#include "golden/view/locator.h"

namespace gd::inline diff {
namespace {

using Kind = EntryLine::Kind;

// Parameters of the terminal's "select graphic rendition" sequence.
constexpr std::string_view kNoColor, kBold = "1", kFaint = "2", kRed = "31", kGreen = "32",
                                     kYellow = "33", kMagenta = "35", kCyan = "36";

constexpr std::string_view kIndent = "    ";
constexpr size_t kMaxUnderlinedRun = 3;  // Under longer runs, carets would bury the code.
constexpr size_t kMaxColumnWidth = 48;

bool StartsCharacter(char byte) { return (byte & 0xC0) != 0x80; }

void AppendColored(std::string& text, std::string_view piece, std::string_view color,
                   TextStyle style) {
  if (style == TextStyle::kColor && !color.empty()) {
    Append(text, "\x1B[", color, "m", piece, "\x1B[0m");
  } else {
    text += piece;
  }
}

std::string_view ColorOf(PieceRole role, std::string_view line_color) {
  switch (role) {
    case PieceRole::kPlain:
    case PieceRole::kListBreak:
      break;
    case PieceRole::kPath:
      return line_color.empty() ? kBold : line_color;
    case PieceRole::kRemark:
      return kFaint;
    case PieceRole::kOldValue:
      return kRed;
    case PieceRole::kNewValue:
      return kGreen;
    case PieceRole::kChangedWord:
    case PieceRole::kChangedSpace:
      return line_color == kRed ? "7;31" : "7;32";
  }
  return line_color;
}

void AppendPhrase(std::string& text, const Phrase& phrase, std::string_view line_color,
                  TextStyle style) {
  for (const Piece& piece : phrase.pieces()) {
    AppendColored(text, piece.text, ColorOf(piece.role, line_color), style);
  }
}

void AppendSubject(std::string& text, const ReportEntry& entry, TextStyle style) {
  for (const Piece& piece : entry.subject.pieces()) {
    const bool wraps = piece.role == PieceRole::kListBreak && WrapsSubject(entry);
    AppendColored(text, wraps ? ",\n  " : std::string_view(piece.text),
                  ColorOf(piece.role, kNoColor), style);
  }
}

bool HasChangedWords(const EntryLine& line) {
  return std::ranges::count(line.phrase.pieces(), PieceRole::kChangedWord, &Piece::role) > 0;
}

// Without colour, carets below a line mark its changed words.
void AppendCarets(std::string& text, const EntryLine& line) {
  Append(text, kIndent, " ");
  for (const Piece& piece : line.phrase.pieces()) {
    for (const char byte : piece.text) {
      if (!StartsCharacter(byte)) continue;
      text += byte == '\t' ? '\t' : piece.role == PieceRole::kChangedWord ? '^' : ' ';
    }
  }
  text.erase(text.find_last_not_of(" \t") + 1);
  text += '\n';
}

void AppendLine(std::string& text, const EntryLine& line, TextStyle style) {
  std::string_view color = kNoColor;
  if (line.kind == Kind::kRemoved || line.kind == Kind::kAdded) {
    color = line.kind == Kind::kRemoved ? kRed : kGreen;
    const std::string_view sign = line.kind == Kind::kRemoved ? "-" : "+";
    if (style != TextStyle::kPatch) text += kIndent;
    AppendColored(text, sign, color, style);
    if (style == TextStyle::kPatch && !line.phrase.empty()) text += kIndent;
  } else if (!line.phrase.empty()) {
    Append(text, kIndent, line.kind == Kind::kContext ? " " : line.kind == Kind::kNote ? "  " : "");
    if (line.kind == Kind::kHunkHeader) color = kCyan;
  }
  AppendPhrase(text, line.phrase, color, style);
  text += '\n';
}

TextStyle StyleOf(const ReportOptions& options) {
  return options.color ? TextStyle::kColor : TextStyle::kPlain;
}

struct StatRow {
  std::string path, counts;
};

// A terrain has a row of its own, since one property of it can be most of a map.
std::vector<StatRow> StatRowsOf(const Diff& diff) {
  std::vector<StatRow> rows;
  for (RootCounts& root : CountByRoot(diff)) {
    rows.push_back({std::move(root.path), root.counts.Text()});
  }
  BlobDiffer blobs(diff);
  for (const Change& change : diff.changes) {
    if (change.property != kVoxelsProperty) continue;
    if (const auto* terrain = std::get_if<TerrainChange>(blobs.Of(change))) {
      rows.push_back({Locator(*diff.new_view).Path(change.new_id), TerrainPhrase(*terrain).Text()});
    }
  }
  return rows;
}

void AppendTable(std::string& text, const Diff& diff, TextStyle style) {
  const std::vector<StatRow> rows = StatRowsOf(diff);
  const auto width_of = [](const StatRow& row) {
    return std::min<size_t>(std::ranges::count_if(row.path, StartsCharacter), kMaxColumnWidth);
  };
  size_t width = 0;
  for (const StatRow& row : rows) width = std::max(width, width_of(row));
  for (const StatRow& row : rows) {
    AppendColored(text, row.path, kBold, style);
    Append(text, std::string(width - width_of(row), ' '), " | ", row.counts, "\n");
  }
}

void AppendSections(std::string& text, const ReportEntry& entry, TextStyle style) {
  for (const HunkSection& section : entry.sections) {
    if (entry.titles_sections) {
      const Phrase title = Phrase("@@ ").Add(section.subject).Add("  ").Add(section.heading);
      AppendLine(text, {Kind::kHunkHeader, title}, style);
    }
    AppendEntryLines(text, section.lines, style);
  }
}

// A body is what a format says of one file. Its footer goes with the summary, after a blank line.
using BodyWriter = absl::Status (*)(const Diff&, const ReportOptions&, std::string& text,
                                    std::string& footer);

absl::Status WriteEntries(const Diff& diff, const ReportOptions& options, std::string& text,
                          std::string& footer) {
  const std::vector<ReportEntry> notices = NoticesOf(diff, options.verbose);
  GD_RETURN_IF_ERROR(VisitEntries(diff, options, notices.size(), [&](const ReportEntry& entry) {
    AppendEntry(text, entry, StyleOf(options));
    AppendSections(text, entry, StyleOf(options));
    if (entry.is_folded) footer = Concat(kFoldRemark, "\n");
  }));
  for (const ReportEntry& notice : notices) AppendEntry(text, notice, StyleOf(options));
  if (diff.equal() || options.is_narrowed) return absl::OkStatus();
  const Census before = CensusOf(*diff.old_view), after = CensusOf(*diff.new_view);
  if (ChangedMuch(before, after)) Append(footer, CensusText(before, after), "\n");
  return absl::OkStatus();
}

absl::Status WriteCounts(const Diff& diff, const ReportOptions& options, std::string& text,
                         std::string& footer) {
  if (diff.equal()) return absl::OkStatus();
  AppendTable(text, diff, StyleOf(options));
  for (const ReportEntry& notice : NoticesOf(diff, options.verbose)) {
    AppendEntry(text, notice, StyleOf(options));
  }
  if (options.is_narrowed) return absl::OkStatus();
  footer = CensusText(CensusOf(*diff.old_view), CensusOf(*diff.new_view)) + "\n";
  return absl::OkStatus();
}

absl::StatusOr<std::string> WithSummary(BodyWriter write, const Diff& diff,
                                        const ReportOptions& options) {
  std::string text, footer;
  GD_RETURN_IF_ERROR(write(diff, options, text, footer));
  Append(text, text.empty() ? "" : "\n", footer, Summarize(diff), "\n");
  return text;
}

absl::StatusOr<std::string> WithSummary(BodyWriter write, std::span<const FileDiff> files,
                                        const ReportOptions& options) {
  std::string text;
  for (const FileDiff& file : files) {
    if (!IsWorthListing(file)) continue;
    AppendColored(text, "=== " + FileTitle(file), kBold, StyleOf(options));
    Append(text, ": ", FileSummary(file), "\n");
    std::string footer;
    if (file.diff != nullptr) GD_RETURN_IF_ERROR(write(*file.diff, options, text, footer));
    Append(text, footer, "\n");
  }
  Append(text, SummarizeFiles(files), "\n");
  return text;
}

}  // namespace

void AppendEntryLines(std::string& text, std::span<const EntryLine> lines, TextStyle style) {
  const auto take_run = [&lines](Kind kind) {
    size_t count = 0;
    while (count < lines.size() && lines[count].kind == kind) ++count;
    const std::span<const EntryLine> run = lines.first(count);
    lines = lines.subspan(count);
    return run;
  };
  while (!lines.empty()) {
    const std::span<const EntryLine> removed = take_run(Kind::kRemoved);
    const std::span<const EntryLine> added = take_run(Kind::kAdded);
    const bool underlines =
        style != TextStyle::kColor && std::max(removed.size(), added.size()) <= kMaxUnderlinedRun;
    const bool under_removed = underlines && std::ranges::none_of(added, HasChangedWords);
    for (const EntryLine& line : removed) {
      AppendLine(text, line, style);
      if (under_removed && HasChangedWords(line)) AppendCarets(text, line);
    }
    for (const EntryLine& line : added) {
      AppendLine(text, line, style);
      if (underlines && HasChangedWords(line)) AppendCarets(text, line);
    }
    if (removed.empty() && added.empty()) {
      AppendLine(text, lines.front(), style);
      lines = lines.subspan(1);
    }
  }
}

void AppendEntry(std::string& text, const ReportEntry& entry, TextStyle style) {
  // By ReportEntry::Kind.
  constexpr std::array kSignColors = {kGreen, kRed, kMagenta, kYellow, kCyan};
  AppendColored(text, SignOf(entry.kind), kSignColors[static_cast<size_t>(entry.kind)], style);
  text += ' ';
  AppendSubject(text, entry, style);
  const bool inlines = InlinesFirstLine(entry);
  const Phrase& action = inlines ? entry.lines.front().phrase : entry.action;
  if (!action.empty()) text += "  ";
  AppendPhrase(text, action, kNoColor, style);
  text += '\n';
  AppendEntryLines(text, std::span(entry.lines).subspan(inlines ? 1 : 0), style);
}

absl::StatusOr<std::string> TextReport(const Diff& diff, const ReportOptions& options) {
  return WithSummary(WriteEntries, diff, options);
}

absl::StatusOr<std::string> TextReport(std::span<const FileDiff> files,
                                       const ReportOptions& options) {
  return WithSummary(WriteEntries, files, options);
}

absl::StatusOr<std::string> StatReport(const Diff& diff, const ReportOptions& options) {
  return WithSummary(WriteCounts, diff, options);
}

absl::StatusOr<std::string> StatReport(std::span<const FileDiff> files,
                                       const ReportOptions& options) {
  return WithSummary(WriteCounts, files, options);
}

absl::StatusOr<std::string> SummaryReport(const Diff& diff, const ReportOptions&) {
  return Summarize(diff) + "\n";
}

absl::StatusOr<std::string> SummaryReport(std::span<const FileDiff> files, const ReportOptions&) {
  return SummarizeFiles(files) + "\n";
}

}  // namespace gd::inline diff
