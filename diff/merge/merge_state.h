#ifndef GOLDENDIFF_DIFF_MERGE_MERGE_STATE_H_
#define GOLDENDIFF_DIFF_MERGE_MERGE_STATE_H_

#include <vector>

#include "codec/model/editor.h"
#include "codec/model/value.h"
#include "diff/merge/branch.h"
#include "diff/merge/conflict_log.h"
#include "golden/view/view.h"

namespace gd {

// One instance on the three sides. `base` is kNoInstance for one that both sides added.
struct Versions {
  InstanceId base, ours, theirs;
};

// A merge in the making. It edits ours, so an id of ours is also an id in the result.
struct MergeState {
  Branch ours, theirs;
  ConflictLog log;
  DocumentEditor editor{ours.view().shared_document()};
  // By theirs' id: the instance in the result, if there is one.
  std::vector<InstanceId> result_ids = std::vector(theirs.view().instance_count(), kNoInstance);
  // By base id: theirs' changes to it stay out, since its match is in doubt.
  std::vector<bool> frozen = std::vector<bool>(ours.base().instance_count());

  const View& base() const { return ours.base(); }
  InstanceId ResultOf(InstanceId theirs_id) const {
    return theirs_id == kNoInstance ? theirs_id : result_ids[theirs_id];
  }
  // Whether theirs' instance, which may stand for the roots' parent, is missing from the result.
  bool IsLeftOut(InstanceId theirs_id) const {
    return theirs_id != kNoInstance && result_ids[theirs_id] == kNoInstance;
  }
  bool IsFrozen(InstanceId base_id) const { return base_id != kNoInstance && frozen[base_id]; }
};

}  // namespace gd

#endif  // GOLDENDIFF_DIFF_MERGE_MERGE_STATE_H_
