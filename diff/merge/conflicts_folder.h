#ifndef GOLDENDIFF_DIFF_MERGE_CONFLICTS_FOLDER_H_
#define GOLDENDIFF_DIFF_MERGE_CONFLICTS_FOLDER_H_

#include "diff/merge/merge_state.h"

// Lets someone settle conflicts in Studio alone. The merged file gets a folder like this:
//
//   Folder GoldendiffConflicts
//     ObjectValue "Drive Source"   Points to the script, and has the three versions as attributes.
//       Script Drive               Theirs' version, disabled.
//       ModuleScript "Drive with conflict markers"
namespace gd::inline diff {

// Adds the folder for the open conflicts, if there are any.
void AddConflictsFolder(MergeState& state);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_MERGE_CONFLICTS_FOLDER_H_
