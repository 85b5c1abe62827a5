#include "diff/merge/conflict_log.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/status.h"
#include "base/text.h"
#include "codec/model/attributes.h"
#include "diff/merge/conflict_report.h"
#include "golden/path/path.h"
#include "golden/path/quoting.h"
#include "golden/schema/schema.h"

namespace gd {
namespace {

InstanceId AddNamed(DocumentEditor& editor, InstanceId parent, std::string_view class_name,
                    std::string_view name) {
  const InstanceId id = editor.Add(parent, class_name);
  editor.Set(id, "Name", Type::kString, name);
  return id;
}

// Studio's Explorer shows only services at the top of a place.
InstanceId ParentForMarkers(DocumentEditor& editor) {
  bool is_place = false;
  for (InstanceId id = 0; id < editor.instance_count(); ++id) {
    if (editor.parent(id) != kNoInstance || editor.is_removed(id)) continue;
    if (editor.class_name(id) == "ServerStorage") return id;
    is_place |= ClassSchema(editor.class_name(id)).is_service();
  }
  return is_place ? AddNamed(editor, kNoInstance, "ServerStorage", "ServerStorage") : kNoInstance;
}

void AddMarker(DocumentEditor& editor, InstanceId folder, const Conflict& conflict,
               InstanceId marked) {
  constexpr size_t kLongestName = 100;  // Studio's limit.
  std::string name = Concat(conflict.path.empty() ? "(file)" : conflict.path.back(), " ",
                            conflict.property.empty() ? ConflictKindName(conflict.kind)
                                                      : std::string_view(conflict.property));
  if (name.size() > kLongestName) name = ConflictKindName(conflict.kind);
  const InstanceId id = AddNamed(editor, folder, "ObjectValue", name);
  editor.Set(id, "Value", Type::kRef, marked);
  Arena& arena = editor.arena();
  const auto text = [&](std::string_view value) {
    constexpr size_t kLongestText = 10'000;  // The report has the whole of it.
    return Store(
        arena, Type::kString,
        arena.Copy(value.size() <= kLongestText ? value
                                                : Concat(value.substr(0, kLongestText), "...")));
  };
  const Attributes attributes{{{"Base", text(conflict.base)},
                               {"Ours", text(conflict.ours)},
                               {"Path", text(PathText(conflict.path))},
                               {"Theirs", text(conflict.theirs)}}};
  editor.Set(id, kAttributesProperty, Type::kBinaryString, EncodeAttributes(attributes, arena));
}

// The names of a path, of which the last may be an attribute: `Car.Body.@Speed`.
absl::StatusOr<std::vector<std::string>> ParseWinnerPath(std::string_view text) {
  const size_t dot = text.rfind(".@");
  if (dot == std::string_view::npos || text.ends_with(']')) return ParsePath(text);
  GD_ASSIGN_OR_RETURN(std::vector<std::string> path, ParsePath(text.substr(0, dot)));
  path.emplace_back(text.substr(dot + 1));
  return path;
}

}  // namespace

bool ConflictLog::Rule::Covers(const Conflict& conflict) const {
  std::vector<std::string_view> names(conflict.path.begin(), conflict.path.end());
  if (!conflict.property.empty()) names.emplace_back(conflict.property);
  return path.size() <= names.size() && std::equal(path.begin(), path.end(), names.begin());
}

absl::StatusOr<ConflictLog> ConflictLog::Create(const MergeOptions& options) {
  ConflictLog log;
  for (const ConflictWinner winner : {ConflictWinner::kOurs, ConflictWinner::kTheirs}) {
    for (const std::string& text :
         winner == ConflictWinner::kOurs ? options.ours : options.theirs) {
      GD_ASSIGN_OR_RETURN(std::vector<std::string> path, ParseWinnerPath(text));
      if (std::ranges::any_of(log.rules_, [&](const Rule& rule) {
            return rule.path == path && rule.winner != winner;
          })) {
        return absl::InvalidArgumentError(
            Concat(Printable(text), " is given to both --ours and --theirs. Choose one."));
      }
      log.rules_.push_back({std::move(path), winner, text});
    }
  }
  if (options.elsewhere) log.rules_.push_back({{}, *options.elsewhere});
  std::ranges::stable_sort(log.rules_, std::greater(),
                           [](const Rule& rule) { return rule.path.size(); });
  return log;
}

Conflict ConflictLog::At(ConflictKind kind, const View& view, InstanceId id,
                         std::string_view property) {
  const std::vector<std::string_view> names = PathNames(view.document(), id);
  return {
      kind, std::string(view.class_name(id)), {names.begin(), names.end()}, std::string(property)};
}

std::optional<ConflictWinner> ConflictLog::WinnerOf(const Conflict& conflict) const {
  for (const Rule& rule : rules_) {
    if (rule.Covers(conflict)) return rule.winner;
  }
  return std::nullopt;
}

bool ConflictLog::TheirsWins(Conflict conflict, InstanceId marked) {
  for (Rule& rule : rules_) rule.met_conflict = rule.met_conflict || rule.Covers(conflict);
  const std::optional<ConflictWinner> winner = WinnerOf(conflict);
  if (winner) {
    ++resolved_count_;
  } else {
    conflicts_.push_back(std::move(conflict));
    marked_.push_back(marked);
  }
  return winner == ConflictWinner::kTheirs;
}

void ConflictLog::Finish(DocumentEditor& editor, Merged& merged) && {
  if (!conflicts_.empty()) {
    const InstanceId folder =
        AddNamed(editor, ParentForMarkers(editor), "Folder", "GoldendiffConflicts");
    for (size_t i = 0; i < conflicts_.size(); ++i) {
      AddMarker(editor, folder, conflicts_[i], marked_[i]);
    }
  }
  for (const Rule& rule : rules_) {
    if (rule.met_conflict || rule.path.empty()) continue;
    merged.warnings.push_back(Concat("there is no conflict at or below ", Printable(rule.text),
                                     ". Give a path as the list of conflicts spells it."));
  }
  merged.conflicts = std::move(conflicts_);
  merged.resolved_count = resolved_count_;
}

}  // namespace gd
