#include "diff/report/entries/entry.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

namespace gd::inline diff {

std::string Phrase::Text() const {
  std::string text;
  for (const Piece& piece : pieces_) text += piece.text;
  return text;
}

std::string_view SignOf(ReportEntry::Kind kind) {
  return std::string_view("+->~!").substr(static_cast<size_t>(kind), 1);
}

bool WrapsSubject(const ReportEntry& entry) {
  constexpr size_t kMaxSubjectSize = 80;
  return entry.subject.Text().size() > kMaxSubjectSize;
}

bool InlinesFirstLine(const ReportEntry& entry) {
  return entry.action.empty() &&
         std::ranges::count(entry.lines, EntryLine::Kind::kProperty, &EntryLine::kind) == 1;
}

size_t LineCountOf(const ReportEntry& entry) {
  const size_t break_count =
      std::ranges::count(entry.subject.pieces(), PieceRole::kListBreak, &Piece::role);
  return (WrapsSubject(entry) ? break_count : 0) + entry.lines.size() +
         (InlinesFirstLine(entry) ? 0 : 1);
}

Phrase OneLineOf(const ReportEntry& entry) {
  Phrase rest = entry.action;
  for (const EntryLine& line : entry.lines) {
    if (line.kind == EntryLine::Kind::kProperty) rest.Then("; ").Add(line.phrase);
  }
  return Phrase(std::string(SignOf(entry.kind)) + " ")
      .Add(entry.subject)
      .Add(rest.empty() ? "" : "  ")
      .Add(rest);
}

}  // namespace gd::inline diff
