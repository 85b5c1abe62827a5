#ifndef GOLDENDIFF_DIFF_MERGE_MERGE_STATE_H_
#define GOLDENDIFF_DIFF_MERGE_MERGE_STATE_H_

#include <optional>
#include <vector>

#include "base/hash_table.h"
#include "codec/model/editor.h"
#include "codec/model/value.h"
#include "diff/merge/branch.h"
#include "diff/merge/conflict_log.h"
#include "diff/merge/disputes.h"
#include "diff/merge/minor_changes.h"
#include "golden/view/churn.h"
#include "golden/view/view.h"

// What the steps of a merge share. A merge edits a copy of ours, so an id in ours is also an id in
// the result. Theirs' ids must be translated:
//
//   state.editor.Move(state.ResultOf(theirs_door), state.ResultOf(theirs_shed));
namespace gd::inline diff {

// One instance in the three files. `base` is kNoInstance for one that both sides added.
struct Versions {
  InstanceId base, ours, theirs;
};

class MergeState {
 public:
  MergeState(Branch ours, Branch theirs, ConflictLog log, const MinorChanges& minor,
             const Disputes& disputes);

  const View& base() const { return ours.base(); }
  const View& view(Version version) const {
    return version == Version::kBase ? base() : (version == Version::kOurs ? ours : theirs).view();
  }

  // The instance of the result that stands for one of a file, or kNoInstance, and the reverse.
  InstanceId ResultOf(InstanceId theirs_id) const {
    return theirs_id == kNoInstance ? theirs_id : result_ids_[theirs_id];
  }
  InstanceId ResultOf(Version version, InstanceId id) const;
  InstanceId IdIn(Version version, InstanceId result) const;
  void Pair(InstanceId theirs_id, InstanceId result);

  // Whether theirs' instance is missing from the result. The parent of the roots never is.
  bool IsLeftOut(InstanceId theirs_id) const {
    return theirs_id != kNoInstance && result_ids_[theirs_id] == kNoInstance;
  }
  bool IsFrozen(InstanceId base_id) const { return base_id != kNoInstance && frozen[base_id]; }

  // The parent that a side gives an instance, if the side has the instance and the result has that
  // parent. Both are ids of the result.
  std::optional<InstanceId> ParentIn(Version side, InstanceId result) const;
  // Gives an instance that parent, unless it is gone or lies inside the instance.
  bool MoveAsIn(Version side, InstanceId result);

  // Whether a difference between ours' and theirs' instance is one that nobody meant.
  bool DifferLittle(InstanceId ours_id, InstanceId theirs_id,
                    const PropertyDifference& difference) const;

  Branch ours, theirs;
  ConflictLog log;
  const MinorChanges& minor;
  const Disputes& disputes;
  DocumentEditor editor;
  // By base id. Theirs' changes to these stay out, since nothing says which instance they are for.
  std::vector<bool> frozen;
  // From an instance that lost a conflict to the one that took its name.
  HashMap<InstanceId, InstanceId> replacements;

 private:
  std::vector<InstanceId> result_ids_;  // By theirs' id.
  std::vector<InstanceId> theirs_ids_;  // By the result's id.
  mutable ChurnFinder churn_;           // Of ours against theirs.
};

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_MERGE_MERGE_STATE_H_
