#include "testing/oracles/meant_tree.h"

#include <algorithm>
#include <array>
#include <set>
#include <string_view>
#include <utility>
#include <vector>

#include "base/text.h"
#include "golden/schema/schema.h"
#include "testing/oracles/likeness.h"

namespace gd::inline harness {
namespace {

bool MayRepeat(std::string_view class_name, std::string_view name) {
  constexpr std::string_view kLeftUnnamed[] = {
      "Attachment",      "Beam",  "Constraint",    "FaceInstance", "JointInstance", "Light",
      "ParticleEmitter", "Trail", "WeldConstraint"};
  const auto is_a = [&](std::string_view base) { return ClassSchema(class_name).IsA(base); };
  return class_name == "Model" || is_a("BasePart") ||
         (name == class_name && std::ranges::any_of(kLeftUnnamed, is_a));
}

bool OnlyOneActs(std::string_view a, std::string_view b) {
  const auto both_are = [&](std::string_view kind) {
    return ClassSchema(a).IsA(kind) && ClassSchema(b).IsA(kind);
  };
  return both_are("UIGridStyleLayout") || both_are("Humanoid");
}

}  // namespace

MeantTree::MeantTree(const std::shared_ptr<const Document>& base,
                     const std::array<TrueBranch, 2>& branches, Random& choices)
    : base_(*base), branches_(branches), choices_(choices), editor_(base) {
  for (const int side : {0, 1}) {
    ids_[side] = branches[side].new_ids;
    nodes_[side] = OldIdsFrom(ids_[side], document(side).instance_count());
    hashes_[side] = SubtreeHashes(*branches[side].view);
  }
  for (const int side : {0, 1}) AddNodes(side);
  for (InstanceId node = 0; node < base_.instance_count(); ++node) PlaceBaseNode(node);
  for (InstanceId node = 0; node < editor_.instance_count(); ++node) {
    const InstanceId parent = editor_.parent(node);
    if (!editor_.is_removed(node) && parent != kNoInstance && editor_.is_removed(parent)) {
      Disagree("one side removed it, and the other put something in it", parent);
    }
  }
  for (const int side : {1, 0}) {
    OrderChildren(side, kNoInstance);
    for (InstanceId id = 0; id < nodes_[side].size(); ++id) OrderChildren(side, id);
  }
}

InstanceId MeantTree::NodeOf(int side, InstanceId id) const { return IdThrough(nodes_[side], id); }

InstanceId MeantTree::IdOn(int side, InstanceId node) const {
  return node < ids_[side].size() ? ids_[side][node] : kNoInstance;
}

InstanceId MeantTree::ParentOn(int side, InstanceId node) const {
  return NodeOf(side, document(side).tree.parent(IdOn(side, node)));
}

bool MeantTree::Brought(int side, InstanceId node) const {
  return IdOn(side, node) != kNoInstance && ParentOn(side, node) == editor_.parent(node) &&
         (node >= base_.instance_count() || base_.tree.parent(node) != editor_.parent(node));
}

bool MeantTree::Drags(int side, InstanceId node) const {
  while (node != kNoInstance && node >= base_.instance_count()) node = editor_.parent(node);
  return std::ranges::any_of(branches_[side].motions, [&](const PlantedMotion& motion) {
    return std::ranges::binary_search(motion.old_ids, node);
  });
}

int MeantTree::SourceOfAddition(InstanceId node) const {
  if (IdOn(0, node) == kNoInstance) return 1;
  if (IdOn(1, node) == kNoInstance || hashes_[0][IdOn(0, node)] == hashes_[1][IdOn(1, node)])
    return 0;
  if (Drags(0, node) != Drags(1, node)) return Drags(0, node) ? 0 : 1;
  return editor_.class_name(node) == "Model" ? static_cast<int>(choices_.Below(2)) : 0;
}

// Whether two additions are equal, once the drags of their parent have taken both along.
bool MeantTree::AreEqualOnceDragged(InstanceId parent, std::array<InstanceId, 2> ids) const {
  if (hashes_[0][ids[0]] == hashes_[1][ids[1]]) return true;
  const auto members = [&](int side) {
    std::set<InstanceId> nodes;
    for (const InstanceId id : document(side).tree.children(ids[side]))
      nodes.insert(nodes_[side][id]);
    return nodes;
  };
  // Two groups of the same instances are one, whatever else was done to those.
  if (document(0).class_name(ids[0]) == "Model" && !members(0).empty() && members(0) == members(1))
    return true;
  const uint32_t count = document(0).tree.descendant_count(ids[0]);
  if (Drags(0, parent) == Drags(1, parent) || count != document(1).tree.descendant_count(ids[1])) {
    return false;
  }
  const int side = Drags(0, parent) ? 0 : 1;
  const Document &dragged = document(side), &other = document(1 - side);
  while (parent >= base_.instance_count()) parent = editor_.parent(parent);
  Arena arena;
  for (InstanceId i = 0; i <= count; ++i) {
    const InstanceId id = ids[1 - side] + i;
    for (const Column& column : other.table_of(id).columns) {
      Value value = column[other.locations[id].row];
      if (!value || value.type() == Type::kRef) continue;
      for (const PlantedMotion& planted : branches_[side].motions) {
        if (!std::ranges::binary_search(planted.old_ids, parent)) continue;
        value = planted.motion.Carried(other.class_name(id), {column.name, value}, arena);
      }
      const Value wanted = dragged.Find(ids[side] + i, column.name);
      if (!wanted || !(Identical(value, wanted) || DiffersByRounding(value, wanted))) return false;
    }
  }
  return true;
}

void MeantTree::Disagree(std::string_view about, InstanceId node) {
  const Value name = editor_.Find(node, "Name");
  if (!disagreement_.empty()) return;
  disagreement_ = Concat(editor_.class_name(node), " ", name ? name.bytes() : "", ": ", about);
}

bool MeantTree::HasNewPath(int side, InstanceId id) const {
  const InstanceId node = nodes_[side][id];
  return node >= base_.instance_count() || base_.name(node) != document(side).name(id) ||
         base_.tree.parent(node) != NodeOf(side, document(side).tree.parent(id));
}

bool MeantTree::HasNamesake(int side, InstanceId id) const {
  const Document& file = document(side);
  return std::ranges::any_of(file.tree.children(file.tree.parent(id)), [&](InstanceId other) {
    return other != id && (file.name(other) == file.name(id) ||
                           OnlyOneActs(file.class_name(other), file.class_name(id)));
  });
}

// The instance of ours that is one with theirs, because both sides made the same thing or the same
// folder. Notes a disagreement if they gave one name to two things that cannot share it.
InstanceId MeantTree::OurEquivalent(InstanceId their_id) {
  const Document &ours = document(0), &theirs = document(1);
  const InstanceId parent = NodeOf(1, theirs.tree.parent(their_id));
  if (parent != kNoInstance && IdOn(0, parent) == kNoInstance) return kNoInstance;
  const bool is_new = nodes_[1][their_id] == kNoInstance;
  const bool parents_are_equal = parent != kNoInstance && parent >= base_.instance_count() &&
                                 AreEqualOnceDragged(parent, {IdOn(0, parent), IdOn(1, parent)});
  for (const InstanceId our_id : ours.tree.children(IdOn(0, parent))) {
    const InstanceId node = nodes_[0][our_id];
    const bool ours_is_new = node >= base_.instance_count();
    if (!HasNewPath(0, our_id) || node == nodes_[1][their_id]) continue;
    if (ours_is_new && IdOn(1, node) != kNoInstance) continue;
    // Theirs took it elsewhere, so its name is free here.
    if (!ours_is_new && IdOn(1, node) != kNoInstance && base_.tree.parent(node) == parent &&
        theirs.tree.parent(IdOn(1, node)) != theirs.tree.parent(their_id)) {
      continue;
    }
    const std::string_view our_class = ours.class_name(our_id);
    const std::string_view their_class = theirs.class_name(their_id);
    const bool same_name = ours.name(our_id) == theirs.name(their_id);
    if (!same_name && !OnlyOneActs(our_class, their_class)) continue;
    const bool had_namesakes = HasNamesake(0, our_id) || HasNamesake(1, their_id);
    if (is_new && ours_is_new && AreEqualOnceDragged(parent, {our_id, their_id})) {
      // Two builders who each add one more to a row may well have meant two.
      const bool may_be_two = had_namesakes || hashes_[0][our_id] != hashes_[1][their_id];
      if (parents_are_equal || !may_be_two || choices_.Below(2) == 0) return our_id;
    } else if (had_namesakes || (MayRepeat(our_class, ours.name(our_id)) &&
                                 MayRepeat(their_class, theirs.name(their_id)))) {
      continue;
    } else if (our_class == "Folder" && their_class == "Folder" && (is_new || ours_is_new)) {
      return our_id;
    } else {
      Disagree(Concat("both sides made a ", theirs.name(their_id), " here"), node);
    }
  }
  return kNoInstance;
}

void MeantTree::AddNodes(int side) {
  const Document& file = document(side);
  for (InstanceId id = 0; id < file.instance_count(); ++id) {
    if (!HasNewPath(side, id)) continue;
    InstanceId& node = nodes_[side][id];
    const InstanceId our_id = side == 1 ? OurEquivalent(id) : kNoInstance;
    if (node == kNoInstance) {
      node = our_id != kNoInstance
                 ? nodes_[0][our_id]
                 : editor_.Add(NodeOf(side, file.tree.parent(id)), file.class_name(id));
      ids_[side].resize(editor_.instance_count(), kNoInstance);
      if (node >= base_.instance_count()) ids_[side][node] = id;
    } else if (our_id != kNoInstance) {
      // Our new folder gives its children to the one that they renamed or moved.
      editor_.Remove(std::exchange(nodes_[0][our_id], node));
      for (const InstanceId child : document(0).tree.children(our_id)) {
        editor_.Move(nodes_[0][child], node);
      }
    }
  }
}

void MeantTree::PlaceBaseNode(InstanceId node) {
  const InstanceId parent = base_.tree.parent(node);
  const auto has = [&](int side, InstanceId other) { return IdOn(side, other) != kNoInstance; };
  const auto moved = [&](int side) { return has(side, node) && ParentOn(side, node) != parent; };
  // To ungroup a model says nothing about any one of its children.
  const auto only_ungrouped = [&](int side) {
    return parent != kNoInstance && !has(side, parent) && has(1 - side, parent) &&
           ParentOn(side, node) == base_.tree.parent(parent);
  };
  for (const int side : {0, 1}) {
    if (!has(side, node)) editor_.Remove(node);
    if (!moved(side)) continue;
    const bool other_decided = !has(1 - side, node) || moved(1 - side);
    if (other_decided && only_ungrouped(side)) continue;
    if (!has(1 - side, node)) {
      Disagree("one side removed it, and the other moved it", node);
    } else if (moved(1 - side) && !only_ungrouped(1 - side) &&
               ParentOn(0, node) != ParentOn(1, node)) {
      Disagree("the sides moved it to different parents", node);
    }
    editor_.Move(node, ParentOn(side, node));
  }
}

// Whether the children are in another order than Studio leaves them in, with arrivals last.
bool MeantTree::Reordered(int side, InstanceId parent_node) const {
  if (parent_node != kNoInstance && IdOn(side, parent_node) == kNoInstance) return false;
  InstanceId last = 0;
  for (const InstanceId child : document(side).tree.children(IdOn(side, parent_node))) {
    InstanceId node = nodes_[side][child];
    if (node >= base_.instance_count() || base_.tree.parent(node) != parent_node)
      node = kNoInstance;
    if (node < std::exchange(last, node)) return true;
  }
  return false;
}

// A side's order holds unless the other side reordered the same children.
void MeantTree::OrderChildren(int side, InstanceId parent_id) {
  const Tree& tree = document(side).tree;
  const InstanceId parent = NodeOf(side, parent_id);
  if (tree.children(parent_id).empty() || Reordered(1 - side, parent)) return;
  const bool is_new = parent != kNoInstance && parent >= base_.instance_count();
  const bool reordered = is_new || Reordered(side, parent);
  std::vector<InstanceId>& order = orders_.emplace_back();
  for (const InstanceId child : tree.children(parent_id)) {
    const InstanceId node = nodes_[side][child];
    if (editor_.is_removed(node) || editor_.parent(node) != parent) continue;
    // What came from a parent that the other side reordered may have that side's order.
    const bool has_other_order = node < base_.instance_count() && Brought(side, node) &&
                                 Reordered(1 - side, base_.tree.parent(node));
    if (!Brought(1 - side, node) && !has_other_order) order.push_back(node);
    if (reordered) {
      editor_.SetRank(node, static_cast<double>(child) - tree.size());
    } else if (Brought(side, node)) {
      editor_.SetRank(node,
                      static_cast<double>(child) + (side + 1.0) * 2 * editor_.instance_count());
    }
  }
}

}  // namespace gd::inline harness
