#include "diff/merge/removals.h"

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/hash_table.h"
#include "base/text.h"
#include "diff/merge/conflict_report.h"
#include "diff/merge/moves.h"

namespace gd::inline diff {
namespace {

std::string TouchText(MergeState& state, Version side, InstanceId base_id) {
  const Branch& branch = side == Version::kOurs ? state.ours : state.theirs;
  const std::string path = state.log.PathOf(Version::kBase, base_id);
  switch (branch.touch(base_id)) {
    case Touch::kMoved:
      return Concat("moved ", path, ", now ", WhereText(state, side, branch.FromBase(base_id)));
    case Touch::kGivenChild:
      return Concat("put a child in ", path);
    case Touch::kReferenced:
      return Concat("added a reference to ", path);
    case Touch::kDisputed:
      return Concat("kept ", path, ", on which an earlier merge had a conflict");
    default:
      break;
  }
  const std::span<const Change> changes = branch.ChangesOf(base_id);
  const Change& edit =
      *std::ranges::find_if(changes, [&](const Change& change) { return !branch.IsMinor(change); });
  return Concat("edited ", path, " (", edit.operation == Operation::kSet ? edit.property : "Name",
                ")");
}

// What a side did to some instances, or an empty text if it left them alone.
std::string UseText(MergeState& state, Version side, std::span<const InstanceId> base_ids) {
  const Branch& branch = side == Version::kOurs ? state.ours : state.theirs;
  const auto is_touched = [&](InstanceId id) { return branch.touch(id) != Touch::kNone; };
  const auto first = std::ranges::find_if(base_ids, is_touched);
  if (first == base_ids.end()) return {};
  const auto more = std::count_if(first + 1, base_ids.end(), is_touched);
  return Concat(TouchText(state, side, *first),
                more == 0 ? "" : Concat(", and used ", more, " more"));
}

// The tops of the subtrees of base that a branch lacks, hidden ones too.
std::vector<InstanceId> RemovalRoots(const Branch& branch) {
  std::vector<InstanceId> roots;
  for (InstanceId id = 0; id < branch.base().instance_count(); ++id) {
    if (branch.FromBase(id) != kNoInstance) continue;
    const InstanceId parent = branch.base().tree().parent(id);
    if (parent == kNoInstance || branch.FromBase(parent) != kNoInstance) roots.push_back(id);
  }
  return roots;
}

// Saves an instance whose parent goes. It gets its place in theirs, or else the nearest one left.
void MoveOut(MergeState& state, InstanceId id, const HashMap<InstanceId, InstanceId>& removed) {
  DocumentEditor& editor = state.editor;
  if (const std::optional<InstanceId> parent = state.ParentIn(Version::kTheirs, id)) {
    InstanceId above = *parent;
    while (above != kNoInstance && above != id && !removed.contains(above)) {
      above = editor.parent(above);
    }
    if (above == kNoInstance) return editor.Move(id, *parent);
  }
  InstanceId above = editor.parent(id);
  while (above != kNoInstance && removed.contains(above)) above = editor.parent(above);
  editor.Move(id, above);
}

}  // namespace

std::vector<bool> ReviewOursRemovals(MergeState& state) {
  std::vector<bool> restored(state.base().instance_count());
  for (const InstanceId root : RemovalRoots(state.ours)) {
    const std::vector<InstanceId> removed = state.ours.RemovedWith(root);
    const std::string use = UseText(state, Version::kTheirs, removed);
    if (use.empty() || state.frozen[root]) continue;
    // Leaving out a service that nobody had touched was no edit.
    if (state.base().shown(root)) {
      LoggedConflict entry = state.log.At(ConflictKind::kRemoval, Version::kBase, root);
      entry.conflict.base = "present";
      entry.conflict.ours = kRemovedText;
      entry.conflict.theirs = use;
      // Theirs may have moved some of them elsewhere.
      for (const InstanceId base_id : removed) {
        const InstanceId id = state.theirs.FromBase(base_id);
        if (id != kNoInstance &&
            !std::ranges::binary_search(
                removed, state.theirs.ToBase(state.theirs.view().tree().parent(id)))) {
          entry.copied.push_back(id);
          entry.disputed.push_back(base_id);
        }
      }
      entry.dispute_kind = ConflictKind::kRemoval;
      entry.choice_for_base = Choice::kTheirs;
      if (!state.log.TheirsWins(std::move(entry))) continue;
    }
    for (const InstanceId id : removed) restored[id] = true;
  }
  return restored;
}

void MergeTheirsRemovals(MergeState& state) {
  DocumentEditor& editor = state.editor;
  const View& ours = state.ours.view();
  const std::vector<InstanceId> roots = RemovalRoots(state.theirs);
  if (roots.empty()) return;
  HashMap<InstanceId, InstanceId> removed_with;  // From the result's id to the base root.
  for (const InstanceId root : roots) {
    for (const InstanceId base_id : state.theirs.RemovedWith(root)) {
      const InstanceId id = state.ours.FromBase(base_id);
      if (id != kNoInstance) removed_with[id] = root;
    }
  }
  // What would be lost along with a removal: ours' additions, and moves out that did not happen.
  HashMap<InstanceId, std::vector<InstanceId>> left_inside;
  for (InstanceId id = 0; id < editor.instance_count(); ++id) {
    const auto parent = removed_with.find(editor.parent(id));
    if (parent == removed_with.end() || (id < ours.instance_count() && !ours.shown(id))) continue;
    const auto own = removed_with.find(id);
    if (own == removed_with.end() || own->second != parent->second) {
      left_inside[parent->second].push_back(id);
    }
  }

  for (const InstanceId root : roots) {
    const std::vector<InstanceId> removed = state.theirs.RemovedWith(root);
    std::string use = UseText(state, Version::kOurs, removed);
    const std::vector<InstanceId>& left = left_inside[root];
    if (use.empty() && !left.empty()) use = "kept in it something that theirs moved out";
    if (state.frozen[root] || (!use.empty() && !state.base().shown(root))) continue;
    if (!use.empty()) {
      const InstanceId id = state.ours.FromBase(root);
      LoggedConflict entry = id != kNoInstance
                                 ? state.log.At(ConflictKind::kRemoval, Version::kOurs, id)
                                 : state.log.At(ConflictKind::kRemoval, Version::kBase, root);
      entry.conflict.base = "present";
      entry.conflict.ours = use;
      entry.conflict.theirs = kRemovedText;
      if (!state.log.TheirsWins(std::move(entry))) continue;
    }
    for (const InstanceId id : left) {
      const bool ours_added = id < ours.instance_count() && state.ours.ToBase(id) == kNoInstance;
      if (!ours_added || state.ParentIn(Version::kTheirs, id)) MoveOut(state, id, removed_with);
    }
    for (const InstanceId base_id : removed) {
      const InstanceId id = state.ours.FromBase(base_id);
      if (id != kNoInstance) editor.Remove(id);
    }
  }
}

}  // namespace gd::inline diff
