#ifndef GOLDENDIFF_DIFF_MERGE_BRANCH_H_
#define GOLDENDIFF_DIFF_MERGE_BRANCH_H_

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "base/hash_table.h"
#include "codec/model/value.h"
#include "diff/script/diff.h"
#include "golden/view/view.h"

namespace gd {

// What a branch did to an instance of base, short of removing it.
enum class Touch : uint8_t { kNone, kEdited, kMoved, kGivenChild, kReferenced };

// A hash of the instance's UniqueId, or 0 if it has none.
uint64_t IdentityOf(const View& view, InstanceId id);

// One side of a merge: its diff from base, indexed by instance. Instances that the view hides are
// matched too, since a merge keeps them.
class Branch {
 public:
  explicit Branch(Diff diff);

  const View& base() const { return *diff_.old_view; }
  const View& view() const { return *diff_.new_view; }
  const Diff& diff() const { return diff_; }

  // Both give kNoInstance for kNoInstance, and for an instance that the other lacks.
  InstanceId FromBase(InstanceId base_id) const {
    return base_id == kNoInstance ? base_id : diff_.matching.old_to_new[base_id];
  }
  InstanceId ToBase(InstanceId id) const {
    return id == kNoInstance ? id : diff_.matching.new_to_old[id];
  }

  // The move, rename and sets of an instance.
  std::span<const Change> Edits(InstanceId base_id) const;
  bool Did(Operation operation, InstanceId base_id) const;
  bool Set(std::string_view property, InstanceId base_id) const;
  Touch touch(InstanceId base_id) const { return touches_[base_id]; }

  // The instances of base that went with a removed one, itself first.
  std::vector<InstanceId> RemovedWith(InstanceId base_root) const;

 private:
  void MatchHiddenChildren(InstanceId base_parent);
  void NoteTouch(InstanceId base_id, Touch touch);

  Diff diff_;
  HashMap<InstanceId, std::span<const Change>> edits_;
  std::vector<Touch> touches_;
};

}  // namespace gd

#endif  // GOLDENDIFF_DIFF_MERGE_BRANCH_H_
