#include "diff/report/html/overview.h"

#include <cstddef>
#include <string>

#include "absl/status/statusor.h"
#include "base/status.h"
#include "base/text.h"
#include "diff/report/describer.h"
#include "diff/report/entry.h"
#include "diff/report/html/json_pool.h"
#include "diff/report/html/merged_tree.h"
#include "diff/report/outline.h"
#include "diff/report/report.h"
#include "diff/script/diff.h"

namespace gd {

absl::StatusOr<std::string> OverviewJson(const Diff& diff, const MergedTree& merged,
                                         const ReportOptions& options) {
  ReportOptions brief = options;
  brief.verbose = false;
  brief.context_line_count = 0;
  const ChangeOutline outline(diff, brief.verbose);
  Describer describer(diff, brief);
  JsonArray entries;
  for (size_t item = 0; item < outline.size(); ++item) {
    GD_ASSIGN_OR_RETURN(const ReportEntry entry, describer.Describe(outline[item]));
    JsonArray lines;
    if (!entry.action.empty()) lines.Add(PhraseJson(entry.action));
    for (const EntryLine& line : entry.lines) {
      if (line.kind == EntryLine::Kind::kProperty) lines.Add(PhraseJson(line.phrase));
    }
    const ChangeOutline::Row& row = outline[item].front();
    const NodeId changed = merged.node_of_change[row.changes.front()];
    const bool moved_whole = row.motion != nullptr && row.motion->roots.size() == 1;
    entries.Add(
        Concat(R"({"node":)", moved_whole ? merged.node_of_new[row.motion->roots.front()] : changed,
               R"(,"mark":)", static_cast<int>(merged.nodes[changed].mark), R"(,"subject":)",
               PhraseJson(entry.subject), R"(,"lines":)", lines.Finish(), "}"));
  }
  return entries.Finish();
}

}  // namespace gd
