#include "diff/merge/unsettled.h"

#include "diff/merge/merge.h"

namespace gd::inline diff {

bool HoldsConflicts(const Document& document) {
  for (InstanceId id = 0; id < document.instance_count(); ++id) {
    if (document.class_name(id) == "Folder" && document.name(id) == kConflictsFolderName) {
      return true;
    }
  }
  return false;
}

}  // namespace gd::inline diff
