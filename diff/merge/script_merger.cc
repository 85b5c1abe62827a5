#include "diff/merge/script_merger.h"

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/status.h"
#include "diff/merge/result_values.h"
#include "diff/sequence/line_merge.h"

namespace gd::inline diff {

absl::StatusOr<std::string> MergeScript(MergeState& state, const Versions& ids,
                                        const Execution& execution) {
  const auto source = [&](Version version, InstanceId id) {
    return id != kNoInstance ? TextOf(state.view(version).document().Find(id, kSourceProperty))
                             : "";
  };
  const auto merge = [&](absl::FunctionRef<LineChoice(const LineConflict&)> choose) {
    return MergeLines(source(Version::kBase, ids.base), source(Version::kOurs, ids.ours),
                      source(Version::kTheirs, ids.theirs), choose, execution);
  };
  ConflictLog& log = state.log;
  LoggedConflict entry = log.At(ConflictKind::kScript, Version::kOurs, ids.ours, kSourceProperty);
  entry.conflict.offers_both = true;
  entry.copied = {ids.theirs};
  entry.copies_descendants = false;

  const size_t first_open = log.open().size();
  std::vector<LineChoice> choices;  // With markers where a conflict stays open.
  GD_ASSIGN_OR_RETURN(
      MergedLines merged, merge([&](const LineConflict& lines) {
        entry.conflict.line = lines.line;
        entry.conflict.base = lines.base;
        entry.conflict.ours = lines.ours;
        entry.conflict.theirs = lines.theirs;
        const size_t open_count = log.open().size();
        const Choice choice = log.Decide(entry);
        const LineChoice line_choice = choice == Choice::kTheirs ? LineChoice::kTheirs
                                       : choice == Choice::kBoth ? LineChoice::kBoth
                                                                 : LineChoice::kOurs;
        choices.push_back(log.open().size() > open_count ? LineChoice::kMarkers : line_choice);
        return line_choice;
      }));
  if (const std::string* edited = log.EditedSource(entry)) return *edited;
  if (log.open().size() == first_open) return std::move(merged.text);

  auto next = choices.begin();
  GD_ASSIGN_OR_RETURN(MergedLines marked, merge([&](const LineConflict&) { return *next++; }));
  // As in git, markers in a base differ from whatever each side has there.
  if (log.makes_base()) return std::move(marked.text);
  const auto marked_source = std::make_shared<const std::string>(std::move(marked.text));
  for (size_t i = first_open; i < log.open().size(); ++i) {
    log.open()[i].conflict.marked_source = marked_source;
  }
  return std::move(merged.text);
}

}  // namespace gd::inline diff
