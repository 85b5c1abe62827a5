// Pairs namesakes that were dragged, turned or scaled together. They keep their arrangement, which
// says exactly which old one became which new one.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "base/arena.h"
#include "base/hash_table.h"
#include "diff/geometry/motion.h"
#include "diff/match/passes.h"
#include "diff/match/places.h"
#include "diff/match/thresholds.h"

namespace gd::inline diff {
namespace {

constexpr size_t kSampleSize = 8;
constexpr size_t kGuessesPerMember = 24;
constexpr int kMostSelections = 6;
constexpr int kAncestorsAsked = 3;
constexpr uint32_t kLandmarkSearch = 64;

using FramePair = std::array<CFrame, 2>;

// The part that stands for a subtree: the root itself, or else an early part. It goes by label, so
// that it is the same one after a shuffle.
InstanceId LandmarkOf(const Side& side, InstanceId root) {
  if (side.view().placement(root) != nullptr) return root;
  InstanceId landmark = kNoInstance;
  for (InstanceId id = root; id < std::min(side.tree().end(root), root + kLandmarkSearch); ++id) {
    if (side.view().placement(id) != nullptr && side.view().shown(id) &&
        (landmark == kNoInstance || side.label(id) < side.label(landmark))) {
      landmark = id;
    }
  }
  return landmark;
}

// Adds the motion that takes one instance to the other, unless it stayed where it was.
void AddMotionOf(const Pairing& pairing, IdPair pair, std::vector<Motion>& motions) {
  const View &old_view = pairing.side(kOld).view(), &new_view = pairing.side(kNew).view();
  const InstanceId from = LandmarkOf(pairing.side(kOld), pair.old_id);
  const InstanceId to = LandmarkOf(pairing.side(kNew), pair.new_id);
  if (from == kNoInstance || to == kNoInstance) return;
  const double scale = ScaleBetween(*old_view.size(from), *new_view.size(to)).value_or(1);
  const CFrame &before = *old_view.placement(from), &after = *new_view.placement(to);
  if (scale == 1 && Motion().Explains(before, after)) return;
  if (const std::optional<Motion> motion = MotionBetween(before, after, scale)) {
    motions.push_back(*motion);
  }
}

// A part's CFrame, or a model's pivot. A view leaves out a pivot at the origin.
CFrame FrameOf(const View& view, InstanceId id) {
  if (const CFrame* frame = view.placement(id)) return *frame;
  Arena scratch;
  std::vector<Property> properties;
  view.Properties(id, scratch, properties);
  for (const Property& property : properties) {
    if (property.name.starts_with("WorldPivot") && property.value.type() == Type::kCFrame) {
      return property.value.as<CFrame>();
    }
  }
  return {};
}

// The frames, among the nearest ancestors and the children paired so far, that are known to have
// moved.
std::vector<FramePair> KnownMoves(const Pairing& pairing, IdPair parents) {
  const Side &old_side = pairing.side(kOld), &new_side = pairing.side(kNew);
  std::vector<FramePair> moves;
  const auto add = [&](InstanceId old_id) {
    const InstanceId new_id = pairing.partner(kOld, old_id);
    if (new_id == kNoInstance || !old_side.has_place(old_id) ||
        old_side.view().content_hash(old_id) == new_side.view().content_hash(new_id)) {
      return;
    }
    const FramePair frames = {FrameOf(old_side.view(), old_id), FrameOf(new_side.view(), new_id)};
    if (!Motion().Explains(frames[kOld], frames[kNew])) moves.push_back(frames);
  };
  InstanceId above = parents.old_id;
  for (int level = 0; level < kAncestorsAsked && above != kNoInstance; ++level) {
    add(above);
    above = old_side.tree().parent(above);
  }
  for (const InstanceId id : old_side.tree().children(parents.old_id)) {
    if (moves.size() < kSampleSize) add(id);
  }
  return moves;
}

// An instance that went along is known by its name and its place, even if its children changed.
uint64_t CarriedKey(const Side& side, InstanceId id, const Motion& motion) {
  return Mix(side.label(id), SpaceCell(side, id, motion));
}

// Scores motions by how many old members they take to the place of a new one.
class MotionContest {
 public:
  MotionContest(const Pairing& pairing, const Group& placed)
      : side_(&pairing.side(kOld)), olds_(placed[kOld]) {
    new_keys_.reserve(placed[kNew].size());
    for (const InstanceId id : placed[kNew])
      new_keys_.insert(CarriedKey(pairing.side(kNew), id, {}));
  }

  size_t CountHits(const Motion& motion, size_t step = 1) const {
    size_t count = 0;
    for (size_t i = 0; i < olds_.size(); i += step) {
      count += new_keys_.contains(CarriedKey(*side_, olds_[i], motion)) ? 1 : 0;
    }
    return count;
  }

  // The first of the best, by a sample of the members.
  const Motion& Best(const std::vector<Motion>& motions) const {
    const size_t step = olds_.size() / (4 * kSampleSize) + 1;
    size_t best = 0, best_count = 0;
    for (size_t i = 0; i < motions.size() && best_count * step < olds_.size(); ++i) {
      const size_t count = CountHits(motions[i], step);
      if (count > best_count) std::tie(best, best_count) = std::pair(i, count);
    }
    return motions[best];
  }

 private:
  const Side* side_;
  std::span<const InstanceId> olds_;
  HashSet<uint64_t> new_keys_;
};

Group WithPlaces(const Pairing& pairing, const Group& group) {
  return Filtered(group,
                  [&](OldOrNew which, InstanceId id) { return pairing.side(which).has_place(id); });
}

std::vector<IdPair> CarriedPairs(const Pairing& pairing, const Group& placed,
                                 const Motion& motion) {
  std::vector<IdPair> pairs;
  // Children tell apart the namesakes that stand in one place.
  for (const auto mark : {&Side::outline, &Side::label}) {
    const auto key = [&](OldOrNew which, InstanceId id) {
      const Side& side = pairing.side(which);
      return Mix((side.*mark)(id),
                 which == kOld ? SpaceCell(side, id, motion) : SpaceCell(side, id));
    };
    const std::vector<IdPair> found = UniquePairs(Without(placed, GroupOf(pairs)), key);
    pairs.insert(pairs.end(), found.begin(), found.end());
  }
  return pairs;
}

// Where order is no help. If all moved as one, each is as far from their middle as it was.
void AddMotionsByArrangement(const Pairing& pairing, const Group& placed,
                             std::vector<Motion>& motions) {
  std::array<Triple, 2> middles{};
  for (const OldOrNew which : kBothSides) {
    const double share = 1 / static_cast<double>(placed[which].size());
    for (const InstanceId id : placed[which]) {
      middles[which] = Plus(middles[which], Times(pairing.side(which).centre(id), share));
    }
  }
  const auto reach = [&](OldOrNew which, InstanceId id) {
    return Length(Minus(pairing.side(which).centre(id), middles[which]));
  };
  std::array<InstanceId, 2> farthest;
  for (const OldOrNew which : kBothSides) {
    farthest[which] =
        std::ranges::max(placed[which], {}, [&](auto id) { return reach(which, id); });
  }
  AddMotionOf(pairing, {farthest[kOld], farthest[kNew]}, motions);
  // Any one member may have moved on its own.
  for (const InstanceId old_id :
       {farthest[kOld], placed[kOld][0], placed[kOld][placed[kOld].size() / 2]}) {
    std::vector<std::pair<double, InstanceId>> guesses;
    for (const InstanceId id : placed[kNew]) {
      if (!pairing.agree_in(&Side::outline, {old_id, id})) continue;
      guesses.emplace_back(std::abs(reach(kNew, id) - reach(kOld, old_id)), id);
    }
    const std::span best = std::span(guesses).first(std::min(guesses.size(), kGuessesPerMember));
    std::partial_sort(guesses.begin(), guesses.begin() + std::ssize(best), guesses.end());
    for (const auto& [gap, id] : best) AddMotionOf(pairing, {old_id, id}, motions);
  }
}

}  // namespace

void PairByMotionOfParent(MatchState& state, SiblingSet& siblings) {
  Pairing& pairing = state.pairing;
  if (siblings.parents.old_id != kNoInstance && pairing.agree_in(&Side::body, siblings.parents)) {
    return;
  }
  const Group placed = WithPlaces(pairing, siblings.children);
  if (placed[kOld].size() < 2 || placed[kNew].size() < 2) return;
  std::vector<Motion> motions;
  if (pairing.agree_in(&Side::label, FirstPair(placed)))
    AddMotionOf(pairing, FirstPair(placed), motions);
  const bool first_moved = !motions.empty();
  // The first may have been sent to the end.
  const IdPair first_to_last = {placed[kOld][0], placed[kNew].back()};
  if (first_moved && pairing.agree_in(&Side::outline, first_to_last)) {
    AddMotionOf(pairing, first_to_last, motions);
  }
  const std::vector<FramePair> moves = KnownMoves(pairing, siblings.parents);
  for (const auto& [before, after] : moves) {
    if (const std::optional<Motion> motion = MotionBetween(before, after))
      motions.push_back(*motion);
  }
  if (motions.empty()) return;

  const MotionContest contest(pairing, placed);
  const Motion& motion = contest.Best(motions);
  const size_t moved_count = contest.CountHits(motion), still_count = contest.CountHits(Motion());
  const bool is_confirmed = std::ranges::any_of(
      moves, [&](const FramePair& frames) { return motion.Explains(frames[kOld], frames[kNew]); });
  // A turn can take a ring of parts onto itself, so the order and the pivot must then both agree.
  const bool wins_a_tie = is_confirmed && first_moved && &motion == motions.data();
  const size_t least_count = is_confirmed ? 2 : std::max<size_t>(2, placed[kOld].size() / 2);
  if (moved_count < least_count || moved_count + (wins_a_tie ? 1 : 0) <= still_count) return;
  const std::vector<IdPair> pairs = CarriedPairs(pairing, placed, motion);
  // A row that moved by one spacing looks like a row that lost its first post and gained a last.
  if (!is_confirmed && 2 * still_count >= moved_count && !pairs.empty()) {
    pairing.NoteDoubt(GroupOf(pairs));
  }
  PairUnlessContested(state, siblings, pairs, Rule::kMotion);
}

void PairByMotionOfSelection(MatchState& state, SiblingSet& siblings) {
  const Pairing& pairing = state.pairing;
  for (int round = 0; round < kMostSelections; ++round) {
    const Group placed =
        WithPlaces(pairing, Without(pairing.Unpaired(siblings.children), siblings.contested));
    if (std::min(placed[kOld].size(), placed[kNew].size()) < threshold::kPartsOfASelection) return;
    std::vector<Motion> motions;
    AddMotionOf(pairing, FirstPair(placed), motions);
    AddMotionsByArrangement(pairing, placed, motions);
    if (motions.empty()) return;
    const MotionContest contest(pairing, placed);
    const Motion& motion = contest.Best(motions);
    // Equal siblings that wait for their references have not moved.
    if (contest.CountHits(motion) <= contest.CountHits(Motion())) return;
    std::vector<IdPair> pairs = CarriedPairs(pairing, placed, motion);
    // Among many parts on a grid, a few fit any motion.
    if (pairs.size() < std::max(threshold::kPartsOfASelection, placed[kOld].size() / 4)) return;
    PairUnlessContested(state, siblings, std::move(pairs), Rule::kMotion);
  }
}

}  // namespace gd::inline diff
