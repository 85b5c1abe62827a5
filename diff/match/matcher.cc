#include "diff/match/matcher.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <utility>
#include <vector>

#include "base/status.h"
#include "diff/match/links.h"
#include "diff/match/moves.h"
#include "diff/match/pairing.h"
#include "diff/match/placement.h"
#include "diff/match/repair.h"
#include "diff/match/siblings.h"
#include "diff/match/twins.h"

namespace gd {
namespace {

// These bound the passes that look at every open question again.
constexpr int kMostLinkRounds = 3;
constexpr int kMostMoveRounds = 12;

// Runs the steps from certain to likely. Whenever one pairs two parents, their children start at
// the first step again, so no guess is made while something surer is left to do.
class Matcher {
 public:
  Matcher(const Side& old_side, const Side& new_side, const Execution& execution)
      : pairing_(old_side, new_side), motions_(pairing_), execution_(&execution) {}

  absl::StatusOr<Matching> Run() && {
    GD_RETURN_IF_ERROR(Settle());
    GD_RETURN_IF_ERROR(PairMoved());
    const uint64_t pair_count = pairing_.pair_count();
    while (!unfinished_parents_.empty()) {
      for (const IdPair parents : std::exchange(unfinished_parents_, {})) {
        PairLastOfTheirLabel(pairing_, twins(), parents);
      }
      GD_RETURN_IF_ERROR(Settle());
    }
    // What lay inside unpaired parents can now be seen to leave or join them.
    if (pairing_.pair_count() != pair_count) GD_RETURN_IF_ERROR(PairMoved());
    if (twins_) GD_RETURN_IF_ERROR(Repair(pairing_, *twins_, *execution_));
    return std::move(pairing_).Finish();
  }

 private:
  // Sets of equal siblings that only their references can tell apart.
  struct LookAlikes {
    IdPair parents;
    std::vector<Group> groups;
  };

  const Twins& twins() { return twins_ ? *twins_ : twins_.emplace(pairing_); }

  bool HasStrays() const {
    for (const Age age : kAges) {
      const View& view = pairing_.side(age).view();
      InstanceId id = 0;
      while (id < view.instance_count() && (pairing_.paired(age, id) || !view.shown(id))) ++id;
      if (id == view.instance_count()) return false;
    }
    return true;
  }

  absl::Status Tick() {
    if (steps_++ % 1024 != 0) return absl::OkStatus();
    const uint64_t total = pairing_.side(kOld).tree().size();
    return execution_->Report("matching", std::min(steps_, total), total);
  }

  absl::Status PairMoved() {
    for (int round = 0; round < kMostMoveRounds && HasStrays(); ++round) {
      if (!PairMovedIntact(pairing_, twins()) && !PairMovedAndEdited(pairing_, twins())) break;
      GD_RETURN_IF_ERROR(Settle());
    }
    return absl::OkStatus();
  }

  // Pairs all that can be paired without looking across the tree.
  absl::Status Settle() {
    int link_rounds = 0;
    for (;;) {
      GD_RETURN_IF_ERROR(PairCertain());
      // Look-alikes go first, since they tell the instances that they link to apart.
      if (link_rounds < kMostLinkRounds && !look_alikes_.empty()) {
        ++link_rounds;
        if (PairLookAlikesByLinks()) continue;
      }
      if (!leftovers_.empty()) {
        GD_RETURN_IF_ERROR(PairLeftovers());
      } else if (!look_alikes_.empty()) {
        GD_RETURN_IF_ERROR(ChooseAmongLookAlikes());
      } else if (!unlike_.empty()) {
        for (const Group& children : std::exchange(unlike_, {})) {
          GD_RETURN_IF_ERROR(Tick());
          PairRelabelled(pairing_, twins(), children);
        }
      } else {
        return absl::OkStatus();
      }
    }
  }

  absl::Status PairCertain() {
    while (const std::optional<IdPair> parents = pairing_.TakeFreshParents()) {
      GD_RETURN_IF_ERROR(Tick());
      if (PairUnchangedInOrder(pairing_, *parents)) continue;
      PairUntouched(pairing_, *parents);
      Group children = pairing_.UnpairedChildren(*parents);
      const Group before = following_links_ ? children : Group();
      std::vector<Group> look_alikes;
      PairEqualSubtrees(pairing_, children, look_alikes);
      for (const InstanceId id : before[kOld]) FollowLinksOf(id);
      PairObvious(pairing_, children);
      // One look-alike too many may be the earlier, or later, form of a leftover.
      const bool leftovers_wait = !std::ranges::all_of(look_alikes, IsBalanced);
      if (!look_alikes.empty()) look_alikes_.push_back({*parents, std::move(look_alikes)});
      if (children[kOld].empty() && children[kNew].empty()) continue;
      unfinished_parents_.push_back(*parents);
      if (!leftovers_wait) leftovers_.push_back(std::move(children));
    }
    return absl::OkStatus();
  }

  absl::Status PairLeftovers() {
    while (!leftovers_.empty()) {
      Group children = std::move(leftovers_.front());
      leftovers_.pop_front();
      PairTwins(pairing_, twins(), children);
      PairNamesakes(pairing_, twins(), motions_, children);
      if (HasBothAges(children)) unlike_.push_back(std::move(children));
      GD_RETURN_IF_ERROR(Tick());
      GD_RETURN_IF_ERROR(PairCertain());
    }
    return absl::OkStatus();
  }

  void FollowLinksOf(InstanceId old_id) {
    const Side& side = pairing_.side(kOld);
    if (!pairing_.paired(kOld, old_id)) return;
    if (side.outgoing(old_id).empty() && side.incoming(old_id).empty()) return;
    FollowLinks(pairing_, {old_id, pairing_.partner(kOld, old_id)});
  }

  auto ByLinks() const {
    return [this](Age age, InstanceId id) { return LookAlikeSignature(pairing_, age, id); };
  }

  bool PairLookAlikesByLinks() {
    size_t count = 0;
    for (LookAlikes& siblings : look_alikes_) {
      for (Group& group : siblings.groups) {
        count += pairing_.PairUnique(group, ByLinks());
        pairing_.DropPaired(group);
      }
    }
    return count > 0;
  }

  // Where references single out no partner, any choice will do, if what is linked to it follows.
  absl::Status ChooseAmongLookAlikes() {
    following_links_ = true;
    std::vector<IdPair> parents;
    // The list grows as choices open up the subtrees below them.
    while (!look_alikes_.empty()) {
      const LookAlikes siblings = std::move(look_alikes_.front());
      look_alikes_.pop_front();
      parents.push_back(siblings.parents);
      for (const Group& group : siblings.groups) {
        std::vector<Group> buckets;
        pairing_.ForEachBucket(group, ByLinks(),
                               [&](Group& bucket) { buckets.push_back(std::move(bucket)); });
        // The ends of a chain are rarer than its middle, and settle it.
        std::ranges::stable_sort(buckets, {}, [](const Group& b) { return b[kOld].size(); });
        for (Group& bucket : buckets) GD_RETURN_IF_ERROR(ChooseInOrder(bucket));
      }
    }
    following_links_ = false;
    for (const IdPair pair : parents) {
      Group children = pairing_.UnpairedChildren(pair);
      if (children[kOld].empty() && children[kNew].empty()) continue;
      leftovers_.push_back(std::move(children));
    }
    return absl::OkStatus();
  }

  absl::Status ChooseInOrder(Group& bucket) {
    std::vector<IdPair> hinted;
    pairing_.ForEachBucket(
        bucket, [&](Age age, InstanceId id) { return pairing_.Hint(age, id); },
        [&](const Group& same) { hinted.push_back({same[kOld][0], same[kNew][0]}); });
    for (const IdPair pair : hinted) GD_RETURN_IF_ERROR(Choose(pair));
    pairing_.DropPaired(bucket);
    if (HasBothAges(bucket) && bucket[kOld].size() > bucket[kNew].size()) {
      pairing_.AddRivals(bucket[kOld]);
    }
    const InstanceId* new_id = bucket[kNew].begin();
    for (const InstanceId old_id : bucket[kOld]) {
      while (new_id != bucket[kNew].end() && pairing_.paired(kNew, *new_id)) ++new_id;
      if (new_id != bucket[kNew].end()) GD_RETURN_IF_ERROR(Choose({old_id, *new_id}));
    }
    return absl::OkStatus();
  }

  absl::Status Choose(IdPair pair) {
    if (pairing_.paired(kOld, pair.old_id) || pairing_.paired(kNew, pair.new_id)) {
      return absl::OkStatus();
    }
    pairing_.Pair(pair);
    FollowLinksOf(pair.old_id);
    return PairCertain();
  }

  Pairing pairing_;
  MotionMatcher motions_;
  const Execution* execution_;
  uint64_t steps_ = 0;
  std::optional<Twins> twins_;
  bool following_links_ = false;
  std::deque<LookAlikes> look_alikes_;
  std::deque<Group> leftovers_;  // Siblings with no obvious partner.
  std::vector<Group> unlike_;    // Siblings with no similar namesake either.
  std::vector<IdPair> unfinished_parents_;
};

}  // namespace

absl::StatusOr<Matching> Match(const Side& old_side, const Side& new_side,
                               const Execution& execution) {
  return Matcher(old_side, new_side, execution).Run();
}

}  // namespace gd
