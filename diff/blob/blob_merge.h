#ifndef GOLDENDIFF_DIFF_BLOB_BLOB_MERGE_H_
#define GOLDENDIFF_DIFF_BLOB_BLOB_MERGE_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "codec/blob/registry.h"

// Merges a blob that both sides changed: terrain voxel by voxel, and a small blob field by field.
//
//   const auto merged = MergeBlob(BlobKind::kMaterialColors, {base, ours, theirs},
//                                 [](const BlobConflict&) { return false; });
namespace gd::inline diff {

struct BlobVersions {
  std::string_view base, ours, theirs;
};

// Printable text for people.
struct BlobConflict {
  std::string place;  // A region's bounds in studs, or a field's name.
  std::string base, ours, theirs;
};

struct MergedBlob {
  std::string bytes;  // Every clean edit, and the winner's value at each conflict.
  std::vector<BlobConflict> conflicts;
};

// Says whether theirs wins a conflict. It must have no effect, since a merge can still give up.
using TheirsWinsInBlob = absl::FunctionRef<bool(const BlobConflict&)>;

// Nothing if a version does not decode, or the edits cannot be told apart. The whole value is then
// in conflict.
std::optional<MergedBlob> MergeBlob(BlobKind kind, const BlobVersions& versions,
                                    TheirsWinsInBlob theirs_wins);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_BLOB_BLOB_MERGE_H_
