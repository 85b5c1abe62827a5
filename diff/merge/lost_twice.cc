#include "diff/merge/lost_twice.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <map>
#include <vector>

#include "base/status.h"
#include "diff/match/side.h"

namespace gd::inline diff {
namespace {

// A part is known by where it stands, and anything else by its class, properties and descendants.
uint64_t TraitsOf(const Side& side, InstanceId id) {
  const CFrame* frame = side.view().placement(id);
  if (frame == nullptr) return side.body(id);
  uint64_t traits = 0;
  for (const float studs : {frame->position.x, frame->position.y, frame->position.z}) {
    traits = Mix(traits, std::bit_cast<uint32_t>(studs));
  }
  return traits;
}

bool HasLastingIds(const Matching& matching) {
  return std::ranges::count(matching.reasons, Rule::kId, &Reason::rule) > 0;
}

// Returns whether it paired any.
bool PairLostWithAdditions(const std::vector<InstanceId>& lost, Diff& diff) {
  const View &base = *diff.old_view, &view = *diff.new_view;
  const Side old_side(base), new_side(view);
  Matching& matching = diff.matching;
  std::multimap<uint64_t, InstanceId> additions;
  for (InstanceId id = 0; id < view.instance_count(); ++id) {
    if (view.shown(id) && matching.new_to_old[id] == kNoInstance) {
      additions.emplace(TraitsOf(new_side, id), id);
    }
  }
  bool has_paired = false;
  for (const InstanceId id : lost) {
    const InstanceId parent = base.tree().parent(id);
    if (parent != kNoInstance && matching.old_to_new[parent] == kNoInstance) continue;
    const auto [first, last] = additions.equal_range(TraitsOf(old_side, id));
    if (first == last) continue;
    matching.old_to_new[id] = first->second;
    matching.new_to_old[first->second] = id;
    matching.reasons[id] = {Rule::kSimilarity, Certainty::kLikely};
    additions.erase(first);
    has_paired = true;
  }
  return has_paired;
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
  for (Diff& diff : diffs) {
    if (!lost.empty() && !HasLastingIds(diff.matching) && PairLostWithAdditions(lost, diff)) {
      GD_RETURN_IF_ERROR(RewriteChanges(diff, execution));
    }
  }
  return absl::OkStatus();
}

}  // namespace gd::inline diff
