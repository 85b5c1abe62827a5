#ifndef GOLDENDIFF_DIFF_MERGE_FILE_EXTRAS_H_
#define GOLDENDIFF_DIFF_MERGE_FILE_EXTRAS_H_

#include "diff/merge/merge_state.h"

// Merges what a file holds beside its instances and their properties. For example, a part that
// theirs added keeps its XML referent, so that the text of the file changes little.
namespace gd::inline diff {

// Metadata and unknown chunks, and the referents and service marks of what theirs added.
void MergeFileExtras(MergeState& state);

// Studio crashes on a repeated UniqueId. The first holder keeps it, so ours' instances do.
void RenewRepeatedUniqueIds(DocumentEditor& editor);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_MERGE_FILE_EXTRAS_H_
