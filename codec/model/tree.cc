#include "codec/model/tree.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "base/limits.h"

namespace gd::inline codec {

Tree::Tree(std::vector<InstanceId> parents) : parents_(std::move(parents)), ends_(parents_.size()) {
  for (InstanceId id = size(); id-- > 0;) {
    ends_[id] = std::max(ends_[id], id + 1);
    const InstanceId parent = parents_[id];
    if (parent != kNoInstance) ends_[parent] = std::max(ends_[parent], ends_[id]);
  }
}

absl::StatusOr<NumberedTree> NumberInPreorder(std::span<const uint32_t> parents,
                                              std::span<const uint32_t> order, uint32_t max_depth) {
  struct Links {
    uint32_t first_child = kNoInstance;
    uint32_t next_sibling = kNoInstance;
  };
  std::vector<Links> links(parents.size());
  uint32_t first_root = kNoInstance;
  for (size_t i = order.size(); i-- > 0;) {
    const uint32_t node = order[i];
    uint32_t& first = parents[node] == kNoInstance ? first_root : links[parents[node]].first_child;
    links[node].next_sibling = std::exchange(first, node);
  }

  std::vector<InstanceId> ids(parents.size(), kNoInstance);
  std::vector<InstanceId> numbered_parents;
  numbered_parents.reserve(order.size());
  uint32_t depth = 1;
  for (uint32_t node = first_root; node != kNoInstance;) {
    if (depth > max_depth) return TooDeepError(max_depth);
    ids[node] = static_cast<InstanceId>(numbered_parents.size());
    numbered_parents.push_back(parents[node] == kNoInstance ? kNoInstance : ids[parents[node]]);
    if (links[node].first_child != kNoInstance) {
      node = links[node].first_child;
      ++depth;
      continue;
    }
    while (links[node].next_sibling == kNoInstance && parents[node] != kNoInstance) {
      node = parents[node];
      --depth;
    }
    node = links[node].next_sibling;
  }
  return NumberedTree{Tree(std::move(numbered_parents)), std::move(ids)};
}

}  // namespace gd::inline codec
