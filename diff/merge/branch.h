#ifndef GOLDENDIFF_DIFF_MERGE_BRANCH_H_
#define GOLDENDIFF_DIFF_MERGE_BRANCH_H_

#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "base/execution.h"
#include "base/hash_table.h"
#include "codec/model/value.h"
#include "diff/merge/disputes.h"
#include "diff/merge/minor_changes.h"
#include "diff/script/diff.h"
#include "golden/view/view.h"

// One side of a merge: its diff from the base, indexed by instance.
//
//   if (ours.FromBase(door) == kNoInstance && theirs.touch(door) != Touch::kNone) {
//     // Ours removed the door, and theirs still wants it.
//   }
namespace gd::inline diff {

// The first thing that a branch did to an instance of the base, short of removing it. A minor
// change is none of these.
enum class Touch : uint8_t { kNone, kEdited, kMoved, kGivenChild, kReferenced, kDisputed };

class Branch {
 public:
  Branch(Diff diff, const MinorChanges& minor, const Disputes& disputes);

  const View& base() const { return *diff_.old_view; }
  const View& view() const { return *diff_.new_view; }
  const Diff& diff() const { return diff_; }
  Diff TakeDiff() && { return std::move(diff_); }

  // Both give kNoInstance for kNoInstance, and for an instance that the other file lacks. Unlike
  // the diff, they also pair the instances that views hide, since a merge keeps those.
  InstanceId FromBase(InstanceId base_id) const {
    return base_id == kNoInstance ? base_id : from_base_[base_id];
  }
  InstanceId ToBase(InstanceId id) const { return id == kNoInstance ? id : to_base_[id]; }
  Certainty certainty(InstanceId base_id) const {
    return diff_.matching.reasons[base_id].certainty;
  }

  // The move, the rename and the sets of an instance, minor ones too.
  std::span<const Change> ChangesOf(InstanceId base_id) const;
  // The change must be one of this branch's own.
  bool IsMinor(const Change& change) const { return is_minor_[&change - diff_.changes.data()]; }
  bool Moved(InstanceId base_id) const;
  bool Edited(InstanceId base_id, std::string_view property) const;  // Not by a minor change.
  Touch touch(InstanceId base_id) const { return touches_[base_id]; }
  // Whether the branch gave the instance a child, or made something refer to it.
  bool IsUsed(InstanceId base_id) const { return is_used_[base_id]; }
  // Whether the branch touched or removed the instance or one of its descendants.
  bool ChangedWithin(InstanceId base_id) const { return changed_within_[base_id]; }

  // The instances of the base that went with a removed one, itself first.
  std::vector<InstanceId> RemovedWith(InstanceId base_root) const;

 private:
  void PairHiddenInstances();
  void PairHiddenChildren(InstanceId base_parent);
  void IndexChanges(const MinorChanges& minor);
  std::vector<bool> FindFilledInValues() const;
  void NoteReferences();
  void NoteTouch(InstanceId base_id, Touch touch);

  Diff diff_;
  std::vector<InstanceId> from_base_, to_base_;
  HashMap<InstanceId, std::span<const Change>> changes_;
  std::vector<bool> is_minor_;
  std::vector<Touch> touches_;
  std::vector<bool> is_used_, changed_within_;
};

// Writes the changes again, after the caller has replaced the diff's views or its matching.
absl::Status RewriteChanges(Diff& diff, const Execution& execution);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_MERGE_BRANCH_H_
