#ifndef GOLDENDIFF_DIFF_REPORT_HTML_TERRAIN_RECORDS_H_
#define GOLDENDIFF_DIFF_REPORT_HTML_TERRAIN_RECORDS_H_

#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "base/execution.h"
#include "diff/report/html/merged_tree.h"
#include "diff/report/html/mesh_table.h"
#include "diff/report/html/part_record.h"
#include "diff/script/diff.h"

namespace gd::inline diff {

// Terrain as records with meshes: one for each material in each region, and further ones around the
// voxels that were added, dug out or repainted. It is finest where it changed and around the
// changed parts, and as coarse elsewhere as keeps the page small. Fails only if cancelled.
absl::StatusOr<std::vector<PartRecord>> TerrainRecords(const Diff& diff, const MergedTree& merged,
                                                       std::span<const PartRecord> changed_parts,
                                                       const Execution& execution,
                                                       MeshTable& table);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_REPORT_HTML_TERRAIN_RECORDS_H_
