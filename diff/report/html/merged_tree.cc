#include "diff/report/html/merged_tree.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "base/status.h"
#include "codec/model/tree.h"
#include "codec/model/value.h"
#include "diff/causes/cause.h"
#include "diff/geometry/drift.h"
#include "diff/report/entries/entry.h"
#include "diff/script/diff.h"
#include "golden/view/view.h"

namespace gd::inline diff {
namespace {

NodeMark MarkOf(const Change& change) {
  switch (change.operation) {
    case Operation::kAdd:
      return NodeMark::kAdded;
    case Operation::kRemove:
      return NodeMark::kRemoved;
    case Operation::kMove:
    case Operation::kRename:
    case Operation::kReorder:
      return NodeMark::kMoved;
    case Operation::kSet:
      break;
  }
  const bool places = change.property == "CFrame" || change.property.starts_with("WorldPivot");
  if (!places || !change.old_value || !change.new_value) return NodeMark::kEdited;
  return DriftBetween(change.old_value, change.new_value) == Drift::kNone ? NodeMark::kPlaced
                                                                          : NodeMark::kResaved;
}

std::vector<NodeMark> MarksOfChanges(const Diff& diff, std::span<const Cause> causes) {
  std::vector<NodeMark> marks(diff.changes.size());
  for (const Cause& cause : causes) {
    const bool is_saving = cause.topic == CauseTopic::kSaving || cause.topic == CauseTopic::kDrift;
    for (const uint32_t index : cause.changes) {
      const Change& change = diff.changes[index];
      marks[index] =
          is_saving && change.operation == Operation::kSet ? NodeMark::kResaved : MarkOf(change);
    }
  }
  return marks;
}

// Until they are numbered in pre-order, nodes have labels: the new ids, then the old ids, then one
// for the file itself.
class LabelledNodes {
 public:
  LabelledNodes(const Diff& diff, std::span<const NodeMark> mark_of_change)
      : diff_(diff),
        first_old_(diff.new_view->instance_count()),
        file_(first_old_ + diff.old_view->instance_count()),
        marks_(file_ + 1),
        lost_child_(file_ + 1) {
    for (size_t index = 0; index < diff.changes.size(); ++index) {
      const Change& change = diff.changes[index];
      NodeMark& mark = marks_[LabelOf(change)];
      mark = std::max(mark, mark_of_change[index]);
      if (change.operation != Operation::kMove) continue;
      const InstanceId parent = diff.old_view->tree().parent(change.old_id);
      if (parent != kNoInstance) lost_child_[LabelOfOld(parent)] = true;
    }
    MarkDescendants(*diff.new_view, diff.matching.new_to_old, 0, NodeMark::kAdded);
    MarkDescendants(*diff.old_view, diff.matching.old_to_new, first_old_, NodeMark::kRemoved);
  }

  uint32_t size() const { return file_ + 1; }

  uint32_t LabelOf(const Change& change) const {
    if (change.is_about_file()) return file_;
    return change.operation == Operation::kRemove ? first_old_ + change.old_id : change.new_id;
  }

  uint32_t LabelOfOld(InstanceId id) const {
    const InstanceId partner = diff_.matching.old_to_new[id];
    return partner != kNoInstance ? partner : first_old_ + id;
  }

  bool IsWanted(uint32_t label) const {
    return marks_[label] != NodeMark::kNone || lost_child_[label] ||
           (label < first_old_ && diff_.new_view->shown(label));
  }

  uint32_t Parent(uint32_t label) const {
    if (label < first_old_) return diff_.new_view->tree().parent(label);
    if (label == file_) return kNoInstance;
    const InstanceId parent = diff_.old_view->tree().parent(label - first_old_);
    return parent == kNoInstance ? kNoInstance : LabelOfOld(parent);
  }

  MergedTree::Node NodeOf(uint32_t label) const {
    if (label == file_) return {.name = kFileSubject, .mark = marks_[label]};
    const bool is_new = label < first_old_;
    const View& view = is_new ? *diff_.new_view : *diff_.old_view;
    const InstanceId id = is_new ? label : label - first_old_;
    return {is_new ? diff_.matching.new_to_old[id] : id, is_new ? id : kNoInstance, view.name(id),
            view.class_name(id), marks_[label]};
  }

 private:
  // Marks what comes or goes with an added or removed instance.
  void MarkDescendants(const View& view, const std::vector<InstanceId>& partners,
                       uint32_t first_label, NodeMark mark) {
    for (InstanceId id = 0; id < view.instance_count(); ++id) {
      const InstanceId parent = view.tree().parent(id);
      if (parent != kNoInstance && marks_[first_label + parent] == mark && view.shown(id) &&
          partners[id] == kNoInstance) {
        marks_[first_label + id] = mark;
      }
    }
  }

  const Diff& diff_;
  uint32_t first_old_, file_;
  std::vector<NodeMark> marks_;
  std::vector<bool> lost_child_;  // The old path of what moved away leads through these.
};

}  // namespace

absl::StatusOr<MergedTree> MergeTrees(const Diff& diff, std::span<const Cause> causes) {
  std::vector<NodeMark> mark_of_change = MarksOfChanges(diff, causes);
  const LabelledNodes labelled(diff, mark_of_change);
  struct Listed {
    uint32_t parent, label;
    MergedTree::Node node;
  };
  std::vector<Listed> listed;
  std::vector<uint32_t> parents(labelled.size(), kNoInstance);
  std::vector<bool> is_listed(labelled.size());
  for (uint32_t wanted = 0; wanted < labelled.size(); ++wanted) {
    if (!labelled.IsWanted(wanted)) continue;
    // An ancestor need not be shown: a service that lost its last child is not.
    for (uint32_t label = wanted; label != kNoInstance && !is_listed[label];) {
      is_listed[label] = true;
      parents[label] = labelled.Parent(label);
      listed.push_back({parents[label], label, labelled.NodeOf(label)});
      label = parents[label];
    }
  }

  const bool ordered = diff.new_view->options().ordered;
  std::ranges::sort(listed, [&](const Listed& a, const Listed& b) {
    if (a.parent != b.parent) return a.parent < b.parent;
    if (ordered) return a.label < b.label;
    // Studio lists the Workspace first.
    const bool a_later = a.node.class_name != "Workspace",
               b_later = b.node.class_name != "Workspace";
    return std::tie(a_later, a.node.name, a.label) < std::tie(b_later, b.node.name, b.label);
  });
  std::vector<uint32_t> order;
  order.reserve(listed.size());
  for (const Listed& each : listed) order.push_back(each.label);
  GD_ASSIGN_OR_RETURN(NumberedTree numbered,
                      NumberInPreorder(parents, order, std::numeric_limits<uint32_t>::max()));

  MergedTree merged{.tree = std::move(numbered.tree), .mark_of_change = std::move(mark_of_change)};
  merged.nodes.resize(listed.size());
  for (const Listed& each : listed) merged.nodes[numbered.ids[each.label]] = each.node;
  merged.node_of_change.reserve(diff.changes.size());
  for (const Change& change : diff.changes) {
    merged.node_of_change.push_back(numbered.ids[labelled.LabelOf(change)]);
  }
  merged.node_of_old.resize(diff.old_view->instance_count());
  for (InstanceId id = 0; id < merged.node_of_old.size(); ++id) {
    merged.node_of_old[id] = numbered.ids[labelled.LabelOfOld(id)];
  }
  merged.node_of_new = std::move(numbered.ids);
  merged.node_of_new.resize(diff.new_view->instance_count());
  return merged;
}

}  // namespace gd::inline diff
