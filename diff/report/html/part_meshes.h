#ifndef GOLDENDIFF_DIFF_REPORT_HTML_PART_MESHES_H_
#define GOLDENDIFF_DIFF_REPORT_HTML_PART_MESHES_H_

#include <cstddef>
#include <span>

#include "diff/report/html/merged_tree.h"
#include "diff/report/html/mesh_table.h"
#include "diff/report/html/part_record.h"
#include "diff/script/diff.h"

namespace gd::inline diff {

// Gives each stand-in the mesh that its file holds, or else its collision hulls. Once the table has
// `size_limit` bytes, no more are added, so the parts that matter most should come first.
void FindPartMeshes(const Diff& diff, const MergedTree& merged, size_t size_limit,
                    std::span<PartRecord> parts, MeshTable& table);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_REPORT_HTML_PART_MESHES_H_
