#include "diff/match/trial.h"

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

namespace gd::inline diff {

Trial::Trial(Pairing& pairing)
    : pairing_(&pairing),
      comparer_(pairing.side(kOld).view(), pairing.side(kNew).view(), /*tolerance=*/0) {
  for (const OldOrNew which : kBothSides)
    is_affected_[which].resize(pairing.side(which).tree().size());
}

void Trial::Apply(const Step& step, bool forwards) {
  pairing_->SetPaired(step.pair, step.pairs == forwards);
}

void Trial::Do(const Step& step) {
  Apply(step, true);
  steps_.push_back(step);
}

void Trial::UndoTo(size_t step_count) {
  for (; steps_.size() > step_count; steps_.pop_back()) Apply(steps_.back(), false);
}

void Trial::Keep() {
  for (const Step& step : std::exchange(steps_, {})) {
    const bool lasted = pairing_->partner(kOld, step.pair.old_id) == step.pair.new_id;
    if (step.pairs != lasted) continue;
    if (lasted) pairing_->PairAlone(step.pair, Rule::kSimilarity);
    pairing_->NoteDoubt(step.pair);
  }
}

void Trial::Release(OldOrNew which, InstanceId id) {
  if (!pairing_->paired(which, id)) return;
  const InstanceId root = pairing_->identity(which, id);
  const Tree& tree = pairing_->side(kOld).tree();
  std::vector<IdPair> in_place;
  for (InstanceId old_id = root; old_id < tree.end(root);) {
    const IdPair pair = {old_id, pairing_->partner(kOld, old_id)};
    if (old_id == root || (pair.new_id != kNoInstance && pairing_->are_siblings(pair) &&
                           pairing_->rule(old_id) != Rule::kId)) {
      in_place.push_back(pair);
      ++old_id;
    } else {
      old_id = tree.end(old_id);
    }
  }
  for (const IdPair pair : in_place) Do({pair, false});
}

void Trial::Join(IdPair pair) {
  size_t next = steps_.size();
  Do({pair, true});
  for (; next < steps_.size(); ++next) {
    const IdPair parents = steps_[next].pair;
    if (pairing_->side(kOld).is_leaf(parents.old_id)) continue;
    Group children = pairing_->Unpaired(pairing_->ShownChildren(parents));
    for (const auto fingerprint : {&Side::subtree, &Side::body, &Side::label}) {
      ForEachBucket(children, pairing_->by(fingerprint), [&](const Group& bucket) {
        for (size_t i = 0; i < std::min(bucket[kOld].size(), bucket[kNew].size()); ++i) {
          Do({{bucket[kOld][i], bucket[kNew][i]}, true});
        }
      });
      children = pairing_->Unpaired(children);
    }
  }
}

int Trial::Operations(OldOrNew which, InstanceId id) {
  const Side &old_side = pairing_->side(kOld), &new_side = pairing_->side(kNew);
  if (!pairing_->paired(which, id)) {
    return pairing_->side(which).view().shown(id) && pairing_->has_paired_parent(which, id) ? 1 : 0;
  }
  if (which == kNew) return 0;
  const IdPair pair = {id, pairing_->partner(kOld, id)};
  const int cost = (pairing_->are_siblings(pair) ? 0 : 1) +
                   (old_side.label(id) == new_side.label(pair.new_id) ? 0 : 1);
  const auto same_target = [&](InstanceId a, InstanceId b) {
    return b == (a == kNoInstance ? a : pairing_->partner(kOld, a));
  };
  if (old_side.own(id) == new_side.own(pair.new_id) &&
      std::ranges::equal(old_side.outgoing(id), new_side.outgoing(pair.new_id), same_target,
                         &Reference::target, &Reference::target)) {
    return cost;
  }
  const Comparison& comparison = ComparisonOf(pair);
  const auto retargeted_count = std::ranges::count_if(
      comparison.targets, [&](IdPair ends) { return !same_target(ends.old_id, ends.new_id); });
  return cost + comparison.other_count + static_cast<int>(retargeted_count);
}

const Trial::Comparison& Trial::ComparisonOf(IdPair pair) {
  constexpr size_t kMostRemembered = 20'000;
  if (comparisons_.size() >= kMostRemembered) comparisons_.clear();
  const auto [entry, is_new] = comparisons_.try_emplace({pair.old_id, pair.new_id});
  Comparison& comparison = entry->second;
  if (!is_new) return comparison;
  const auto note_targets = [&](InstanceId a, InstanceId b) {
    comparison.targets.push_back({a, b});
    return true;
  };
  differences_.clear();
  comparer_.Compare(pair.old_id, pair.new_id, note_targets, scratch_, differences_);
  comparison.other_count = static_cast<int>(differences_.size());
  return comparison;
}

int Trial::AddedOperations(size_t first_step) {
  // A pair's cost depends on its parents and its targets, and on nothing else that can change.
  std::vector<std::pair<OldOrNew, InstanceId>> affected;
  const auto affect = [&](OldOrNew which, InstanceId id) {
    if (!is_affected_[which][id]) affected.emplace_back(which, id);
    is_affected_[which][id] = true;
  };
  for (size_t i = first_step; i < steps_.size(); ++i) {
    for (const OldOrNew which : kBothSides) {
      const Side& side = pairing_->side(which);
      const auto add = [&](InstanceId id) {
        affect(which, id);
        if (which == kNew && pairing_->paired(which, id))
          affect(kOld, pairing_->partner(which, id));
      };
      const InstanceId id = steps_[i].pair[which];
      add(id);
      std::ranges::for_each(side.tree().children(id), add);
      for (const Reference* reference : side.incoming(id)) add(reference->source);
    }
  }
  for (const auto& [which, id] : affected) is_affected_[which][id] = false;

  work_ += affected.size();
  int added = 0;
  for (const auto& [which, id] : affected) added += Operations(which, id);
  for (size_t i = steps_.size(); i-- > first_step;) Apply(steps_[i], false);
  for (const auto& [which, id] : affected) added -= Operations(which, id);
  for (size_t i = first_step; i < steps_.size(); ++i) Apply(steps_[i], true);
  return added;
}

}  // namespace gd::inline diff
