#ifndef GOLDENDIFF_DIFF_REPORT_HTML_WORLD_DATA_H_
#define GOLDENDIFF_DIFF_REPORT_HTML_WORLD_DATA_H_

#include <string>

#include "absl/status/statusor.h"
#include "diff/report/entries/report_options.h"
#include "diff/report/html/merged_tree.h"
#include "diff/script/diff.h"

namespace gd::inline diff {

struct WorldData {
  std::string json;  // As page/scene/world.js describes it. Empty if there is nothing to draw.
  bool has_changes = false;
};

// What the 3D view draws. Unless `verbose`, the unchanged parts and the meshes stop at a budget,
// and those nearest to the changes are kept. Fails only if cancelled.
absl::StatusOr<WorldData> MakeWorldData(const Diff& diff, const MergedTree& merged,
                                        const ReportOptions& options);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_REPORT_HTML_WORLD_DATA_H_
