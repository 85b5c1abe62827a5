#include "diff/merge/moves.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/hash_table.h"
#include "base/text.h"

namespace gd::inline diff {
namespace {

// The instance is one that both sides have.
LoggedConflict MoveConflict(MergeState& state, ConflictKind kind, InstanceId id) {
  LoggedConflict entry = state.log.At(kind, Version::kOurs, id);
  const InstanceId base_id = state.IdIn(Version::kBase, id);
  entry.conflict.base =
      base_id != kNoInstance ? WhereText(state, Version::kBase, base_id) : "absent";
  entry.conflict.ours = WhereText(state, Version::kOurs, id);
  entry.conflict.theirs = WhereText(state, Version::kTheirs, state.IdIn(Version::kTheirs, id));
  return entry;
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
  const auto can_yield = [&](InstanceId id) {
    return id < ours_tree.size() && !yielded.contains(id) &&
           state.ParentIn(Version::kTheirs, id).value_or(editor.parent(id)) != editor.parent(id);
  };
  std::vector<uint32_t> visits(editor.instance_count());
  for (uint32_t walk = 1; !moved.empty(); ++walk) {
    const std::vector<InstanceId> cycle = CycleAbove(editor, moved.back(), walk, visits);
    if (cycle.empty()) {
      moved.pop_back();
      continue;
    }
    const InstanceId by_theirs = *std::ranges::find_if(cycle, follows_theirs);
    LoggedConflict entry = MoveConflict(state, ConflictKind::kCycle, by_theirs);
    entry.dispute_kind = ConflictKind::kMove;
    for (const InstanceId id : cycle) {
      if (id == by_theirs || can_yield(id))
        entry.disputed.push_back(state.IdIn(Version::kBase, id));
    }
    const bool theirs_wins = state.log.TheirsWins(std::move(entry));
    const auto by_ours = std::ranges::find_if(cycle, can_yield);
    if (theirs_wins && by_ours != cycle.end()) {
      yielded.insert(*by_ours);
      editor.Move(*by_ours, state.ParentIn(Version::kTheirs, *by_ours).value_or(kNoInstance));
      moved.push_back(*by_ours);
    } else {
      editor.Move(by_theirs, ours_tree.parent(by_theirs));
      editor.SetRank(by_theirs, by_theirs);
      moved.push_back(by_theirs);
    }
  }
}

}  // namespace

std::string WhereText(MergeState& state, Version version, InstanceId id) {
  const InstanceId parent = state.view(version).tree().parent(id);
  return parent == kNoInstance ? "at the top" : Concat("in ", state.log.PathOf(version, parent));
}

void MergeMoves(MergeState& state) {
  std::vector<InstanceId> moved;
  for (InstanceId id = 0; id < state.ours.view().instance_count(); ++id) {
    // Only a conflict leaves out theirs' parent, and that conflict speaks for this move too.
    const std::optional<InstanceId> parent = state.ParentIn(Version::kTheirs, id);
    const InstanceId base_id = state.ours.ToBase(id);
    if (!parent || *parent == state.editor.parent(id) || state.IsFrozen(base_id)) continue;
    const bool is_open =
        base_id == kNoInstance || state.disputes.Cover(base_id, ConflictKind::kMove);
    if (!is_open && !state.theirs.Moved(base_id)) continue;
    if ((is_open || state.ours.Moved(base_id)) &&
        !state.log.TheirsWins(MoveConflict(state, ConflictKind::kMove, id))) {
      continue;
    }
    state.editor.Move(id, *parent);
    moved.push_back(id);
  }
  BreakCycles(state, std::move(moved));
}

}  // namespace gd::inline diff
