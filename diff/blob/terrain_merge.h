#ifndef GOLDENDIFF_DIFF_BLOB_TERRAIN_MERGE_H_
#define GOLDENDIFF_DIFF_BLOB_TERRAIN_MERGE_H_

#include <optional>

#include "diff/blob/blob_merge.h"

// MergeBlob() for a `SmoothGrid`. A voxel that the sides set in two ways is in conflict, and such
// voxels that lie together are one conflict. If ours adds a hill and theirs digs a hole beside it,
// the result has both.
namespace gd::inline diff {

std::optional<MergedBlob> MergeTerrain(const BlobVersions& versions, TheirsWinsInBlob theirs_wins);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_BLOB_TERRAIN_MERGE_H_
