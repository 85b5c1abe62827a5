#include "diff/match/placement.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <numeric>
#include <optional>
#include <span>
#include <vector>

#include "diff/match/links.h"

namespace gd {
namespace {

constexpr size_t kSampleSize = 8;
constexpr size_t kMostPivots = 24;
constexpr int kMostMotions = 6;

Point PositionOf(const CFrame& frame) {
  return {frame.position.x, frame.position.y, frame.position.z};
}

const CFrame* FinitePlacement(const Side& side, InstanceId id) {
  const CFrame* frame = side.view().shown(id) ? side.view().placement(id) : nullptr;
  if (frame == nullptr) return nullptr;
  return std::isfinite(SquaredDistance(PositionOf(*frame), {})) ? frame : nullptr;
}

Point Apply(const Drag& motion, const Point& point) {
  Point result = motion.offset;
  for (size_t i = 0; i < 9; ++i) result[i / 3] += motion.rotation[i] * point[i % 3];
  return result;
}

Drag DragBetween(const CFrame& from, const CFrame& to) {
  Drag motion{.rotation = {}};
  for (size_t i = 0; i < 9; ++i) {
    for (size_t k = 0; k < 3; ++k) {
      motion.rotation[i] += double{to.rotation[i / 3 * 3 + k]} * from.rotation[i % 3 * 3 + k];
    }
  }
  const Point turned = Apply(motion, PositionOf(from)), target = PositionOf(to);
  motion.offset = {target[0] - turned[0], target[1] - turned[1], target[2] - turned[2]};
  return motion;
}

bool TurnsAlike(const Drag& motion, const CFrame& from, const CFrame& to) {
  for (size_t i = 0; i < 9; ++i) {
    double turned = 0;
    for (size_t k = 0; k < 3; ++k) {
      turned += motion.rotation[i / 3 * 3 + k] * from.rotation[k * 3 + i % 3];
    }
    if (!(std::abs(turned - to.rotation[i]) < 2e-3)) return false;
  }
  return true;
}

// A part that stands for the subtree's orientation, the same one in every look-alike: the
// instance itself, or else the part with the lowest hash, unless it has a double.
const CFrame* LandmarkOf(const Side& side, InstanceId id) {
  if (const CFrame* own = FinitePlacement(side, id)) return own;
  const CFrame* landmark = nullptr;
  uint64_t lowest = std::numeric_limits<uint64_t>::max();
  for (InstanceId part = id + 1, end = EndOfSample(side, id); part < end; ++part) {
    if (side.unplaced(part) > lowest) continue;
    const CFrame* frame = FinitePlacement(side, part);
    if (frame == nullptr) continue;
    landmark = side.unplaced(part) < lowest ? frame : nullptr;
    lowest = side.unplaced(part);
  }
  return landmark;
}

// The members of one side that have a place, in parallel arrays.
struct Placed {
  std::vector<InstanceId> ids;
  std::vector<Point> centres;
  std::vector<const CFrame*> landmarks;
  Point mean{};

  Placed(const Side& side, std::span<const InstanceId> members) {
    for (const InstanceId id : members) {
      const std::optional<Point> centre = CentreOf(side, id);
      if (!centre) continue;
      ids.push_back(id);
      centres.push_back(*centre);
      landmarks.push_back(LandmarkOf(side, id));
      for (int axis = 0; axis < 3; ++axis) mean[axis] += (*centre)[axis];
    }
    for (double& sum : mean) sum /= static_cast<double>(std::max<size_t>(size(), 1));
  }

  size_t size() const { return ids.size(); }
  double reach(size_t item) const { return std::sqrt(SquaredDistance(centres[item], mean)); }
};

size_t FarthestFromTheMiddle(const Placed& placed) {
  size_t farthest = 0;
  for (size_t item = 1; item < placed.size(); ++item) {
    if (placed.reach(item) > placed.reach(farthest)) farthest = item;
  }
  return farthest;
}

// If everything moved as one, a member is still as far from the middle as it was.
std::vector<Drag> MotionsOfAPivot(const Placed& olds, size_t pivot, const Placed& news) {
  std::vector<std::pair<double, size_t>> candidates(news.size());
  for (size_t item = 0; item < news.size(); ++item) {
    candidates[item] = {std::abs(news.reach(item) - olds.reach(pivot)), item};
  }
  const auto last = candidates.begin() + std::min<ptrdiff_t>(kMostPivots, std::ssize(candidates));
  std::partial_sort(candidates.begin(), last, candidates.end());
  std::vector<Drag> motions;
  for (const auto& [gap, item] : std::span(candidates.begin(), last)) {
    if (olds.landmarks[pivot] == nullptr || news.landmarks[item] == nullptr) continue;
    motions.push_back(DragBetween(*olds.landmarks[pivot], *news.landmarks[item]));
  }
  return motions;
}

}  // namespace

std::optional<Point> CentreOf(const Side& side, InstanceId id) {
  Point sum{};
  double count = 0;
  for (InstanceId part = id, end = EndOfSample(side, id); part < end; ++part) {
    const CFrame* frame = FinitePlacement(side, part);
    if (frame == nullptr) continue;
    sum = {sum[0] + frame->position.x, sum[1] + frame->position.y, sum[2] + frame->position.z};
    ++count;
  }
  if (count == 0) return std::nullopt;
  return Point{sum[0] / count, sum[1] / count, sum[2] / count};
}

std::optional<uint64_t> PlacementHash(const Side& side, InstanceId id) {
  const CFrame* frame = side.view().placement(id);
  if (frame == nullptr) return std::nullopt;
  CFrame plain = *frame;
  // Adding zero turns -0, which only XML keeps, into 0.
  for (float* number : {&plain.position.x, &plain.position.y, &plain.position.z}) *number += 0.0F;
  for (float& number : plain.rotation) number += 0.0F;
  return HashText({reinterpret_cast<const char*>(&plain), sizeof(plain)});
}

bool HaveSamePlacement(const Pairing& pairing, IdPair pair) {
  const std::optional<uint64_t> place = PlacementHash(pairing.side(kOld), pair.old_id);
  return place && place == PlacementHash(pairing.side(kNew), pair.new_id);
}

void MotionMatcher::Learn(IdPair pair) {
  const CFrame* from = FinitePlacement(pairing_->side(kOld), pair.old_id);
  const CFrame* to = FinitePlacement(pairing_->side(kNew), pair.new_id);
  if (from != nullptr && to != nullptr) last_motion_ = DragBetween(*from, *to);
}

bool MotionMatcher::PairByOneMotion(const Group& look_alikes) {
  const Placed olds(pairing_->side(kOld), look_alikes[kOld]);
  const Placed news(pairing_->side(kNew), look_alikes[kNew]);
  if (olds.size() < 2 || news.size() < 2) return false;
  PointIndex index(news.centres);
  const auto find = [&](const Drag& motion, size_t item) {
    const Point target = Apply(motion, olds.centres[item]);
    // A float's precision falls with the distance from the origin.
    const double radius = 5e-3 + 1e-5 * std::sqrt(SquaredDistance(target, {}));
    return index.Nearest(target, radius, [&](uint32_t other) {
      return olds.landmarks[item] == nullptr || news.landmarks[other] == nullptr ||
             TurnsAlike(motion, *olds.landmarks[item], *news.landmarks[other]);
    });
  };

  const size_t sample_size = std::min(kSampleSize, olds.size());
  std::optional<Drag> best;
  // Any one member fits some motion, and on a grid two often do.
  size_t best_hits = sample_size > 4 ? 2 : 1;
  const auto explains_all = [&](const Drag& motion) {
    size_t hits = 0;
    for (size_t i = 0; i < sample_size; ++i) {
      hits += find(motion, i * olds.size() / sample_size) ? 1 : 0;
    }
    if (hits > best_hits) std::tie(best, best_hits) = std::pair(motion, hits);
    return hits == sample_size;
  };
  const Drag drag{.offset = {news.mean[0] - olds.mean[0], news.mean[1] - olds.mean[1],
                             news.mean[2] - olds.mean[2]}};
  if (!(last_motion_ && explains_all(*last_motion_)) && !explains_all(drag)) {
    // Any one pivot may be a member that moved on its own.
    for (const size_t pivot : {FarthestFromTheMiddle(olds), size_t{0}, olds.size() / 2}) {
      if (std::ranges::any_of(MotionsOfAPivot(olds, pivot, news), explains_all)) break;
    }
  }
  if (!best) return false;
  for (size_t item = 0; item < olds.size(); ++item) {
    if (const std::optional<uint32_t> other = find(*best, item)) {
      index.Take(*other);
      pairing_->Pair({olds.ids[item], news.ids[*other]});
    }
  }
  last_motion_ = best;
  return true;
}

void MotionMatcher::PairMovedTogether(Group& look_alikes) {
  for (int i = 0; i < kMostMotions && look_alikes[kOld].size() > 1; ++i) {
    if (!PairByOneMotion(look_alikes)) return;
    pairing_->DropPaired(look_alikes);
  }
}

void PairNearest(Pairing& pairing, const Group& group, absl::FunctionRef<bool(IdPair)> accept) {
  const Placed olds(pairing.side(kOld), group[kOld]), news(pairing.side(kNew), group[kNew]);
  PointIndex index(news.centres);
  bool guessed = false;
  const auto try_pair = [&](IdPair pair) {
    if (!accept(pair)) return false;
    pairing.Pair(pair);
    return guessed = true;
  };
  // Short distances first, so that what moved more does not take the partner of what barely moved.
  for (const double radius : {0.05, kNearby}) {
    for (size_t item = 0; item < olds.size(); ++item) {
      if (pairing.paired(kOld, olds.ids[item])) continue;
      const auto other = index.Nearest(olds.centres[item], radius, [](uint32_t) { return true; });
      if (other && try_pair({olds.ids[item], news.ids[*other]})) index.Take(*other);
    }
  }
  Group rest = group;
  pairing.DropPaired(rest);
  for (size_t i = 0; i < std::min(rest[kOld].size(), rest[kNew].size()); ++i) {
    try_pair({rest[kOld][i], rest[kNew][i]});
  }
  if (guessed) pairing.AddRivals(group[kOld]);
}

}  // namespace gd
