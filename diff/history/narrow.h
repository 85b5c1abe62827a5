// What a diff says about one instance, for following it from revision to revision.
//
//   const InstanceId old_door = diff->matching.new_to_old[door];
//   const Diff of_door = NarrowDiff(diff, {old_door, door});  // A report of just the door.
#ifndef GOLDENDIFF_DIFF_HISTORY_NARROW_H_
#define GOLDENDIFF_DIFF_HISTORY_NARROW_H_

#include <memory>
#include <string_view>

#include "codec/model/value.h"
#include "diff/script/diff.h"

namespace gd::inline diff {

struct DiffScope {
  // With all that is below them. One may be kNoInstance; both mean the whole file.
  InstanceId old_root = kNoInstance, new_root = kNoInstance;
  // If not empty, only this property counts, and the addition or removal of a root. "Name" stands
  // for renames, and "Parent" for moves.
  std::string_view property;
};

// The changes in the scope, and those that the whole diff leaves implied: that a root came or went
// with an ancestor, and that a removal cleared a reference. It counts no hidden differences.
Diff NarrowDiff(const std::shared_ptr<const Diff>& whole, const DiffScope& scope);

// Whether the files leave it open what became of an old instance, or where a new one came from.
bool IsFateInDoubt(const Diff& diff, InstanceId old_id);
bool IsOriginInDoubt(const Diff& diff, InstanceId new_id);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_HISTORY_NARROW_H_
