#include "lib/suite/units.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "base/hash_table.h"
#include "base/limits.h"
#include "base/status.h"
#include "base/text.h"
#include "golden/path/path.h"
#include "golden/text/comments.h"
#include "golden/text/lines.h"
#include "lib/suite/text_file.h"
#include "lib/suite/walk.h"

namespace gd::inline lib {
namespace {

bool IsMeantAsDirective(std::string_view line) {
  if (!line.starts_with('#')) return false;
  const absl::string_view key = absl::StripLeadingAsciiWhitespace(ToAbsl(line.substr(1)));
  return absl::StartsWithIgnoreCase(key, "+unit") || absl::StartsWithIgnoreCase(key, "-unit");
}

class UnitList {
 public:
  // `line` starts with `#`. Any line that is no directive is a comment.
  absl::Status Read(std::string_view line, const std::string& place) {
    if (!IsMeantAsDirective(line)) return absl::OkStatus();
    const std::string_view key = Trim(line.substr(1, line.find(':') - 1));
    if (key.substr(1) != "unit" || line.find(':') == std::string_view::npos) {
      // If a mistyped directive were read as a comment, its test would never run.
      return absl::InvalidArgumentError("expected `#+unit: Path` or `#-unit: Path`");
    }
    GD_ASSIGN_OR_RETURN(const auto names, ParsePath(Trim(line.substr(line.find(':') + 1))));
    if (names.size() > Limits().max_depth) {
      return absl::InvalidArgumentError("the path is too long");
    }
    size_t parent = kNoParent;
    for (auto name = names.begin(); name != names.end(); ++name) {
      const bool expected = key[0] == '+' || name + 1 != names.end();
      const auto [entry, is_new] = indices_.try_emplace({parent, *name}, units_.size());
      if (is_new) units_.push_back({expected, {names.begin(), name + 1}, place});
      parent = entry->second;
      const Unit& unit = units_[parent];
      if (unit.expected == expected) continue;
      return absl::InvalidArgumentError(
          Concat("the units contradict each other: ", PathText(unit.path), " must exist by ",
                 expected ? place : unit.place, ", and must not by ", expected ? unit.place : place,
                 ". A unit's ancestors are always expected."));
    }
    return absl::OkStatus();
  }

  std::vector<Unit> Finish() && { return std::move(units_); }

 private:
  static constexpr size_t kNoParent = ~size_t{0};

  // Removes only spaces and tabs, because `update` would turn other white space into an escape.
  static std::string_view Trim(std::string_view text) {
    return TrimStart(text.substr(0, text.find_last_not_of(" \t") + 1));
  }

  std::vector<Unit> units_;
  std::map<std::pair<size_t, std::string>, size_t> indices_;  // By parent unit and name.
};

// FindInstance() for many paths: it reads each parent's children once.
class InstanceFinder {
 public:
  explicit InstanceFinder(const Document& document) : document_(document) {}

  bool Exists(std::span<const std::string> names) {
    InstanceId id = kNoInstance;
    for (const std::string_view name : names) {
      if (indexed_.insert(id).second) {
        for (const InstanceId child : document_.tree.children(id)) {
          first_children_.try_emplace({id, PathName(document_, child)}, child);
        }
      }
      const auto child = first_children_.find(std::pair(id, name));
      if (child == first_children_.end()) return false;
      id = child->second;
    }
    return true;
  }

 private:
  const Document& document_;
  HashSet<InstanceId> indexed_;
  HashMap<std::pair<InstanceId, std::string_view>, InstanceId> first_children_;
};

}  // namespace

absl::StatusOr<std::vector<Unit>> ParseUnits(std::span<const Directives> files) {
  UnitList units;
  for (const auto& [file, comments] : files) {
    for (const auto& [text, line] : comments) {
      const absl::Status status = units.Read(text, Concat(file, ", line ", line));
      GD_RETURN_IF_ERROR(InFile(AtLine(status, line), file));
    }
  }
  return std::move(units).Finish();
}

absl::Status CheckNoIndentedDirective(std::string_view golden) {
  for (LineReader lines(golden); lines.Next();) {
    if (lines.is_comment() || !IsMeantAsDirective(TrimStart(lines.line()))) continue;
    return AtLine(absl::InvalidArgumentError("a unit must stand at the start of its line"),
                  lines.number());
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<Unit>> ReadUnits(const std::string& input_path, const Limits& limits) {
  const std::string golden_path = GoldenPathOf(input_path);
  GD_ASSIGN_OR_RETURN(const TextFile input, ReadTextFile(input_path, limits.max_bytes));
  GD_ASSIGN_OR_RETURN(const TextFile golden, ReadTextFileOrEmpty(golden_path, limits.max_bytes));
  const auto in_input = LeadingComments(input.text), in_golden = AllComments(golden.text);
  return ParseUnits(std::array<Directives, 2>{{{input_path, in_input}, {golden_path, in_golden}}});
}

std::vector<std::string> CheckUnits(const Document& document, std::span<const Unit> units) {
  InstanceFinder finder(document);
  std::vector<std::string> errors;
  for (const auto& [expected, path, place] : units) {
    errors.push_back(
        finder.Exists(path) == expected
            ? ""
            : Concat(PathText(path),
                     expected ? " must exist, but does not (" : " must not exist, but does (",
                     place, ")"));
  }
  return errors;
}

}  // namespace gd::inline lib
