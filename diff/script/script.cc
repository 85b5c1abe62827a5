#include "diff/script/script.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "base/hash_table.h"
#include "base/status.h"
#include "diff/sequence/myers.h"
#include "golden/view/comparer.h"

namespace gd::inline diff {
namespace {

constexpr uint32_t kInstancesPerTask = 8192;

// The shown instances without a partner that come or go with `root`.
uint32_t CountUnmatchedBelow(const View& view, std::span<const InstanceId> partners,
                             InstanceId root) {
  uint32_t count = 0;
  for (InstanceId id = root + 1; id < view.tree().end(root);) {
    const bool along = partners[id] == kNoInstance && view.shown(id);
    count += along ? 1 : 0;
    id = along ? id + 1 : view.tree().end(id);
  }
  return count;
}

bool HaveSamePath(const View& a, InstanceId a_id, const View& b, InstanceId b_id) {
  while (a_id != kNoInstance && b_id != kNoInstance && a.name(a_id) == b.name(b_id)) {
    a_id = a.tree().parent(a_id);
    b_id = b.tree().parent(b_id);
  }
  return a_id == kNoInstance && b_id == kNoInstance;
}

// Writes the changes of new instances, and of their old children, one instance at a time.
class ScriptWriter {
 public:
  ScriptWriter(const Side& old_side, const Side& new_side, const Matching& matching,
               const std::vector<bool>& reordered, double tolerance)
      : old_side_(&old_side),
        new_side_(&new_side),
        matching_(&matching),
        reordered_(&reordered),
        comparer_(old_side.view(), new_side.view(), tolerance),
        same_tables_(old_side.view().document().tables.size(), kNoInstance) {}

  void WriteInstance(InstanceId new_id, std::vector<Change>& changes) {
    const InstanceId old_id = matching_->new_to_old[new_id];
    const InstanceId parent = new_view().tree().parent(new_id);
    if (old_id != kNoInstance) {
      WritePair(old_id, new_id, changes);
      if (!old_side_->is_leaf(old_id) || !new_side_->is_leaf(new_id)) {
        WriteChildren(old_id, new_id, changes);
      }
    } else if (new_view().shown(new_id) &&
               (parent == kNoInstance || matching_->new_to_old[parent] != kNoInstance)) {
      changes.push_back({Operation::kAdd, kNoInstance, new_id,
                         CountUnmatchedBelow(new_view(), matching_->new_to_old, new_id)});
    }
  }

  void WriteChildren(InstanceId old_parent, InstanceId new_parent, std::vector<Change>& changes) {
    hidden_children_.clear();
    for (const InstanceId id : old_view().tree().children(old_parent)) {
      if (matching_->old_to_new[id] != kNoInstance) continue;
      if (old_view().shown(id)) {
        changes.push_back({Operation::kRemove, id, kNoInstance,
                           CountUnmatchedBelow(old_view(), matching_->old_to_new, id)});
      } else {
        hidden_children_.emplace_back(old_side_->label(id), HashOfHidden(*old_side_, id));
      }
    }
    CountHiddenChildren(new_parent);
  }

  uint64_t hidden_count() const { return hidden_count_; }
  Arena& arena() { return arena_; }

 private:
  const View& old_view() const { return old_side_->view(); }
  const View& new_view() const { return new_side_->view(); }

  static uint64_t HashOfHidden(const Side& side, InstanceId root) {
    uint64_t hash = 0;
    for (InstanceId id = root; id < side.tree().end(root); ++id) {
      hash += Mix(side.label(id) + side.view().content_hash(id).low, side.view().noise_hash(id));
    }
    return hash;
  }

  // A hidden child that was added, removed or changed in any way counts once. It is the same child
  // if it has the same name and class.
  void CountHiddenChildren(InstanceId new_parent) {
    new_hidden_children_.clear();
    for (const InstanceId id : new_view().tree().children(new_parent)) {
      if (new_view().shown(id) || matching_->new_to_old[id] != kNoInstance) continue;
      new_hidden_children_.emplace_back(new_side_->label(id), HashOfHidden(*new_side_, id));
    }
    if (hidden_children_ == new_hidden_children_) return;
    std::ranges::sort(hidden_children_);
    std::ranges::sort(new_hidden_children_);
    std::vector<HiddenChild> unchanged, namesakes;
    std::ranges::set_intersection(hidden_children_, new_hidden_children_,
                                  std::back_inserter(unchanged));
    std::ranges::set_intersection(hidden_children_, new_hidden_children_,
                                  std::back_inserter(namesakes), {}, &HiddenChild::first,
                                  &HiddenChild::first);
    hidden_count_ +=
        hidden_children_.size() + new_hidden_children_.size() - namesakes.size() - unchanged.size();
  }

  bool SameTarget(InstanceId old_target, InstanceId new_target) const {
    if (old_target == kNoInstance) return new_target == kNoInstance;
    const InstanceId partner = matching_->old_to_new[old_target];
    // A removal clears the references to what it removes.
    if (partner != kNoInstance || old_view().shown(old_target)) return partner == new_target;
    return new_target != kNoInstance && !new_view().shown(new_target) &&
           HaveSamePath(old_view(), old_target, new_view(), new_target);
  }

  // It remembers a table of the same class for each old one, which spares comparing the names.
  bool HaveSameClass(InstanceId old_id, InstanceId new_id) {
    uint32_t& known = same_tables_[old_view().document().locations[old_id].table];
    const uint32_t new_table = new_view().document().locations[new_id].table;
    if (known != new_table && old_view().class_name(old_id) == new_view().class_name(new_id)) {
      known = new_table;
    }
    return known == new_table;
  }

  bool NeedsComparing(InstanceId old_id, InstanceId new_id) const {
    return old_view().content_hash(old_id) != new_view().content_hash(new_id) ||
           old_view().noise_hash(old_id) != new_view().noise_hash(new_id) ||
           !std::ranges::equal(old_side_->outgoing(old_id), new_side_->outgoing(new_id),
                               [&](const Reference& a, const Reference& b) {
                                 return SameTarget(a.target, b.target);
                               });
  }

  void WritePair(InstanceId old_id, InstanceId new_id, std::vector<Change>& changes) {
    const InstanceId old_parent = old_view().tree().parent(old_id);
    const InstanceId new_parent = new_view().tree().parent(new_id);
    if (old_parent == kNoInstance || new_parent == kNoInstance
            ? old_parent != new_parent
            : matching_->old_to_new[old_parent] != new_parent) {
      changes.push_back({Operation::kMove, old_id, new_id});
    }
    if (old_view().name(old_id) != new_view().name(new_id)) {
      if (old_view().shown(old_id) || new_view().shown(new_id)) {
        changes.push_back({Operation::kRename, old_id, new_id});
      } else {
        ++hidden_count_;
      }
    }
    if (!reordered_->empty() && (*reordered_)[new_id]) {
      changes.push_back({Operation::kReorder, old_id, new_id});
    }
    // The partner of a hidden instance only leads to what is selected. See scaffolds.h.
    if (old_view().visibility(old_id) == Visibility::kHidden ||
        new_view().visibility(new_id) == Visibility::kHidden) {
      return;
    }
    const auto set = [&](const PropertyDifference& difference) {
      changes.push_back({.operation = Operation::kSet,
                         .old_id = old_id,
                         .new_id = new_id,
                         .property = difference.name,
                         .enum_name = difference.enum_name,
                         .old_value = difference.old_value,
                         .new_value = difference.new_value});
    };
    if (!HaveSameClass(old_id, new_id)) {
      set({kClassNameProperty, Store(arena_, Type::kString, old_view().class_name(old_id)),
           Store(arena_, Type::kString, new_view().class_name(new_id))});
    } else if (!NeedsComparing(old_id, new_id)) {
      return;
    }
    differences_.clear();
    hidden_count_ += comparer_.Compare(
        old_id, new_id, [&](InstanceId a, InstanceId b) { return SameTarget(a, b); }, arena_,
        differences_);
    std::ranges::for_each(differences_, set);
  }

  const Side* old_side_;
  const Side* new_side_;
  const Matching* matching_;
  const std::vector<bool>* reordered_;
  PropertyComparer comparer_;
  std::vector<uint32_t> same_tables_;
  Arena arena_;
  uint64_t hidden_count_ = 0;
  std::vector<PropertyDifference> differences_;
  using HiddenChild = std::pair<uint64_t, uint64_t>;  // Its label, and HashOfHidden().
  std::vector<HiddenChild> hidden_children_, new_hidden_children_;
};

// By new id: the fewest instances that must change places among the siblings that stayed.
absl::StatusOr<std::vector<bool>> FindReordered(const Diff& diff, const Execution& execution) {
  const View &old_view = *diff.old_view, &new_view = *diff.new_view;
  std::vector<bool> reordered(new_view.instance_count());
  std::vector<Token> before, after;
  // Counting from kNoInstance, which wraps to 0, takes in the roots.
  for (InstanceId parent = kNoInstance; parent != new_view.instance_count(); ++parent) {
    const InstanceId old_parent = parent == kNoInstance ? parent : diff.matching.new_to_old[parent];
    if (parent != kNoInstance && old_parent == kNoInstance) continue;
    after.clear();
    for (const InstanceId id : new_view.tree().children(parent)) {
      const InstanceId old_id = diff.matching.new_to_old[id];
      if (old_id != kNoInstance && old_view.tree().parent(old_id) == old_parent &&
          old_view.shown(old_id) && new_view.shown(id)) {
        after.push_back(old_id);
      }
    }
    if (std::ranges::is_sorted(after)) continue;
    before = after;
    std::ranges::sort(before);
    GD_ASSIGN_OR_RETURN(const EditScript edits, ShortestEditScript(before, after, execution));
    for (const Edit& edit : edits) {
      for (uint32_t i = edit.new_begin; i < edit.new_end; ++i) {
        reordered[diff.matching.old_to_new[after[i]]] = true;
      }
    }
  }
  return reordered;
}

// Names the original of each added copy, preferring a sibling, and then one with the same name.
void FindOriginals(const Side& old_side, const Side& new_side, Diff& diff) {
  HashMap<uint64_t, InstanceId> originals;
  const auto keys = [](const Side& side, InstanceId id, InstanceId old_parent) {
    return std::array{Mix(side.body(id), old_parent), side.subtree(id), side.body(id)};
  };
  const auto keys_of_added = [&](InstanceId id) {
    const InstanceId parent = new_side.tree().parent(id);
    return keys(new_side, id, parent == kNoInstance ? parent : diff.matching.new_to_old[parent]);
  };
  std::vector<Change*> added;
  for (Change& change : diff.changes) {
    // With no content and no children, every instance of a class repeats every other.
    if (change.operation != Operation::kAdd ||
        (change.descendant_count == 0 &&
         new_side.view().content_hash(change.new_id) == Hash128())) {
      continue;
    }
    added.push_back(&change);
    for (const uint64_t key : keys_of_added(change.new_id)) originals[key] = kNoInstance;
  }
  if (added.empty()) return;
  for (InstanceId id = 0; id < old_side.tree().size(); ++id) {
    if (!originals.contains(old_side.body(id)) || !old_side.view().shown(id)) continue;
    if (diff.matching.old_to_new[id] == kNoInstance) continue;
    for (const uint64_t key : keys(old_side, id, old_side.tree().parent(id))) {
      const auto original = originals.find(key);
      if (original != originals.end() && original->second == kNoInstance) original->second = id;
    }
  }
  for (Change* change : added) {
    for (const uint64_t key : keys_of_added(change->new_id)) {
      if (change->copy_of == kNoInstance) change->copy_of = originals[key];
    }
  }
}

}  // namespace

absl::Status WriteScript(const Side& old_side, const Side& new_side, const DiffOptions& options,
                         Diff& diff) {
  std::vector<bool> reordered;
  if (diff.new_view->options().ordered) {
    GD_ASSIGN_OR_RETURN(reordered, FindReordered(diff, options.execution));
  }
  const uint32_t count = new_side.tree().size();
  const size_t task_count = count / kInstancesPerTask + 1;
  const unsigned worker_count = options.execution.WorkersFor(task_count, size_t{count} * 64);
  std::vector<std::optional<ScriptWriter>> writers(worker_count);
  std::vector<std::vector<Change>> parts(task_count);
  GD_RETURN_IF_ERROR(ParallelFor(task_count, worker_count, [&](size_t task, unsigned worker) {
    std::optional<ScriptWriter>& slot = writers[worker];
    ScriptWriter& writer =
        slot ? *slot
             : slot.emplace(old_side, new_side, diff.matching, reordered, options.tolerance);
    if (task == 0) writer.WriteChildren(kNoInstance, kNoInstance, parts[task]);
    const auto first = static_cast<InstanceId>(task * kInstancesPerTask);
    for (InstanceId id = first; id < std::min(count, first + kInstancesPerTask); ++id) {
      writer.WriteInstance(id, parts[task]);
    }
    return options.execution.Report("comparing", first, count);
  }));

  size_t change_count = 0;
  for (const std::vector<Change>& part : parts) change_count += part.size();
  diff.changes.reserve(change_count);
  for (std::vector<Change>& part : parts) {
    diff.changes.insert(diff.changes.end(), part.begin(), part.end());
    part = std::vector<Change>();
  }
  for (std::optional<ScriptWriter>& writer : writers) {
    if (!writer) continue;
    diff.hidden_count += writer->hidden_count();
    diff.arena.Absorb(std::move(writer->arena()));
  }
  FindOriginals(old_side, new_side, diff);
  return absl::OkStatus();
}

}  // namespace gd::inline diff
