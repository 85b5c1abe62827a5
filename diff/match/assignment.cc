#include "diff/match/assignment.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "base/hash_table.h"
#include "diff/match/links.h"
#include "diff/match/placement.h"

namespace gd {
namespace {

constexpr size_t kCandidatesPerMember = 8;
constexpr size_t kAllPairsPerMember = 24;
constexpr int kMostRounds = 3;

class Assignment {
 public:
  Assignment(Pairing& pairing, const Group& group, Judge judge)
      : pairing_(&pairing), group_(&group), judge_(judge), profiles_(pairing, group) {}

  void CompareAllPairs() {
    for (uint32_t i = 0; i < size(kOld); ++i) {
      for (uint32_t j = 0; j < size(kNew); ++j) Propose(i, j);
    }
  }

  void CompareThoseWithRareFeatures();
  void PairBestFirst();
  void PairByRemainingFeatures();

 private:
  struct Proposal {
    std::array<uint32_t, 2> members;
    Overlap overlap;
    // What decides between equal distances.
    bool links_differ = false;
    double gap = 0;
  };
  struct Traits {
    uint64_t links;
    std::optional<Point> centre;
  };

  size_t size(Age age) const { return (*group_)[age].size(); }
  IdPair ids(const std::array<uint32_t, 2>& members) const {
    return {(*group_)[kOld][members[kOld]], (*group_)[kNew][members[kNew]]};
  }
  std::optional<Overlap> OverlapOf(uint32_t old_member, uint32_t new_member) const;
  void Propose(uint32_t old_member, uint32_t new_member);
  void SortProposals();

  Pairing* pairing_;
  const Group* group_;
  Judge judge_;
  DeepProfiles profiles_;
  std::vector<Proposal> proposals_;
};

std::optional<Overlap> Assignment::OverlapOf(uint32_t old_member, uint32_t new_member) const {
  const Profile a = profiles_(kOld, old_member), b = profiles_(kNew, new_member);
  // One huge member must not be read once for each of many small ones.
  if (size(kOld) * size(kNew) > 16 &&
      std::max(a.size(), b.size()) > 8 * std::min(a.size(), b.size()) + 256) {
    return std::nullopt;
  }
  return Compare(a, b);
}

void Assignment::Propose(uint32_t old_member, uint32_t new_member) {
  if (const std::optional<Overlap> overlap = OverlapOf(old_member, new_member)) {
    proposals_.push_back({{old_member, new_member}, *overlap});
  }
}

void Assignment::CompareThoseWithRareFeatures() {
  HashMap<uint64_t, absl::InlinedVector<uint32_t, 2>> holders;
  for (uint32_t j = 0; j < size(kNew); ++j) {
    for (const uint64_t feature : profiles_(kNew, j)) {
      auto& members = holders[feature];
      if (members.size() > kCandidatesPerMember) continue;
      if (members.empty() || members.back() != j) members.push_back(j);
    }
  }
  std::vector<double> votes(size(kNew));
  std::vector<uint32_t> candidates;
  for (uint32_t i = 0; i < size(kOld); ++i) {
    candidates.clear();
    for (const uint64_t feature : profiles_(kOld, i)) {
      const auto found = holders.find(feature);
      if (found == holders.end() || found->second.size() > kCandidatesPerMember) continue;
      for (const uint32_t j : found->second) {
        if (votes[j] == 0) candidates.push_back(j);
        votes[j] += 1.0 / static_cast<double>(found->second.size());
      }
    }
    std::ranges::sort(candidates, {}, [&](uint32_t j) { return std::pair(-votes[j], j); });
    for (size_t rank = 0; rank < candidates.size(); ++rank) {
      if (rank < kCandidatesPerMember) Propose(i, candidates[rank]);
      votes[candidates[rank]] = 0;
    }
  }
}

void Assignment::SortProposals() {
  if (proposals_.size() < 2) return;
  std::array<std::vector<Traits>, 2> traits;
  for (const Age age : kAges) {
    for (const InstanceId id : (*group_)[age]) {
      traits[age].push_back({LinkSignature(*pairing_, age, id, Likeness::kUnplaced),
                             CentreOf(pairing_->side(age), id)});
    }
  }
  for (Proposal& proposal : proposals_) {
    const Traits &a = traits[kOld][proposal.members[kOld]],
                 &b = traits[kNew][proposal.members[kNew]];
    proposal.links_differ = a.links != b.links;
    if (a.centre && b.centre) {
      proposal.gap = std::min(SquaredDistance(*a.centre, *b.centre), kNearby * kNearby);
    }
  }
  std::ranges::sort(proposals_, {}, [](const Proposal& p) {
    return std::tuple(p.overlap.distance, p.links_differ, p.gap, p.members);
  });
}

void Assignment::PairBestFirst() {
  SortProposals();
  // The proposal that paired each member.
  std::array<std::vector<const Proposal*>, 2> winners = {std::vector<const Proposal*>(size(kOld)),
                                                         std::vector<const Proposal*>(size(kNew))};
  const auto ties = [](const Proposal* a, const Proposal& b) {
    return a->overlap.distance == b.overlap.distance && a->links_differ == b.links_differ;
  };
  for (const Proposal& proposal : proposals_) {
    const Proposal*& old_winner = winners[kOld][proposal.members[kOld]];
    const Proposal*& new_winner = winners[kNew][proposal.members[kNew]];
    const IdPair pair = ids(proposal.members);
    if (old_winner == nullptr && new_winner == nullptr) {
      if (!judge_(pair, proposal.overlap)) continue;
      pairing_->Pair(pair);
      old_winner = new_winner = &proposal;
    } else if (new_winner != nullptr && ties(new_winner, proposal) &&
               (old_winner == nullptr || ties(old_winner, proposal))) {
      pairing_->AddRivals(std::array{pair.old_id, ids(new_winner->members).old_id});
    }
  }
}

// With no rare feature to go by, drops the features that changed and groups by the others.
void Assignment::PairByRemainingFeatures() {
  HashMap<uint64_t, uint8_t> ages_of_feature;
  std::array<HashMap<InstanceId, uint32_t>, 2> members;
  for (const Age age : kAges) {
    for (uint32_t member = 0; member < size(age); ++member) {
      members[age][(*group_)[age][member]] = member;
      for (const uint64_t feature : profiles_(age, member)) ages_of_feature[feature] |= 1U << age;
    }
  }
  const auto accept = [&](IdPair pair) {
    const auto overlap = OverlapOf(members[kOld][pair.old_id], members[kNew][pair.new_id]);
    return overlap && judge_(pair, *overlap);
  };
  pairing_->ForEachBucket(
      *group_,
      [&](Age age, InstanceId id) {
        uint64_t key = 1;
        for (const uint64_t feature : profiles_(age, members[age][id])) {
          if (ages_of_feature[feature] == 3) key = Mix(key, feature);
        }
        return key;
      },
      [&](const Group& bucket) { PairNearest(*pairing_, bucket, accept); });
  Group rest = *group_;
  pairing_->DropPaired(rest);
  if (HasBothAges(rest)) PairNearest(*pairing_, rest, accept);
}

}  // namespace

void PairMostSimilar(Pairing& pairing, Group group, Judge judge) {
  size_t last_count = std::numeric_limits<size_t>::max();
  for (int round = 0;; ++round) {
    pairing.DropPaired(group);
    if (!HasBothAges(group)) return;
    const size_t count = group[kOld].size() + group[kNew].size();
    Assignment assignment(pairing, group, judge);
    if (group[kOld].size() * group[kNew].size() <= kAllPairsPerMember * count) {
      assignment.CompareAllPairs();
      return assignment.PairBestFirst();
    }
    if (round == kMostRounds || count == last_count) return assignment.PairByRemainingFeatures();
    // Features that were common become rare as their holders find partners.
    assignment.CompareThoseWithRareFeatures();
    assignment.PairBestFirst();
    last_count = count;
  }
}

}  // namespace gd
