// Finds Studio's Group and Ungroup commands, and the same done by hand with a folder or a frame.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "base/hash_table.h"
#include "codec/model/value.h"
#include "diff/causes/cause.h"
#include "diff/causes/cause_search.h"
#include "diff/causes/change_facts.h"
#include "diff/causes/finders.h"
#include "diff/script/diff.h"
#include "golden/view/view.h"

namespace gd::inline diff {
namespace {

// Ungrouping leaves all members in one parent, which held the container.
bool AreLeftAbove(const CauseSearch& search, InstanceId old_container,
                  const std::vector<uint32_t>& moves) {
  const auto parent_of = [&](uint32_t move) {
    return search.new_view().tree().parent(search[move].new_id);
  };
  const InstanceId parent = parent_of(moves[0]);
  if (std::ranges::count(moves, parent, parent_of) != std::ssize(moves)) return false;
  if (parent == kNoInstance) return true;
  const InstanceId old_parent = search.diff().matching.new_to_old[parent];
  return old_parent != kNoInstance && search.old_view().tree().Contains(old_parent, old_container);
}

// Grouping is ungrouping seen from the other file, so one function finds both.
void FindRegroupingsOfKind(CauseSearch& search, bool is_grouping) {
  const View& view = is_grouping ? search.new_view() : search.old_view();  // Has the containers.
  const auto inside = is_grouping ? &Change::new_id : &Change::old_id;
  HashMap<InstanceId, std::vector<uint32_t>> moves_by_parent;
  for (const uint32_t index : search.Open(Operation::kMove)) {
    moves_by_parent[view.tree().parent(search[index].*inside)].push_back(index);
  }
  if (moves_by_parent.empty()) return;

  PathHashes paths(view);
  ChangeBins<std::pair<size_t, std::string_view>> by_path_and_class;
  for (const uint32_t index : search.Open(is_grouping ? Operation::kAdd : Operation::kRemove)) {
    const InstanceId container = search[index].*inside;
    const auto entry = moves_by_parent.find(container);
    if (entry == moves_by_parent.end() || IsScript(view.class_name(container)) ||
        view.placement(container) != nullptr) {
      continue;
    }
    const std::vector<uint32_t>& moves = entry->second;
    // A large new model that happens to take in one old part is not a group of it.
    const uint32_t own_count = search[index].descendant_count;
    if (own_count > view.tree().descendant_count(container) - own_count) continue;
    if (!is_grouping && !AreLeftAbove(search, container, moves)) continue;
    auto& changes = by_path_and_class[{paths.Of(container), view.class_name(container)}];
    changes.push_back(index);
    changes.insert(changes.end(), moves.begin(), moves.end());
  }

  for (auto& [key, changes] : by_path_and_class) {
    Regrouping facts{is_grouping};
    for (const uint32_t index : changes) {
      if (AddsOrRemoves(search[index])) facts.containers.push_back(search[index].*inside);
    }
    search.Claim(std::move(changes), CauseTopic::kMoved, std::move(facts));
  }
}

}  // namespace

void FindRegroupings(CauseSearch& search) {
  FindRegroupingsOfKind(search, /*is_grouping=*/true);
  FindRegroupingsOfKind(search, /*is_grouping=*/false);
}

}  // namespace gd::inline diff
