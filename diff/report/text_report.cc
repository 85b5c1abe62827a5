#include "diff/report/text_report.h"

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "base/status.h"
#include "base/text.h"
#include "diff/report/describer.h"
#include "diff/report/entry.h"
#include "diff/report/outline.h"
#include "diff/report/report.h"
#include "diff/report/summary.h"
#include "diff/script/diff.h"

namespace gd {
namespace {

using Kind = EntryLine::Kind;

// Parameters of the terminal's "select graphic rendition" sequence.
constexpr std::string_view kNoColor, kBold = "1", kFaint = "2", kRed = "31", kGreen = "32",
                                     kYellow = "33", kMagenta = "35", kCyan = "36";

constexpr std::string_view kIndent = "    ";
constexpr size_t kMaxUnderlinedRun = 3;  // Under longer runs, carets would bury the code.
constexpr size_t kMaxColumnWidth = 48;
constexpr size_t kMaxSubjectSize = 80;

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

void AppendSubject(std::string& text, const Phrase& subject, TextStyle style) {
  size_t size = 0;
  for (const Piece& piece : subject.pieces()) size += piece.text.size();
  for (const Piece& piece : subject.pieces()) {
    const bool wraps = piece.role == PieceRole::kListBreak && size > kMaxSubjectSize;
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

void AppendLines(std::string& text, std::span<const EntryLine> lines, TextStyle style) {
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

TextStyle StyleOf(const ReportOptions& options) {
  return options.color ? TextStyle::kColor : TextStyle::kPlain;
}

void AppendTable(std::string& text, const Diff& diff, TextStyle style) {
  const std::vector<RootCounts> rows = CountByRoot(diff);
  const auto width_of = [](const RootCounts& row) {
    return std::min<size_t>(std::ranges::count_if(row.path, StartsCharacter), kMaxColumnWidth);
  };
  size_t width = 0;
  for (const RootCounts& row : rows) width = std::max(width, width_of(row));
  for (const RootCounts& row : rows) {
    AppendColored(text, row.path, kBold, style);
    Append(text, std::string(width - width_of(row), ' '), " | ", row.counts.Text(), "\n");
  }
}

absl::Status AppendChanges(std::string& text, const Diff& diff, const ReportOptions& options) {
  if (options.format == ReportFormat::kStat) {
    AppendTable(text, diff, StyleOf(options));
    return absl::OkStatus();
  }
  const ChangeOutline outline(diff, options.verbose);
  Describer describer(diff, options);
  for (size_t item = 0; item < outline.size(); ++item) {
    GD_ASSIGN_OR_RETURN(const ReportEntry entry, describer.Describe(outline[item]));
    AppendEntry(text, entry, StyleOf(options));
  }
  return absl::OkStatus();
}

}  // namespace

void AppendEntry(std::string& text, const ReportEntry& entry, TextStyle style) {
  switch (entry.kind) {
    case ReportEntry::Kind::kAdded:
      AppendColored(text, "+", kGreen, style);
      break;
    case ReportEntry::Kind::kRemoved:
      AppendColored(text, "-", kRed, style);
      break;
    case ReportEntry::Kind::kMoved:
      AppendColored(text, ">", kMagenta, style);
      break;
    case ReportEntry::Kind::kChanged:
      AppendColored(text, "~", kYellow, style);
  }
  text += ' ';
  AppendSubject(text, entry.subject, style);
  std::span<const EntryLine> lines = entry.lines;
  const Phrase* action = &entry.action;
  if (action->empty() && std::ranges::count(lines, Kind::kProperty, &EntryLine::kind) == 1) {
    action = &lines.front().phrase;
    lines = lines.subspan(1);
  }
  if (!action->empty()) text += "  ";
  AppendPhrase(text, *action, kNoColor, style);
  text += '\n';
  AppendLines(text, lines, style);
}

absl::StatusOr<std::string> TextReport(const Diff& diff, const ReportOptions& options) {
  std::string text;
  GD_RETURN_IF_ERROR(AppendChanges(text, diff, options));
  if (!text.empty()) text += '\n';
  Append(text, Summarize(diff), "\n");
  return text;
}

absl::StatusOr<std::string> TextReport(std::span<const FileDiff> files,
                                       const ReportOptions& options) {
  std::string text;
  for (const FileDiff& file : files) {
    if (file.equal()) continue;
    AppendColored(text, "=== " + FileTitle(file), kBold, StyleOf(options));
    Append(text, ": ", FileSummary(file), "\n");
    if (file.diff != nullptr) GD_RETURN_IF_ERROR(AppendChanges(text, *file.diff, options));
    text += '\n';
  }
  Append(text, SummarizeFiles(files), "\n");
  return text;
}

}  // namespace gd
