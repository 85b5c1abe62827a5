#ifndef GOLDENDIFF_DIFF_TREE_MATCHING_H_
#define GOLDENDIFF_DIFF_TREE_MATCHING_H_

#include <vector>

#include "codec/value.h"

namespace gd {

// Which old instance became which new one. kNoInstance means removed, added or hidden.
struct Matching {
  std::vector<InstanceId> old_to_new, new_to_old;
};

}  // namespace gd

#endif  // GOLDENDIFF_DIFF_TREE_MATCHING_H_
