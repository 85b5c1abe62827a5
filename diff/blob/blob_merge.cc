#include "diff/blob/blob_merge.h"

#include <optional>

#include "diff/blob/field_merge.h"
#include "diff/blob/terrain_merge.h"

namespace gd::inline diff {

std::optional<MergedBlob> MergeBlob(BlobKind kind, const BlobVersions& versions,
                                    TheirsWinsInBlob theirs_wins) {
  return kind == BlobKind::kSmoothGrid ? MergeTerrain(versions, theirs_wins)
                                       : MergeFields(kind, versions, theirs_wins);
}

}  // namespace gd::inline diff
