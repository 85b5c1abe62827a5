#ifndef GOLDENDIFF_DIFF_REPORT_HTML_MERGED_TREE_H_
#define GOLDENDIFF_DIFF_REPORT_HTML_MERGED_TREE_H_

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "codec/model/tree.h"
#include "codec/model/value.h"
#include "diff/causes/cause.h"
#include "diff/script/diff.h"

namespace gd::inline diff {

using NodeId = uint32_t;  // In a MergedTree's pre-order.

// The page knows these numbers. Of two marks on one instance, the higher counts.
enum class NodeMark : uint8_t {
  kNone,
  kResaved,  // Differs only as saving can make it differ, such as by rounding.
  kEdited,   // Has other properties.
  kPlaced,   // Stands elsewhere in the world.
  kMoved,    // Has another parent, name or order.
  kAdded,
  kRemoved,
};

// The new tree, with each removed instance below what became of its parent. Siblings sort by name,
// unless their order counts. Changes to the file itself get a root of their own.
struct MergedTree {
  struct Node {
    InstanceId old_id = kNoInstance, new_id = kNoInstance;
    std::string_view name, class_name;
    NodeMark mark = NodeMark::kNone;
  };

  Tree tree;
  std::vector<Node> nodes;
  // By InstanceId; kNoInstance for one that is left out.
  std::vector<NodeId> node_of_old, node_of_new;
  // By index into Diff::changes.
  std::vector<NodeId> node_of_change;
  std::vector<NodeMark> mark_of_change;
};

absl::StatusOr<MergedTree> MergeTrees(const Diff& diff, std::span<const Cause> causes);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_REPORT_HTML_MERGED_TREE_H_
