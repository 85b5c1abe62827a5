#ifndef GOLDENDIFF_DIFF_MERGE_BLOB_MERGER_H_
#define GOLDENDIFF_DIFF_MERGE_BLOB_MERGER_H_

#include "diff/merge/merge_state.h"
#include "diff/merge/property_groups.h"
#include "diff/merge/saved_properties.h"

// Merges the inside of a packed value that both sides edited. If ours raises a hill and theirs digs
// a lake, the terrain gets both. Each region or field that they set in two ways is one conflict.
namespace gd::inline diff {

// Takes what each side changed in one group of properties. Returns false, and changes nothing, if
// that is more than one packed value, or if we cannot merge its inside.
bool MergeInsideBlob(MergeState& state, const Versions& ids, const GroupChange& ours,
                     const GroupChange& theirs, SavedProperties& saved);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_MERGE_BLOB_MERGER_H_
