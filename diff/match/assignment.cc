#include "diff/match/assignment.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <numeric>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "base/hash_table.h"
#include "diff/match/point_index.h"
#include "diff/match/thresholds.h"

namespace gd::inline diff {
namespace {

constexpr size_t kAllPairsPerMember = 12;
constexpr size_t kRareHolderCount = 8;  // A feature that more instances have is not rare.
constexpr size_t kProposalsByFeatures = 4;
constexpr int kImprovementSweeps = 3;

template <typename Visit>
void ForEachFeature(const Traits& traits, uint64_t label, Visit visit) {
  visit(label);
  for (const Traits::Features* features : {&traits.properties, &traits.lines, &traits.links,
                                           &traits.labels, &traits.contents, &traits.places}) {
    for (const uint64_t feature : *features) visit(feature);
  }
}

}  // namespace

Assignment::Assignment(Pairing& pairing, LikenessMeter& meter, const Group& members,
                       const Motion& carry)
    : pairing_(&pairing), meter_(&meter), members_(members), carry_(carry) {
  for (const OldOrNew which : kBothSides) {
    traits_[which].resize(members[which].size());
    chosen_[which].assign(members[which].size(), kNoOption);
  }
}

uint32_t Assignment::IndexOf(OldOrNew which, InstanceId id) const {
  // Ids rise by at least one, which leaves nothing to search among siblings without children.
  const auto& ids = members_[which];
  const size_t last = ids.size() - 1;
  return std::lower_bound(ids.begin() + (last - std::min<size_t>(last, ids.back() - id)),
                          ids.begin() + std::min<size_t>(last, id - ids.front()), id) -
         ids.begin();
}

const Traits& Assignment::TraitsOf(OldOrNew which, InstanceId id) {
  std::optional<Traits>& traits = traits_[which][IndexOf(which, id)];
  return traits ? *traits : traits.emplace(*pairing_, which, id, carry_);
}

bool Assignment::ProposeAmong(const Group& bucket) {
  const size_t old_count = bucket[kOld].size(), new_count = bucket[kNew].size();
  if (old_count * new_count > kAllPairsPerMember * (old_count + new_count)) {
    ProposeByRareFeatures(bucket);
    ProposeNearest(bucket);
    return false;
  }
  for (const InstanceId old_id : bucket[kOld]) {
    for (const InstanceId new_id : bucket[kNew]) Propose({old_id, new_id});
  }
  return true;
}

void Assignment::ProposeByRareFeatures(const Group& bucket) {
  HashMap<uint64_t, absl::InlinedVector<uint32_t, 2>> holders;
  for (uint32_t j = 0; j < bucket[kNew].size(); ++j) {
    const InstanceId id = bucket[kNew][j];
    ForEachFeature(TraitsOf(kNew, id), pairing_->side(kNew).label(id), [&](uint64_t feature) {
      auto& list = holders[feature];
      if (list.size() <= kRareHolderCount && (list.empty() || list.back() != j)) list.push_back(j);
    });
  }
  std::vector<double> votes(bucket[kNew].size());
  std::vector<uint32_t> candidates;
  for (const InstanceId id : bucket[kOld]) {
    candidates.clear();
    ForEachFeature(TraitsOf(kOld, id), pairing_->side(kOld).label(id), [&](uint64_t feature) {
      const auto found = holders.find(feature);
      if (found == holders.end() || found->second.size() > kRareHolderCount) return;
      for (const uint32_t j : found->second) {
        if (votes[j] == 0) candidates.push_back(j);
        votes[j] += 1.0 / static_cast<double>(found->second.size());
      }
    });
    std::ranges::sort(candidates, {}, [&](uint32_t j) { return std::pair(-votes[j], j); });
    for (size_t rank = 0; rank < candidates.size(); ++rank) {
      if (rank < kProposalsByFeatures) Propose({id, bucket[kNew][candidates[rank]]});
      votes[candidates[rank]] = 0;
    }
  }
}

void Assignment::ProposeNearest(const Group& bucket) {
  const Group placed = Filtered(
      bucket, [&](OldOrNew which, InstanceId id) { return pairing_->side(which).has_place(id); });
  std::vector<Triple> centres;
  for (const InstanceId id : placed[kNew]) centres.push_back(pairing_->side(kNew).centre(id));
  const PointIndex index(centres);
  for (const InstanceId id : placed[kOld]) {
    const Triple centre = carry_.Carry(pairing_->side(kOld).centre(id));
    const auto nearest = index.Nearest(centre, [](uint32_t) { return true; });
    // The second nearest shows whether the nearest is in doubt.
    const auto second = index.Nearest(centre, [&](uint32_t item) { return item != nearest; });
    for (const std::optional<uint32_t> item : {nearest, second}) {
      if (item) Propose({id, placed[kNew][*item]});
    }
  }
}

uint32_t Assignment::Complement(const Option& option) const {
  if (chosen(kOld, option) == kNoOption || chosen(kNew, option) == kNoOption) return kNoOption;
  const std::array members = {options_[chosen(kNew, option)].members[kOld],
                              options_[chosen(kOld, option)].members[kNew]};
  const auto found = std::ranges::lower_bound(options_.begin() + first_options_[members[kOld]],
                                              options_.begin() + first_options_[members[kOld] + 1],
                                              members, {}, &Option::members);
  return found != options_.end() && found->members == members && found->verdict.benefit > 0
             ? found - options_.begin()
             : kNoOption;
}

double Assignment::Gain(const Option& option) const {
  const auto benefit = [&](uint32_t index) {
    return index == kNoOption ? 0 : options_[index].verdict.benefit;
  };
  return option.verdict.benefit + benefit(Complement(option)) - benefit(chosen(kOld, option)) -
         benefit(chosen(kNew, option));
}

void Assignment::Choose(uint32_t index) {
  for (const OldOrNew which : kBothSides) {
    const uint32_t displaced = chosen(which, options_[index]);
    if (displaced != kNoOption) {
      chosen_[Other(which)][options_[displaced].members[Other(which)]] = kNoOption;
    }
    chosen_[which][options_[index].members[which]] = index;
  }
}

void Assignment::Solve(absl::FunctionRef<std::optional<Verdict>(const Proposal&)> judge) && {
  std::ranges::sort(pairs_);
  pairs_.erase(std::unique(pairs_.begin(), pairs_.end()), pairs_.end());
  std::vector<Likeness> likenesses;
  likenesses.reserve(pairs_.size());
  std::vector<double> lowest_costs(members_[kNew].size(), std::numeric_limits<double>::infinity());
  for (const IdPair pair : pairs_) {
    likenesses.push_back(
        meter_->Measure(pair, TraitsOf(kOld, pair.old_id), TraitsOf(kNew, pair.new_id), carry_));
    double& lowest = lowest_costs[IndexOf(kNew, pair.new_id)];
    lowest = std::min(lowest, likenesses.back().cost);
  }
  traits_ = {};
  for (size_t i = 0; i < pairs_.size(); ++i) {
    const std::array members = {IndexOf(kOld, pairs_[i].old_id), IndexOf(kNew, pairs_[i].new_id)};
    const Likeness& likeness = likenesses[i];
    const double margin = likeness.cost == 0 || likeness.is_in_place ? threshold::kWideDoubtMargin
                                                                     : threshold::kDoubtMargin;
    const std::optional<Verdict> verdict =
        judge({pairs_[i], likeness, lowest_costs[members[kNew]]});
    if (verdict && verdict->benefit > -threshold::kDoubtMargin) {
      options_.push_back({members, *verdict, likeness.cost, margin});
    }
  }

  first_options_.assign(members_[kOld].size() + 1, 0);
  for (const Option& option : options_) ++first_options_[option.members[kOld] + 1];
  std::partial_sum(first_options_.begin(), first_options_.end(), first_options_.begin());

  // Sorting the keys themselves spares a cache miss for each comparison.
  std::vector<std::tuple<double, double, uint32_t>> ranks;
  for (uint32_t i = 0; i < options_.size(); ++i) {
    const Option& option = options_[i];
    if (option.verdict.benefit > 0) ranks.emplace_back(-option.verdict.benefit, option.cost, i);
  }
  std::ranges::sort(ranks);
  std::vector<uint32_t> best_first;
  best_first.reserve(ranks.size());
  for (const auto& rank : ranks) best_first.push_back(std::get<uint32_t>(rank));
  const auto is_open = [&](const Option& option) {
    return chosen(kOld, option) == kNoOption && chosen(kNew, option) == kNoOption;
  };
  for (const uint32_t index : best_first) {
    if (is_open(options_[index])) Choose(index);
  }
  // The best pair may have taken the only partner of another, so two may do better by trading.
  for (int sweep = 0; sweep < kImprovementSweeps; ++sweep) {
    for (const uint32_t index : best_first) {
      if (chosen(kOld, options_[index]) == index || Gain(options_[index]) < 1e-9) continue;
      const uint32_t complement = Complement(options_[index]);
      Choose(index);
      if (complement != kNoOption) Choose(complement);
    }
  }

  // Two that fit each other best were kept apart by the order in the file alone.
  const auto lost_to_order = [&](const Option& option) {
    return std::ranges::all_of(kBothSides, [&](OldOrNew which) {
      const uint32_t winner = chosen(which, option);
      return winner != kNoOption && options_[winner].verdict.rule == Rule::kOrder &&
             options_[winner].cost > option.cost + threshold::kExactOverDrifted;
    });
  };
  for (uint32_t index = 0; index < options_.size(); ++index) {
    const Option& option = options_[index];
    if (chosen(kOld, option) == index) {
      pairing_->Pair(PairOf(option), option.verdict.rule);
      if (option.verdict.is_in_doubt ||
          (option.verdict.benefit < threshold::kDoubtMargin && option.verdict.is_final)) {
        pairing_->NoteDoubt(PairOf(option));
      }
    } else if (lost_to_order(option) ||
               (Gain(option) > -option.margin && (option.verdict.is_final || !is_open(option)))) {
      pairing_->NoteDoubt(PairOf(option));
    }
  }
}

}  // namespace gd::inline diff
