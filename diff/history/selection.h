// The subtrees that a user has picked from a file, to extract or to restore.
//
//   SubtreeSelection(place.tree, {{handle, door}}).roots()  // Just the door, which holds the
//   handle.
#ifndef GOLDENDIFF_DIFF_HISTORY_SELECTION_H_
#define GOLDENDIFF_DIFF_HISTORY_SELECTION_H_

#include <algorithm>
#include <span>
#include <vector>

#include "codec/model/tree.h"
#include "codec/model/value.h"

namespace gd::inline diff {

class SubtreeSelection {
 public:
  // `picked` may have any order, repeats, and kNoInstance, which picks nothing.
  SubtreeSelection(const Tree& tree, std::span<const InstanceId> picked) : members_(tree.size()) {
    std::vector<InstanceId> sorted(picked.begin(), picked.end());
    std::ranges::sort(sorted);
    for (const InstanceId root : sorted) {
      if (root == kNoInstance || members_[root]) continue;
      roots_.push_back(root);
      std::fill(members_.begin() + root, members_.begin() + tree.end(root), true);
    }
  }

  // In file order, and none below another.
  const std::vector<InstanceId>& roots() const { return roots_; }
  bool contains(InstanceId id) const { return id != kNoInstance && members_[id]; }

 private:
  std::vector<InstanceId> roots_;
  std::vector<bool> members_;
};

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_HISTORY_SELECTION_H_
