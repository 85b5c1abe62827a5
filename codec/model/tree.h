#ifndef GOLDENDIFF_CODEC_MODEL_TREE_H_
#define GOLDENDIFF_CODEC_MODEL_TREE_H_

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "codec/model/value.h"

namespace gd::inline codec {

// A forest numbered in pre-order: a subtree is a range of ids, and a loop that counts down meets
// children before their parents. kNoInstance stands for the parent of the roots.
class Tree {
 public:
  class Siblings {
   public:
    class Iterator {
     public:
      using iterator_category = std::forward_iterator_tag;
      using value_type = InstanceId;
      using difference_type = std::ptrdiff_t;
      using pointer = const InstanceId*;
      using reference = InstanceId;

      Iterator() = default;
      Iterator(const InstanceId* ends, InstanceId id) : ends_(ends), id_(id) {}
      InstanceId operator*() const { return id_; }
      Iterator& operator++() {
        id_ = ends_[id_];
        return *this;
      }
      Iterator operator++(int) {
        const Iterator before = *this;
        ++*this;
        return before;
      }
      bool operator==(const Iterator&) const = default;

     private:
      const InstanceId* ends_ = nullptr;
      InstanceId id_ = 0;
    };

    Siblings(Iterator first, Iterator last) : first_(first), last_(last) {}
    Iterator begin() const { return first_; }
    Iterator end() const { return last_; }
    bool empty() const { return first_ == last_; }

   private:
    Iterator first_, last_;
  };

  Tree() = default;

  // `parents` must be in pre-order already.
  explicit Tree(std::vector<InstanceId> parents);

  uint32_t size() const { return static_cast<uint32_t>(parents_.size()); }
  InstanceId parent(InstanceId id) const { return parents_[id]; }
  InstanceId end(InstanceId id) const { return id == kNoInstance ? size() : ends_[id]; }
  uint32_t descendant_count(InstanceId id) const { return end(id) - (id + 1); }
  bool Contains(InstanceId root, InstanceId id) const {
    return root == kNoInstance || (id >= root && id < ends_[root]);
  }
  // In file order. The first child is id + 1, which for kNoInstance wraps to 0.
  Siblings children(InstanceId id) const {
    return {{ends_.data(), id + 1}, {ends_.data(), end(id)}};
  }

 private:
  std::vector<InstanceId> parents_;
  std::vector<InstanceId> ends_;  // One past the last descendant.
};

struct NumberedTree {
  Tree tree;
  std::vector<InstanceId> ids;  // By node; kNoInstance for a node that no root reaches.
};

// Numbers a forest whose nodes have other labels. `parents[node]` is a node, or kNoInstance for a
// root. `order` lists each wanted node once, and siblings keep its order. A node in a cycle, or
// below one that `order` leaves out, is not reached. Fails past `max_depth`, a root's depth
// being 1.
absl::StatusOr<NumberedTree> NumberInPreorder(std::span<const uint32_t> parents,
                                              std::span<const uint32_t> order, uint32_t max_depth);

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_MODEL_TREE_H_
