#include "diff/causes/motion_clusters.h"

#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "absl/hash/hash.h"
#include "codec/model/value.h"
#include "diff/geometry/geometry.h"
#include "diff/geometry/motion.h"

namespace gd::inline diff {
namespace {

constexpr int kMaxTriesInCell = 8;
constexpr double kScaleSlack = 2e-5;

// Motions that differ by rounding nearly always share a cell, since no round number lies near the
// edge of one.
size_t CellOf(const Motion& motion) {
  const Triple shift = motion.Carry(Triple{});
  const Triple turned = Apply(motion.rotation, {1, 2, 3});
  std::array<uint64_t, 6> cell;
  for (size_t i = 0; i < 3; ++i) {
    cell[i] = std::bit_cast<uint64_t>(std::floor(shift[i] * 16 + 0.43));
    cell[3 + i] = std::bit_cast<uint64_t>(std::floor(turned[i] * 16 + 0.43));
  }
  return absl::HashOf(cell);
}

}  // namespace

uint32_t MotionClusters::Assign(const CFrame& old_frame, const CFrame& new_frame, double scale) {
  const auto fits = [&](uint32_t cluster) {
    return std::abs(motions_[cluster].scale - scale) <= kScaleSlack * scale &&
           motions_[cluster].Explains(old_frame, new_frame);
  };
  if (last_ != kNone && fits(last_)) return last_;
  if (scale == 1 && Motion().Explains(old_frame, new_frame)) return kNone;
  const std::optional<Motion> own = MotionBetween(old_frame, new_frame, scale);
  if (!own) return kNone;
  uint32_t& newest = newest_in_cell_.try_emplace(CellOf(*own), kNone).first->second;
  uint32_t cluster = newest;
  for (int tries = 0; cluster != kNone && tries < kMaxTriesInCell; ++tries) {
    if (fits(cluster)) return last_ = cluster;
    cluster = older_in_cell_[cluster];
  }
  older_in_cell_.push_back(std::exchange(newest, static_cast<uint32_t>(motions_.size())));
  motions_.push_back(*own);
  return last_ = newest;
}

bool IsJitter(const CFrame& expected, const CFrame& actual, const Triple& world_position) {
  // The errors of two parts add up, and do so again with each drag between two saves.
  constexpr double kRoundingCount = 8;
  constexpr double kMatrixJitter = 1e-3;
  for (size_t i = 0; i < expected.rotation.size(); ++i) {
    if (!(std::abs(expected.rotation[i] - actual.rotation[i]) <= kMatrixJitter)) return false;
  }
  return Length(Minus(PositionOf(expected), PositionOf(actual))) <=
         kRoundingCount * Motion().Slack(world_position);
}

}  // namespace gd::inline diff
