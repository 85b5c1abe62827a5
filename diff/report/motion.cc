#include "diff/report/motion.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "absl/hash/hash.h"
#include "base/hash_table.h"
#include "codec/model/tree.h"
#include "codec/model/value.h"
#include "diff/geometry/geometry.h"
#include "diff/geometry/motion.h"
#include "diff/report/locator.h"
#include "diff/script/diff.h"

namespace gd {
namespace {

constexpr uint32_t kNone = ~uint32_t{0};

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

// Gives each pair of frames the number of the first transform found that explains it.
class Clusters {
 public:
  static constexpr uint32_t kStill = 0;

  size_t size() const { return transforms_.size(); }
  const Motion& operator[](size_t cluster) const { return transforms_[cluster]; }

  uint32_t Assign(const CFrame& old_frame, const CFrame& new_frame) {
    if (transforms_[last_].Explains(old_frame, new_frame)) return last_;
    if (transforms_[kStill].Explains(old_frame, new_frame)) return kStill;
    const std::optional<Motion> own = MotionBetween(old_frame, new_frame);
    if (!own) return kNone;
    uint32_t& newest = newest_in_cell_.try_emplace(CellOf(*own), kNone).first->second;
    uint32_t cluster = newest;
    for (int tries = 0; cluster != kNone && tries < kMaxTries; ++tries) {
      if (transforms_[cluster].Explains(old_frame, new_frame)) return last_ = cluster;
      cluster = older_in_cell_[cluster];
    }
    older_in_cell_.push_back(std::exchange(newest, static_cast<uint32_t>(transforms_.size())));
    transforms_.push_back(*own);
    return newest;
  }

 private:
  static constexpr int kMaxTries = 8;

  std::vector<Motion> transforms_{Motion()};
  std::vector<uint32_t> older_in_cell_{kNone};
  HashMap<size_t, uint32_t> newest_in_cell_;
  uint32_t last_ = kStill;  // The last cluster that was joined, which neighbours often share.
};

bool IsPivot(const Change& change) { return change.property.starts_with("WorldPivot"); }

bool IsPlacement(const Diff& diff, const Change& change) {
  return change.operation == Operation::kSet && change.old_value && change.new_value &&
         change.old_value.type() == Type::kCFrame && change.new_value.type() == Type::kCFrame &&
         (change.property == "CFrame" ? diff.new_view->placement(change.new_id) != nullptr
                                      : IsPivot(change));
}

// Works out what each cluster means in the new tree.
class Interpreter {
 public:
  explicit Interpreter(const Diff& diff)
      : diff_(diff), tree_(diff.new_view->tree()), parts_before_(tree_.size() + size_t{1}) {
    for (InstanceId id = 0; id < tree_.size(); ++id) {
      const bool counts =
          diff.matching.new_to_old[id] != kNoInstance && diff.new_view->placement(id) != nullptr;
      parts_before_[id + 1] = parts_before_[id] + (counts ? 1 : 0);
    }
  }

  // Returns false if too little moved.
  bool Complete(SharedMotion& motion) {
    parts_.clear();
    for (const uint32_t index : motion.changes) {
      if (!IsPivot(diff_.changes[index])) parts_.push_back(diff_.changes[index].new_id);
    }
    // A pivot that left its parts behind is a change of its own.
    std::erase_if(motion.changes, [&](uint32_t index) {
      const Change& change = diff_.changes[index];
      return !motion.is_rounding && IsPivot(change) && MovedPartCount(change.new_id) == 0 &&
             PartCount(change.new_id) > 0;
    });
    if (parts_.empty() || motion.changes.size() < 2) return false;
    motion.part_count = static_cast<uint32_t>(parts_.size());
    FindRoots(motion);
    motion.nearby_part_count =
        PartCount(CommonAncestor(tree_, motion.roots.front(), motion.roots.back()));
    FindOffset(motion);
    return true;
  }

 private:
  uint32_t PartCount(InstanceId root) const {
    return parts_before_[tree_.end(root)] - (root == kNoInstance ? 0 : parts_before_[root]);
  }
  size_t MovedPartCount(InstanceId root) const {
    return std::ranges::lower_bound(parts_, tree_.end(root)) -
           std::ranges::lower_bound(parts_, root);
  }

  void FindRoots(SharedMotion& motion) const {
    for (size_t next = 0; next < parts_.size();) {
      // Climbs while every part moved, but past a mere wrapper only if it is a model.
      InstanceId root = parts_[next];
      for (InstanceId above = tree_.parent(root);
           above != kNoInstance && MovedPartCount(above) == PartCount(above);
           above = tree_.parent(above)) {
        if (PartCount(above) > PartCount(root) || diff_.new_view->class_name(above) == "Model") {
          root = above;
        }
      }
      motion.roots.push_back(root);
      next += MovedPartCount(root);
    }
  }

  void FindOffset(SharedMotion& motion) const {
    for (const uint32_t index : motion.changes) {
      const Change& change = diff_.changes[index];
      const Triple offset = Minus(PositionOf(change.new_value.as<CFrame>()),
                                  PositionOf(change.old_value.as<CFrame>()));
      if (!IsPivot(change)) {
        for (size_t i = 0; i < 3; ++i) motion.offset[i] += offset[i] / motion.part_count;
      } else if (motion.roots.size() == 1 && motion.roots[0] == change.new_id) {
        motion.offset = offset;
        return;
      }
    }
  }

  const Diff& diff_;
  const Tree& tree_;
  std::vector<uint32_t> parts_before_;  // By id, counting the parts that both files hold.
  std::vector<InstanceId> parts_;       // Of the motion at hand, in order.
};

}  // namespace

std::vector<SharedMotion> FindMotions(const Diff& diff) {
  Clusters clusters;
  std::vector<std::pair<uint32_t, uint32_t>> members;  // A change and its cluster.
  for (uint32_t index = 0; index < diff.changes.size(); ++index) {
    const Change& change = diff.changes[index];
    if (!IsPlacement(diff, change)) continue;
    const uint32_t cluster =
        clusters.Assign(change.old_value.as<CFrame>(), change.new_value.as<CFrame>());
    if (cluster != kNone) members.emplace_back(index, cluster);
  }

  std::vector<uint32_t> sizes(clusters.size()), motion_of(clusters.size(), kNone);
  for (const auto& [index, cluster] : members) ++sizes[cluster];
  std::vector<SharedMotion> motions;
  for (const auto& [index, cluster] : members) {
    if (sizes[cluster] < 2) continue;
    if (motion_of[cluster] == kNone) {
      motion_of[cluster] = static_cast<uint32_t>(motions.size());
      motions.push_back(
          {.rotation = clusters[cluster].rotation, .is_rounding = cluster == Clusters::kStill});
      motions.back().changes.reserve(sizes[cluster]);
    }
    motions[motion_of[cluster]].changes.push_back(index);
  }
  if (motions.empty()) return motions;

  Interpreter interpreter(diff);
  std::vector<SharedMotion> complete;
  for (SharedMotion& motion : motions) {
    if (interpreter.Complete(motion)) complete.push_back(std::move(motion));
  }
  return complete;
}

}  // namespace gd
