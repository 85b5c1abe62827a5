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

namespace gd {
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
    {"duplicate", "made on both sides, and only one can work"},
    {"order", "its children reordered two ways"},
}};

void AppendSide(std::string& text, std::string_view side, std::string_view value, bool as_lines) {
  if (!as_lines)
    return Append(text, "  ", side, std::string(7 - side.size(), ' '), Printable(value), "\n");
  Append(text, "  ", side, value.empty() ? " (no lines)\n" : "\n");
  if (value.ends_with('\n')) value.remove_suffix(1);
  if (value.empty()) return;
  for (absl::string_view line : absl::StrSplit(ToAbsl(value), '\n')) {
    absl::ConsumeSuffix(&line, "\r");
    Append(text, "    |", Printable(ToStd(line)), "\n");
  }
}

}  // namespace

std::string_view ConflictKindName(ConflictKind kind) {
  return kKinds[static_cast<size_t>(kind)].name;
}

std::string ConflictsToText(std::span<const Conflict> conflicts) {
  std::string text;
  for (const Conflict& conflict : conflicts) {
    Append(text, "conflict: ",
           conflict.path.empty()
               ? "(file)"
               : Concat(Printable(conflict.class_name), " ", PathText(conflict.path)));
    if (!conflict.property.empty()) Append(text, "  ", Printable(conflict.property));
    if (conflict.line != 0) Append(text, ", line ", conflict.line);
    Append(text, ": ", kKinds[static_cast<size_t>(conflict.kind)].cause, "\n");
    const bool as_lines = conflict.kind == ConflictKind::kScript;
    AppendSide(text, "base", conflict.base, as_lines);
    AppendSide(text, "ours", conflict.ours, as_lines);
    AppendSide(text, "theirs", conflict.theirs, as_lines);
  }
  return text;
}

}  // namespace gd
