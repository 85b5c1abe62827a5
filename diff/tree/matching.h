#ifndef GOLDENDIFF_DIFF_TREE_MATCHING_H_
#define GOLDENDIFF_DIFF_TREE_MATCHING_H_

#include <utility>
#include <vector>

#include "codec/value.h"

namespace gd {

// Which old instance became which new one. kNoInstance means removed, added or hidden.
struct Matching {
  std::vector<InstanceId> old_to_new, new_to_old;
  // Old instances that could trade fates and explain the change just as well. A diff is sound
  // either way, but a merge must not build on such a choice.
  std::vector<std::pair<InstanceId, InstanceId>> rivals;
};

}  // namespace gd

#endif  // GOLDENDIFF_DIFF_TREE_MATCHING_H_
