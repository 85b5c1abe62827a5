// Finds the matches that a merge must not build on.

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <map>
#include <numeric>
#include <string_view>
#include <utility>
#include <vector>

#include "base/hash_table.h"
#include "diff/match/side.h"
#include "diff/merge/branch.h"
#include "diff/merge/doubt.h"

namespace gd {
namespace {

using Rivals = std::vector<std::pair<InstanceId, InstanceId>>;

// Matching overrules a UniqueId for the sake of a shorter diff, as when it takes a replaced part
// for an edited one. Either may be right. An instance with no other contender is its own rival.
void AddOverruledIdentities(const Branch& branch, Rivals& rivals) {
  const View &base = branch.base(), &view = branch.view();
  std::vector<InstanceId> overruled;
  size_t kept_count = 0;
  for (InstanceId id = 0; id < base.instance_count(); ++id) {
    const uint64_t identity = base.shown(id) ? IdentityOf(base, id) : 0;
    if (identity == 0) continue;
    if (identity == IdentityOf(view, branch.FromBase(id))) {
      ++kept_count;
    } else {
      overruled.push_back(id);
    }
  }
  if (overruled.empty() || kept_count == 0) return;  // Some saves renew every id.

  HashMap<uint64_t, InstanceId> strays;
  for (InstanceId id = 0; id < view.instance_count(); ++id) {
    const uint64_t identity = IdentityOf(view, id);
    if (identity != IdentityOf(base, branch.ToBase(id))) strays.emplace(identity, id);
  }
  const auto is_edit = [](const Change& change) { return change.operation != Operation::kMove; };
  for (const InstanceId id : overruled) {
    const auto stray = strays.find(IdentityOf(base, id));
    if (stray != strays.end() && branch.ToBase(stray->second) != kNoInstance) {
      rivals.emplace_back(id, branch.ToBase(stray->second));
    } else if (IdentityOf(view, branch.FromBase(id)) != 0 &&
               std::ranges::any_of(branch.Edits(id), is_edit)) {
      rivals.emplace_back(id, id);  // Cut and paste gives a new id too, but no new content.
    }
  }
}

struct Imprint {
  uint64_t place = 0;  // Of the class, and where a part or else the parts below stand. 0 if none.
  uint64_t look = 0;   // Of the subtree, wherever it stands.
};

Imprint ImprintOf(const View& view, InstanceId root) {
  Imprint imprint;
  for (InstanceId id = root; id < view.tree().end(root); ++id) {
    imprint.look += Mix(HashText(view.name(id)), view.unplaced_hash(id));
    const CFrame* frame = view.placement(id);
    if (frame == nullptr || (id != root && view.placement(root) != nullptr)) continue;
    // Adding zero turns -0, which only XML keeps, into 0.
    const auto bits = [](float number) { return std::bit_cast<uint32_t>(number + 0.0F); };
    const auto [x, y, z] = frame->position;
    imprint.place += Mix(Mix(Mix(HashText(view.class_name(root)), bits(x)), bits(y)), bits(z));
  }
  return imprint;
}

// A dragged instance may as well be a copy, if a new one stands in its old place, or if a new
// sibling looks just as it did. Several that were dragged together bear each other out.
void AddDraggedOrCopied(const Branch& branch, Rivals& rivals) {
  const View &base = branch.base(), &view = branch.view();
  HashSet<std::string_view> classes;
  HashSet<uint64_t> places;
  std::map<std::pair<InstanceId, uint64_t>, std::vector<InstanceId>> dragged_by_look;
  for (const Change& change : branch.diff().changes) {
    if (change.operation != Operation::kAdd) continue;
    const Imprint imprint = ImprintOf(view, change.new_id);
    if (imprint.place == 0) continue;
    classes.insert(view.class_name(change.new_id));
    places.insert(imprint.place);
    dragged_by_look[{view.tree().parent(change.new_id), imprint.look}];
  }
  if (places.empty()) return;

  std::vector<bool> seen(base.instance_count());
  for (const Change& change : branch.diff().changes) {
    if (change.property != "CFrame") continue;
    for (InstanceId base_id = change.old_id; base_id != kNoInstance && !seen[base_id];
         base_id = base.tree().parent(base_id)) {
      seen[base_id] = true;
      const InstanceId id = branch.FromBase(base_id);
      const uint64_t identity = IdentityOf(base, base_id);
      if (id == kNoInstance || (identity != 0 && identity == IdentityOf(view, id)) ||
          !classes.contains(base.class_name(base_id))) {
        continue;
      }
      const Imprint before = ImprintOf(base, base_id);
      if (before.place == ImprintOf(view, id).place) continue;
      if (places.contains(before.place)) rivals.emplace_back(base_id, base_id);
      const auto alike = dragged_by_look.find({view.tree().parent(id), before.look});
      if (alike != dragged_by_look.end()) alike->second.push_back(base_id);
    }
  }
  for (const auto& [look, dragged] : dragged_by_look) {
    if (dragged.size() == 1) rivals.emplace_back(dragged[0], dragged[0]);
  }
}

}  // namespace

std::vector<std::vector<InstanceId>> RivalSets(const Branch& branch) {
  Rivals rivals;
  for (const Doubt& doubt : branch.diff().matching.doubts) {
    for (const InstanceId id : doubt.old_ids) rivals.emplace_back(doubt.old_ids[0], id);
  }
  AddOverruledIdentities(branch, rivals);
  AddDraggedOrCopied(branch, rivals);
  if (rivals.empty()) return {};
  std::vector<InstanceId> leaders(branch.base().instance_count());
  std::iota(leaders.begin(), leaders.end(), 0);
  const auto leader_of = [&](InstanceId id) {
    while (leaders[id] != id) id = leaders[id] = leaders[leaders[id]];
    return id;
  };
  std::vector<bool> is_rival(leaders.size());
  for (const auto& [a, b] : rivals) {
    leaders[leader_of(b)] = leader_of(a);
    is_rival[a] = is_rival[b] = true;
  }
  std::map<InstanceId, std::vector<InstanceId>> by_leader;
  for (InstanceId id = 0; id < leaders.size(); ++id) {
    if (is_rival[id]) by_leader[leader_of(id)].push_back(id);
  }
  std::vector<std::vector<InstanceId>> sets;
  sets.reserve(by_leader.size());
  for (auto& [leader, members] : by_leader) sets.push_back(std::move(members));
  return sets;
}

}  // namespace gd
