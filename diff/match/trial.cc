#include "diff/match/trial.h"

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

namespace gd {

Trial::Trial(Pairing& pairing)
    : pairing_(&pairing),
      comparer_(pairing.side(kOld).view(), pairing.side(kNew).view(), /*tolerance=*/0) {
  for (const Age age : kAges) is_affected_[age].resize(pairing.side(age).tree().size());
}

void Trial::Apply(const Step& step, bool forwards) {
  pairing_->Set(step.pair, step.pairs == forwards);
}

void Trial::Do(const Step& step) {
  Apply(step, true);
  steps_.push_back(step);
}

void Trial::UndoTo(size_t step_count) {
  for (; steps_.size() > step_count; steps_.pop_back()) Apply(steps_.back(), false);
}

void Trial::Release(Age age, InstanceId id) {
  if (!pairing_->paired(age, id)) return;
  const InstanceId root = pairing_->identity(age, id);
  const Tree& tree = pairing_->side(kOld).tree();
  std::vector<IdPair> in_place;
  for (InstanceId old_id = root; old_id < tree.end(root);) {
    const IdPair pair = {old_id, pairing_->partner(kOld, old_id)};
    if (old_id == root || (pair.new_id != kNoInstance && pairing_->have_paired_parents(pair))) {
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
    Group children = pairing_->UnpairedChildren(parents);
    for (const auto fingerprint : {&Side::subtree, &Side::body, &Side::label}) {
      pairing_->ForEachBucket(
          children, [&](Age age, InstanceId id) { return (pairing_->side(age).*fingerprint)(id); },
          [&](const Group& bucket) {
            for (size_t i = 0; i < std::min(bucket[kOld].size(), bucket[kNew].size()); ++i) {
              Do({{bucket[kOld][i], bucket[kNew][i]}, true});
            }
          });
      pairing_->DropPaired(children);
    }
  }
}

int Trial::Cost(Age age, InstanceId id) {
  const Side &old_side = pairing_->side(kOld), &new_side = pairing_->side(kNew);
  if (!pairing_->paired(age, id)) {
    return pairing_->side(age).view().shown(id) && pairing_->has_paired_parent(age, id) ? 1 : 0;
  }
  if (age == kNew) return 0;
  const IdPair pair = {id, pairing_->partner(kOld, id)};
  const int cost = (pairing_->have_paired_parents(pair) ? 0 : 1) +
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

int Trial::Price(size_t first_step) {
  // A pair's cost depends on its parents and its targets, and on nothing else that can change.
  std::vector<std::pair<Age, InstanceId>> affected;
  const auto affect = [&](Age age, InstanceId id) {
    if (!is_affected_[age][id]) affected.emplace_back(age, id);
    is_affected_[age][id] = true;
  };
  for (size_t i = first_step; i < steps_.size(); ++i) {
    for (const Age age : kAges) {
      const Side& side = pairing_->side(age);
      const auto add = [&](InstanceId id) {
        affect(age, id);
        if (age == kNew && pairing_->paired(age, id)) affect(kOld, pairing_->partner(age, id));
      };
      const InstanceId id = steps_[i].pair[age];
      add(id);
      std::ranges::for_each(side.tree().children(id), add);
      for (const Reference* reference : side.incoming(id)) add(reference->source);
    }
  }
  for (const auto& [age, id] : affected) is_affected_[age][id] = false;

  work_ += affected.size();
  int price = 0;
  for (const auto& [age, id] : affected) price += Cost(age, id);
  for (size_t i = steps_.size(); i-- > first_step;) Apply(steps_[i], false);
  for (const auto& [age, id] : affected) price -= Cost(age, id);
  for (size_t i = first_step; i < steps_.size(); ++i) Apply(steps_[i], true);
  return price;
}

}  // namespace gd
