#include "diff/merge/structure.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/hash_table.h"
#include "base/text.h"
#include "golden/path/path.h"

namespace gd {
namespace {

std::string WhereText(const View& view, InstanceId id) {
  const InstanceId parent = view.tree().parent(id);
  return parent == kNoInstance ? "at the top" : Concat("in ", PathText(view.document(), parent));
}

// The first thing that a branch did to some instances, or an empty text.
std::string UseText(const Branch& branch, std::span<const InstanceId> base_ids) {
  for (const InstanceId base_id : base_ids) {
    if (branch.touch(base_id) == Touch::kNone) continue;
    const std::string path = PathText(branch.base().document(), base_id);
    switch (branch.touch(base_id)) {
      case Touch::kMoved:
        return Concat("moved ", path, ", now ", WhereText(branch.view(), branch.FromBase(base_id)));
      case Touch::kGivenChild:
        return Concat("put a child in ", path);
      case Touch::kReferenced:
        return Concat("added a reference to ", path);
      default:
        return Concat("edited ", path);
    }
  }
  return {};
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

Conflict MoveConflict(const MergeState& state, ConflictKind kind, InstanceId base_id) {
  const InstanceId ours_id = state.ours.FromBase(base_id);
  Conflict conflict = ConflictLog::At(kind, state.ours.view(), ours_id);
  conflict.base = WhereText(state.base(), base_id);
  conflict.ours = WhereText(state.ours.view(), ours_id);
  conflict.theirs = WhereText(state.theirs.view(), state.theirs.FromBase(base_id));
  return conflict;
}

// The instances of a cycle above `start`, or none. `visits` holds the walk that last saw each.
std::vector<InstanceId> CycleAbove(const DocumentEditor& editor, InstanceId start, uint32_t walk,
                                   std::vector<uint32_t>& visits) {
  InstanceId id = start;
  for (; id != kNoInstance && visits[id] != walk; id = editor.parent(id)) {
    visits[id] = walk;
  }
  std::vector<InstanceId> cycle;
  if (id != kNoInstance) {
    for (cycle.push_back(id); editor.parent(cycle.back()) != id;) {
      cycle.push_back(editor.parent(cycle.back()));
    }
  }
  return cycle;
}

// Undoes one side's moves in each cycle. Ours' parents alone make none, so this ends.
void BreakCycles(MergeState& state, std::vector<InstanceId> moved) {
  DocumentEditor& editor = state.editor;
  const Tree& ours_tree = state.ours.view().tree();
  const auto follows_theirs = [&](InstanceId id) {
    return id < ours_tree.size() && editor.parent(id) != ours_tree.parent(id);
  };
  HashSet<InstanceId> yielded;  // Each of ours' moves gives way at most once.
  std::vector<uint32_t> visits(editor.instance_count());
  for (uint32_t walk = 1; !moved.empty(); ++walk) {
    const std::vector<InstanceId> cycle = CycleAbove(editor, moved.back(), walk, visits);
    if (cycle.empty()) {
      moved.pop_back();
      continue;
    }
    const InstanceId by_theirs = *std::ranges::find_if(cycle, follows_theirs);
    const bool theirs_wins = state.log.TheirsWins(
        MoveConflict(state, ConflictKind::kCycle, state.ours.ToBase(by_theirs)), by_theirs);
    const auto parent_in_theirs = [&](InstanceId id) {
      return state.theirs.view().tree().parent(state.theirs.FromBase(state.ours.ToBase(id)));
    };
    const auto by_ours = std::ranges::find_if(cycle, [&](InstanceId id) {
      return theirs_wins && id < ours_tree.size() && !yielded.contains(id) &&
             state.theirs.FromBase(state.ours.ToBase(id)) != kNoInstance &&
             !state.IsLeftOut(parent_in_theirs(id)) &&
             state.ResultOf(parent_in_theirs(id)) != editor.parent(id);
    });
    if (by_ours != cycle.end()) {
      yielded.insert(*by_ours);
      editor.Move(*by_ours, state.ResultOf(parent_in_theirs(*by_ours)));
      moved.push_back(*by_ours);
    } else {
      editor.Move(by_theirs, ours_tree.parent(by_theirs));
      editor.SetRank(by_theirs, by_theirs);
      moved.push_back(by_theirs);
    }
  }
}

void RankAfterPreviousSiblings(MergeState& state) {
  const Tree &theirs = state.theirs.view().tree(), &ours = state.ours.view().tree();
  DocumentEditor& editor = state.editor;
  std::vector<double> last_ranks(theirs.size() + 1, -1);  // By parent + 1.
  for (InstanceId id = 0; id < theirs.size(); ++id) {
    const InstanceId result = state.ResultOf(id), parent = theirs.parent(id);
    if (result == kNoInstance || editor.parent(result) != state.ResultOf(parent)) continue;
    double& last_rank = last_ranks[static_cast<InstanceId>(parent + 1)];
    // The step leaves room for 2^25 in a row, and a double adds it to any id exactly.
    if (result >= ours.size() || editor.parent(result) != ours.parent(result)) {
      editor.SetRank(result, last_rank + 0x1p-25);
    }
    last_rank = editor.rank(result);
  }
}

// Where an instance goes when its parent is removed against ours' wishes.
InstanceId RefugeOf(const MergeState& state, InstanceId id,
                    const HashMap<InstanceId, InstanceId>& doomed) {
  const InstanceId theirs_id = id < state.ours.view().instance_count()
                                   ? state.theirs.FromBase(state.ours.ToBase(id))
                                   : kNoInstance;
  if (theirs_id != kNoInstance) {
    const InstanceId theirs_parent = state.theirs.view().tree().parent(theirs_id);
    InstanceId above = state.ResultOf(theirs_parent);
    while (above != kNoInstance && above != id && !doomed.contains(above)) {
      above = state.editor.parent(above);
    }
    if (above == kNoInstance && !state.IsLeftOut(theirs_parent))
      return state.ResultOf(theirs_parent);
  }
  InstanceId above = state.editor.parent(id);
  while (above != kNoInstance && doomed.contains(above)) above = state.editor.parent(above);
  return above;
}

}  // namespace

std::vector<bool> ReviewOursRemovals(MergeState& state) {
  std::vector<bool> restored(state.base().instance_count());
  for (const InstanceId root : RemovalRoots(state.ours)) {
    const std::vector<InstanceId> removed = state.ours.RemovedWith(root);
    const std::string use = UseText(state.theirs, removed);
    if (use.empty() || state.frozen[root]) continue;
    // Leaving out a service that nobody had touched was no edit.
    if (state.base().shown(root)) {
      Conflict conflict = ConflictLog::At(ConflictKind::kRemoval, state.base(), root);
      conflict.base = "present";
      conflict.ours = "removed it";
      conflict.theirs = use;
      const InstanceId parent = state.ours.FromBase(state.base().tree().parent(root));
      if (!state.log.TheirsWins(std::move(conflict), parent)) continue;
    }
    for (const InstanceId id : removed) restored[id] = true;
  }
  return restored;
}

void MergeMoves(MergeState& state) {
  std::vector<InstanceId> moved;
  for (const Change& change : state.theirs.diff().changes) {
    if (change.operation != Operation::kMove || state.frozen[change.old_id]) continue;
    const InstanceId id = state.ours.FromBase(change.old_id);
    const InstanceId theirs_parent = state.theirs.view().tree().parent(change.new_id);
    // Both of these are left out only by a conflict, which speaks for this move too.
    if (id == kNoInstance || state.IsLeftOut(theirs_parent)) continue;
    if (state.editor.parent(id) == state.ResultOf(theirs_parent)) continue;
    if (state.ours.Did(Operation::kMove, change.old_id) &&
        !state.log.TheirsWins(MoveConflict(state, ConflictKind::kMove, change.old_id), id)) {
      continue;
    }
    state.editor.Move(id, state.ResultOf(theirs_parent));
    moved.push_back(id);
  }
  BreakCycles(state, std::move(moved));
  RankAfterPreviousSiblings(state);
}

void MergeTheirsRemovals(MergeState& state) {
  DocumentEditor& editor = state.editor;
  const View& ours = state.ours.view();
  const std::vector<InstanceId> roots = RemovalRoots(state.theirs);
  if (roots.empty()) return;
  HashMap<InstanceId, InstanceId> doomed;  // From the result's id to the base root.
  for (const InstanceId root : roots) {
    for (const InstanceId base_id : state.theirs.RemovedWith(root)) {
      const InstanceId id = state.ours.FromBase(base_id);
      if (id != kNoInstance) doomed[id] = root;
    }
  }
  // What would be lost along with a removal: ours' additions, and moves out that did not happen.
  HashMap<InstanceId, std::vector<InstanceId>> stranded;
  for (InstanceId id = 0; id < editor.instance_count(); ++id) {
    const auto parent = doomed.find(editor.parent(id));
    if (parent == doomed.end() || (id < ours.instance_count() && !ours.shown(id))) continue;
    const auto own = doomed.find(id);
    if (own == doomed.end() || own->second != parent->second)
      stranded[parent->second].push_back(id);
  }

  for (const InstanceId root : roots) {
    const std::vector<InstanceId> removed = state.theirs.RemovedWith(root);
    std::string use = UseText(state.ours, removed);
    const std::vector<InstanceId>& left = stranded[root];
    if (use.empty() && !left.empty()) use = "kept in it something that theirs moved out";
    if (state.frozen[root] || (!use.empty() && !state.base().shown(root))) continue;
    if (!use.empty()) {
      const InstanceId id = state.ours.FromBase(root);
      Conflict conflict = id != kNoInstance
                              ? ConflictLog::At(ConflictKind::kRemoval, ours, id)
                              : ConflictLog::At(ConflictKind::kRemoval, state.base(), root);
      conflict.base = "present";
      conflict.ours = use;
      conflict.theirs = "removed it";
      if (!state.log.TheirsWins(std::move(conflict), id)) continue;
    }
    for (const InstanceId id : left) {
      const bool ours_added = id < ours.instance_count() && state.ours.ToBase(id) == kNoInstance;
      if (!ours_added) editor.Move(id, RefugeOf(state, id, doomed));
    }
    for (const InstanceId base_id : removed) {
      const InstanceId id = state.ours.FromBase(base_id);
      if (id != kNoInstance) editor.Remove(id);
    }
  }
}

}  // namespace gd
