#ifndef GOLDENDIFF_TESTING_ORACLES_MEANT_TREE_H_
#define GOLDENDIFF_TESTING_ORACLES_MEANT_TREE_H_

#include <array>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "codec/model/editor.h"
#include "testing/oracles/meant_merge.h"

// The first half of MergeByTrueIdentity(): which instances the merged model has, under which
// parents and in which order. A "node" is an id in the editor, so a base id is a node too. Side 0
// is ours and side 1 is theirs: `tree.IdOn(1, door)` is the door in their file.
namespace gd::inline harness {

class MeantTree {
 public:
  MeantTree(const std::shared_ptr<const Document>& base, const std::array<TrueBranch, 2>& branches,
            Random& choices);

  DocumentEditor& editor() { return editor_; }
  const Document& document(int side) const { return branches_[side].view->document(); }
  InstanceId NodeOf(int side, InstanceId id) const;
  InstanceId IdOn(int side, InstanceId node) const;
  // Whether this side added the node to its merged parent, or moved it there.
  bool Brought(int side, InstanceId node) const;

  // The side that has a new node where it belongs. If both added it, one may have dragged it too.
  int SourceOfAddition(InstanceId node) const;

  void Disagree(std::string_view about, InstanceId node);
  const std::string& disagreement() const { return disagreement_; }
  const std::vector<std::vector<InstanceId>>& orders() const { return orders_; }

 private:
  InstanceId ParentOn(int side, InstanceId node) const;
  bool HasNewPath(int side, InstanceId id) const;
  bool HasNamesake(int side, InstanceId id) const;
  bool Reordered(int side, InstanceId parent_node) const;
  bool Drags(int side, InstanceId node) const;
  bool AreEqualOnceDragged(InstanceId parent, std::array<InstanceId, 2> ids) const;
  InstanceId OurEquivalent(InstanceId their_id);
  void AddNodes(int side);
  void PlaceBaseNode(InstanceId node);
  void OrderChildren(int side, InstanceId parent_id);

  const Document& base_;
  const std::array<TrueBranch, 2>& branches_;
  Random& choices_;
  DocumentEditor editor_;
  std::array<std::vector<InstanceId>, 2> nodes_, ids_;  // By the side's id, and by node.
  std::array<std::vector<uint64_t>, 2> hashes_;
  std::vector<std::vector<InstanceId>> orders_;
  std::string disagreement_;
};

}  // namespace gd::inline harness

#endif  // GOLDENDIFF_TESTING_ORACLES_MEANT_TREE_H_
