#include "diff/merge/conflict_report.h"

#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "absl/strings/str_split.h"
#include "base/text.h"
#include "golden/path/path.h"
#include "golden/path/quoting.h"

namespace gd::inline diff {
namespace {

struct KindText {
  std::string_view name, cause;
};

// In the order of ConflictKind.
constexpr std::array<KindText, 8> kKinds = {{
    {"property", "set two ways"},
    {"script", "the same lines edited two ways"},
    {"removal", "removed on one side, and used on the other"},
    {"move", "moved to two places"},
    {"cycle", "the two sides' moves would put it inside itself"},
    {"namesake", "changed on both sides, and cannot be told from a look-alike"},
    {"duplicate", "made on both sides, with one name or one job"},
    {"order", "its children reordered two ways"},
}};

void AppendSide(std::string& text, std::string_view side, std::string_view value, bool as_lines) {
  if (!as_lines) {
    return Append(text, "  ", side, std::string(7 - side.size(), ' '), Printable(value), "\n");
  }
  Append(text, "  ", side, value.empty() ? " (no lines)\n" : "\n");
  if (value.ends_with('\n')) value.remove_suffix(1);
  if (value.empty()) return;
  for (absl::string_view line : absl::StrSplit(ToAbsl(value), '\n')) {
    absl::ConsumeSuffix(&line, "\r");
    Append(text, "    |", Printable(ToStd(line)), "\n");
  }
}

void AppendConflictLine(std::string& text, const Conflict& conflict) {
  Append(text, "conflict: ", ConflictSubject(conflict));
  if (!conflict.property.empty()) Append(text, "  ", Printable(conflict.property));
  if (conflict.line != 0) Append(text, ", line ", conflict.line);
  Append(text, ": ", ConflictKindCause(conflict.kind), "\n");
}

bool HaveSameSides(const Conflict& a, const Conflict& b) {
  return a.kind == b.kind && a.base == b.base && a.ours == b.ours && a.theirs == b.theirs;
}

}  // namespace

std::string_view ConflictKindName(ConflictKind kind) {
  return kKinds[static_cast<size_t>(kind)].name;
}

std::string_view ConflictKindCause(ConflictKind kind) {
  return kKinds[static_cast<size_t>(kind)].cause;
}

std::string ConflictSubject(const Conflict& conflict) {
  if (conflict.instance == kNoInstance) return "(file)";
  return Concat(Printable(conflict.class_name), " ", PathText(conflict.path()),
                conflict.which.empty() ? "" : Concat(" (", conflict.which, ")"));
}

std::string ConflictsToText(std::span<const Conflict> conflicts) {
  std::string text;
  bool follows_heading = false;
  while (!conflicts.empty()) {
    size_t count = 1;
    while (count < conflicts.size() && conflicts[count].group == conflicts[0].group) ++count;
    if (!text.empty() && (follows_heading || count > 1)) text += "\n";
    follows_heading = count > 1;
    if (follows_heading) Append(text, count, " conflicts, because ", conflicts[0].cause, ":\n");
    for (size_t i = 0; i < count; ++i) {
      const Conflict& conflict = conflicts[i];
      AppendConflictLine(text, conflict);
      if (i + 1 < count && HaveSameSides(conflict, conflicts[i + 1])) continue;
      const bool as_lines = conflict.kind == ConflictKind::kScript;
      AppendSide(text, "base", conflict.base, as_lines);
      AppendSide(text, "ours", conflict.ours, as_lines);
      AppendSide(text, "theirs", conflict.theirs, as_lines);
    }
    conflicts = conflicts.subspan(count);
  }
  return text;
}

}  // namespace gd::inline diff
