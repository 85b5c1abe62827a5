#ifndef GOLDENDIFF_DIFF_BLOB_FIELD_MERGE_H_
#define GOLDENDIFF_DIFF_BLOB_FIELD_MERGE_H_

#include <optional>

#include "diff/blob/blob_merge.h"

// MergeBlob() for the blobs that fields.h divides into fields. If each side adds a collision group,
// the result has both. A field that they set in two ways is a conflict, and so is a field that one
// side removes while the other edits what it owns.
namespace gd::inline diff {

std::optional<MergedBlob> MergeFields(BlobKind kind, const BlobVersions& versions,
                                      TheirsWinsInBlob theirs_wins);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_BLOB_FIELD_MERGE_H_
