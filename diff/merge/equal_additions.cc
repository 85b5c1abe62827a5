#include "diff/merge/equal_additions.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "diff/geometry/motion.h"
#include "diff/match/side.h"

namespace gd::inline diff {
namespace {

uint64_t LabelHash(const View& view, InstanceId id) {
  return Mix(HashText(view.class_name(id)), HashText(view.name(id)));
}

// The line is askew, so that parts on a grid get different numbers.
double PlaceOnLine(const CFrame& frame) {
  const double place = frame.position.x + 0.618034 * frame.position.y + 0.371935 * frame.position.z;
  return std::isfinite(place) ? place : 0;
}

}  // namespace

EqualAdditions::EqualAdditions(const MergeState& state)
    : state_(state),
      summaries_{Summarize(state.ours), Summarize(state.theirs)},
      comparer_(state.ours.view(), state.theirs.view(), /*tolerance=*/0) {
  const Tree& tree = state.ours.view().tree();
  for (InstanceId id = 0; id < tree.size() && !summaries_[1].empty(); ++id) {
    if (state.ours.ToBase(id) != kNoInstance) continue;
    const Summary& summary = summaries_[0].at(id);
    by_content_.emplace(ParentAndHash(tree.parent(id), summary.exact), id);
    by_shape_and_place_.emplace(
        std::pair(ParentAndHash(tree.parent(id), summary.shape), summary.place), id);
  }
}

// Additions with one hash are still merged property by property, so a collision loses nothing.
EqualAdditions::Summaries EqualAdditions::Summarize(const Branch& branch) const {
  const View& view = branch.view();
  Summaries summaries;
  for (const auto& [name, source, target] : view.references()) {
    if (branch.ToBase(source) != kNoInstance || target == kNoInstance) continue;
    const InstanceId base_target = branch.ToBase(target);
    const bool is_new = base_target == kNoInstance;
    const uint64_t hash = Mix(HashText(name), is_new ? LabelHash(view, target) : base_target);
    summaries[source].shape += hash;
    summaries[source].exact += is_new ? Mix(hash, view.content_hash(target).low) : hash;
  }
  for (InstanceId id = view.instance_count(); id-- > 0;) {
    const InstanceId base_id = branch.ToBase(id), parent = view.tree().parent(id);
    // What was moved into an addition counts by its identity.
    Summary summary{Mix(base_id, 0), Mix(base_id, 0)};
    if (base_id == kNoInstance) {
      Summary& own = summaries[id];
      own.exact = Mix(LabelHash(view, id) + view.content_hash(id).low, own.exact);
      own.shape = Mix(LabelHash(view, id), own.shape);
      if (const CFrame* frame = view.placement(id); frame && PlaceOnLine(*frame) != 0) {
        own.place += PlaceOnLine(*frame);
        own.slack += Motion().Slack(PositionOf(*frame));
      }
      own.slack += 2 * state_.minor.tolerance() + Motion().Slack({});
      summary = own;
    }
    if (parent == kNoInstance || branch.ToBase(parent) != kNoInstance) continue;
    Summary& above = summaries[parent];
    above = {above.exact + summary.exact, above.shape + summary.shape, above.place + summary.place,
             above.slack + summary.slack};
  }
  return summaries;
}

std::vector<InstanceId> EqualAdditions::SortedAddedChildren(Version side, InstanceId id) const {
  const Summaries& summaries = summaries_[static_cast<size_t>(side)];
  std::vector<InstanceId> children;
  for (const InstanceId child : state_.view(side).tree().children(id)) {
    if (summaries.contains(child)) children.push_back(child);
  }
  std::ranges::stable_sort(children, {}, [&](InstanceId child) {
    return std::pair(summaries.at(child).shape, summaries.at(child).place);
  });
  return children;
}

bool EqualAdditions::IsFree(InstanceId ours_id) const {
  return state_.IdIn(Version::kTheirs, ours_id) == kNoInstance;
}

bool EqualAdditions::DifferLittle(InstanceId ours_id, InstanceId theirs_id) {
  Arena scratch;
  std::vector<PropertyDifference> differences;
  const auto same_target = [&](InstanceId ours_target, InstanceId theirs_target) {
    return (ours_target == kNoInstance) == (theirs_target == kNoInstance) &&
           state_.ours.ToBase(ours_target) == state_.theirs.ToBase(theirs_target);
  };
  comparer_.Compare(ours_id, theirs_id, same_target, scratch, differences);
  return std::ranges::all_of(differences, [&](const PropertyDifference& difference) {
    return state_.DifferLittle(ours_id, theirs_id, difference);
  });
}

bool EqualAdditions::PairSubtreesIfClose(InstanceId ours_root, InstanceId theirs_root) {
  std::vector<std::pair<InstanceId, InstanceId>> pairs{{theirs_root, ours_root}};
  for (size_t next = 0; next < pairs.size(); ++next) {
    const auto [theirs_id, ours_id] = pairs[next];
    if (summaries_[0].at(ours_id).shape != summaries_[1].at(theirs_id).shape ||
        !DifferLittle(ours_id, theirs_id)) {
      return false;
    }
    const std::vector<InstanceId> ours = SortedAddedChildren(Version::kOurs, ours_id);
    const std::vector<InstanceId> theirs = SortedAddedChildren(Version::kTheirs, theirs_id);
    if (ours.size() != theirs.size()) return false;
    for (size_t i = 0; i < ours.size(); ++i) pairs.emplace_back(theirs[i], ours[i]);
  }
  promised_.insert(pairs.begin(), pairs.end());
  return true;
}

InstanceId EqualAdditions::Find(InstanceId parent, InstanceId theirs_id) {
  if (const auto promise = promised_.find(theirs_id); promise != promised_.end()) {
    return IsFree(promise->second) ? promise->second : kNoInstance;
  }
  const Summary& summary = summaries_[1].at(theirs_id);
  for (auto [equal, last] = by_content_.equal_range({parent, summary.exact}); equal != last;) {
    const InstanceId ours_id = equal->second;
    equal = by_content_.erase(equal);
    if (IsFree(ours_id)) return ours_id;
  }
  // The limit keeps thousands of different additions with one name from taking quadratic time.
  constexpr int kMostCandidates = 32;
  const ParentAndHash shape(parent, summary.shape);
  auto near = by_shape_and_place_.lower_bound({shape, summary.place - summary.slack});
  const auto last = by_shape_and_place_.upper_bound({shape, summary.place + summary.slack});
  for (int tried = 0; near != last && tried < kMostCandidates;) {
    const InstanceId ours_id = near->second;
    if (!IsFree(ours_id)) {
      near = by_shape_and_place_.erase(near);
      continue;
    }
    if (PairSubtreesIfClose(ours_id, theirs_id)) return ours_id;
    ++near;
    ++tried;
  }
  return kNoInstance;
}

}  // namespace gd::inline diff
