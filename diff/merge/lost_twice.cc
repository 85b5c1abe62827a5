#include "diff/merge/lost_twice.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

#include "base/hash_table.h"
#include "base/status.h"
#include "diff/match/side.h"

namespace gd::inline diff {
namespace {

// A part is known by where it stands, and anything else by its class, properties and descendants.
uint64_t StrongTrait(const Side& side, InstanceId id) {
  const CFrame* frame = side.view().placement(id);
  if (frame == nullptr) return side.body(id);
  uint64_t trait = 0;
  for (const float studs : {frame->position.x, frame->position.y, frame->position.z}) {
    trait = Mix(trait, std::bit_cast<uint32_t>(studs));
  }
  return trait;
}

// This survives a drag and new children too.
uint64_t OwnTrait(const Side& side, InstanceId id) {
  return Mix(side.class_hash(id), side.view().unplaced_hash(id));
}

bool HasLastingIds(const Matching& matching) {
  return std::ranges::count(matching.reasons, Rule::kId, &Reason::rule) > 0;
}

std::vector<InstanceId> AdditionsOf(const Diff& diff) {
  std::vector<InstanceId> additions;
  for (InstanceId id = 0; id < diff.new_view->instance_count(); ++id) {
    if (diff.new_view->shown(id) && diff.matching.new_to_old[id] == kNoInstance) {
      additions.push_back(id);
    }
  }
  return additions;
}

// Takes the ones that it pairs out of `lost`, and returns whether there were any.
bool PairLostWithAdditions(std::vector<InstanceId>& lost, Diff& diff, const Diff& other) {
  const Side old_side(*diff.old_view), new_side(*diff.new_view), other_side(*other.new_view);
  // What both sides added is no disagreement, whatever it was before.
  HashSet<uint64_t> added_by_other;
  for (const InstanceId id : AdditionsOf(other)) added_by_other.insert(other_side.subtree(id));
  std::multimap<uint64_t, InstanceId> additions;
  for (const InstanceId id : AdditionsOf(diff)) {
    if (added_by_other.contains(new_side.subtree(id))) continue;
    for (const uint64_t trait :
         {StrongTrait(new_side, id), OwnTrait(new_side, id), new_side.outline(id)}) {
      additions.emplace(trait, id);
    }
  }
  Matching& matching = diff.matching;
  const auto has_kept_parent = [](const Side& side, const auto& partners, InstanceId id) {
    const InstanceId parent = side.tree().parent(id);
    return parent == kNoInstance || partners[parent] != kNoInstance;
  };
  const auto pair_by = [&](InstanceId id, uint64_t trait) {
    for (auto [at, last] = additions.equal_range(trait); at != last;) {
      const InstanceId addition = at->second;
      at = additions.erase(at);
      // What was inside a removal can only have been ungrouped, into a parent that stayed.
      if (matching.new_to_old[addition] != kNoInstance ||
          (!has_kept_parent(old_side, matching.old_to_new, id) &&
           !has_kept_parent(new_side, matching.new_to_old, addition))) {
        continue;
      }
      matching.old_to_new[id] = addition;
      matching.new_to_old[addition] = id;
      matching.reasons[id] = {Rule::kSimilarity, Certainty::kLikely};
      return true;
    }
    return false;
  };
  return std::erase_if(lost, [&](InstanceId id) {
           // A folder or a model is known by the names inside it.
           const bool has_own_traits =
               old_side.is_leaf(id) || old_side.view().placement(id) != nullptr;
           return pair_by(id, StrongTrait(old_side, id)) ||
                  pair_by(id, has_own_traits ? OwnTrait(old_side, id) : old_side.outline(id));
         }) > 0;
}

}  // namespace

absl::Status PairWhatBothSidesLost(std::array<Diff, 2>& diffs, const Execution& execution) {
  const View& base = *diffs[0].old_view;
  std::vector<InstanceId> lost;
  for (InstanceId id = 0; id < base.instance_count(); ++id) {
    const auto lacks_it = [&](const Diff& diff) {
      return diff.matching.old_to_new[id] == kNoInstance;
    };
    if (base.shown(id) && std::ranges::all_of(diffs, lacks_it)) lost.push_back(id);
  }
  // A guess on both sides would merge cleanly, so each instance is paired on one side at most.
  for (const size_t side : {0, 1}) {
    if (!lost.empty() && !HasLastingIds(diffs[side].matching) &&
        PairLostWithAdditions(lost, diffs[side], diffs[1 - side])) {
      GD_RETURN_IF_ERROR(RewriteChanges(diffs[side], execution));
    }
  }
  return absl::OkStatus();
}

}  // namespace gd::inline diff
