// Finds parts that were dragged, turned or scaled together, and what followed from that.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "codec/model/tree.h"
#include "codec/model/value.h"
#include "diff/causes/cause.h"
#include "diff/causes/cause_search.h"
#include "diff/causes/change_facts.h"
#include "diff/causes/finders.h"
#include "diff/causes/motion_clusters.h"
#include "diff/geometry/drift.h"
#include "diff/geometry/geometry.h"
#include "diff/geometry/motion.h"
#include "diff/script/diff.h"
#include "golden/view/floats.h"
#include "golden/view/view.h"

namespace gd::inline diff {
namespace {

constexpr uint32_t kNoMotion = MotionClusters::kNone;
// Where nearly everything moved on its own, only the largest motions are worth a line.
constexpr size_t kMaxMotionCount = 1000;

// The properties that hold a length, and that Studio multiplies when it scales a model.
constexpr std::array<std::string_view, 34> kLengthProperties = {"Acceleration",
                                                                "AttachmentPoint",
                                                                "C0",
                                                                "C1",
                                                                "CFrame",
                                                                "CurveSize0",
                                                                "CurveSize1",
                                                                "FreeLength",
                                                                "Grip",
                                                                "HipHeight",
                                                                "Length",
                                                                "MaxLength",
                                                                "MinLength",
                                                                "Offset",
                                                                "OffsetStudsU",
                                                                "OffsetStudsV",
                                                                "PivotOffset",
                                                                "Radius",
                                                                "Range",
                                                                "RollOffMaxDistance",
                                                                "RollOffMinDistance",
                                                                "Scale",
                                                                "Size",
                                                                "Speed",
                                                                "StudsOffset",
                                                                "StudsOffsetWorldSpace",
                                                                "StudsPerTileU",
                                                                "StudsPerTileV",
                                                                "TextureLength",
                                                                "Thickness",
                                                                "Value",
                                                                "Width",
                                                                "Width0",
                                                                "Width1"};

struct FoundMotion {
  Motion motion;
  std::vector<uint32_t> changes;
  std::vector<InstanceId> parts;  // In order.
  SharedMotion facts;
};

// Works out what a motion means in the new tree.
class MotionReader {
 public:
  explicit MotionReader(const Diff& diff)
      : diff_(diff), tree_(diff.new_view->tree()), parts_before_(tree_.size() + size_t{1}) {
    for (InstanceId id = 0; id < tree_.size(); ++id) {
      const bool counts =
          diff.matching.new_to_old[id] != kNoInstance && diff.new_view->placement(id) != nullptr;
      parts_before_[id + 1] = parts_before_[id] + (counts ? 1 : 0);
    }
  }

  void Read(FoundMotion& found) {
    parts_ = found.parts;
    // A pivot that left its parts behind is a change of its own.
    std::erase_if(found.changes, [&](uint32_t index) {
      const Change& change = diff_.changes[index];
      return SetsPivot(change) && MovedPartCount(change.new_id) == 0 &&
             PartCount(change.new_id) > 0;
    });
    SharedMotion& facts = found.facts;
    facts.rotation = found.motion.rotation;
    facts.scale = found.motion.scale;
    facts.part_count = static_cast<uint32_t>(parts_.size());
    facts.roots = Roots();
    facts.nearby_part_count =
        PartCount(CommonAncestor(tree_, facts.roots.front(), facts.roots.back()));
    for (const InstanceId part : parts_) {
      const Triple offset =
          Minus(PositionOf(*diff_.new_view->placement(part)),
                PositionOf(*diff_.old_view->placement(diff_.matching.new_to_old[part])));
      facts.offset = Plus(facts.offset, Times(offset, 1.0 / facts.part_count));
    }
  }

 private:
  uint32_t PartCount(InstanceId root) const {
    return parts_before_[tree_.end(root)] - (root == kNoInstance ? 0 : parts_before_[root]);
  }
  size_t MovedPartCount(InstanceId root) const {
    return std::ranges::lower_bound(parts_, tree_.end(root)) -
           std::ranges::lower_bound(parts_, root);
  }

  std::vector<InstanceId> Roots() const {
    std::vector<InstanceId> roots;
    for (size_t next = 0; next < parts_.size(); next += MovedPartCount(roots.back())) {
      // Climbs while every part moved, but past a mere wrapper only if it is a model.
      InstanceId root = parts_[next];
      for (InstanceId above = tree_.parent(root);
           above != kNoInstance && MovedPartCount(above) == PartCount(above);
           above = tree_.parent(above)) {
        if (PartCount(above) > PartCount(root) || diff_.new_view->class_name(above) == "Model") {
          root = above;
        }
      }
      roots.push_back(root);
    }
    return roots;
  }

  const Diff& diff_;
  const Tree& tree_;
  std::vector<uint32_t> parts_before_;  // By id, counting the parts that both files hold.
  std::span<const InstanceId> parts_;   // Of the motion at hand.
};

bool IsScaledLength(const CauseSearch& search, uint32_t index, double scale) {
  const Change& change = search[index];
  if (!std::ranges::binary_search(kLengthProperties, change.property) || !change.old_value ||
      !Holds(change.new_value, change.old_value.type())) {
    return false;
  }
  const auto is_scaled = [scale](double before, double after) {
    return std::abs(before * scale - after) <= 1e-4 * (1 + std::abs(after));
  };
  if (change.old_value.type() == Type::kCFrame) {
    return Motion{.scale = scale}.Explains(change.old_value.as<CFrame>(),
                                           change.new_value.as<CFrame>());
  }
  const FloatWords before(change.old_value), after(change.new_value);
  // The first of a keypoint's three numbers is a time.
  const bool has_keypoints = change.old_value.type() == Type::kNumberSequence;
  if (before.size() == 0 || before.size() != after.size()) return false;
  for (size_t i = 0; i < before.size(); ++i) {
    const bool is_length = before.is_float(i) && !(has_keypoints && i % 3 == 0);
    if (is_length ? !is_scaled(before.number(i), after.number(i))
                  : before.bits(i) != after.bits(i)) {
      return false;
    }
  }
  return true;
}

// Takes a set if the motion explains it.
void AddIfFollowing(const CauseSearch& search, uint32_t index, FoundMotion& found) {
  const Change& change = search[index];
  if (SetsPlacement(search.diff(), change)) return;
  if (found.motion.scale != 1 && IsScaledLength(search, index, found.motion.scale)) {
    found.changes.push_back(index);
  } else if (SetsFrame(change)) {
    const CFrame &before = change.old_value.as<CFrame>(), &after = change.new_value.as<CFrame>();
    if (!SetsPivot(change) && found.motion.scale != 1) return;
    if (!IsJitter(SetsPivot(change) ? found.motion.Carry(before) : before, after,
                  Length(found.motion.to) > Length(found.motion.from) ? found.motion.to
                                                                      : found.motion.from)) {
      return;
    }
    found.changes.push_back(index);
    if (!SetsPivot(change) || !found.motion.Explains(before, after)) ++found.facts.jitter_count;
  }
}

void AddWhatFollowed(const CauseSearch& search, std::vector<FoundMotion>& motions) {
  const View& view = search.new_view();
  std::vector<uint32_t> motion_of(view.instance_count(), kNoMotion);
  std::vector<bool> is_taken(search.diff().changes.size());
  for (uint32_t motion = 0; motion < motions.size(); ++motion) {
    for (const uint32_t index : motions[motion].changes) is_taken[index] = true;
    for (const InstanceId root : motions[motion].facts.roots) {
      std::fill(motion_of.begin() + root, motion_of.begin() + view.tree().end(root), motion);
    }
  }
  // A weld may be kept anywhere.
  for (const Reference& reference : view.references()) {
    if (motion_of[reference.source] == kNoMotion && IsJointEnd(reference)) {
      motion_of[reference.source] = motion_of[reference.target];
    }
  }
  for (const uint32_t index : search.Open(Operation::kSet)) {
    const uint32_t motion = motion_of[search[index].new_id];
    if (motion != kNoMotion && !is_taken[index]) AddIfFollowing(search, index, motions[motion]);
  }
}

// `members` pairs each change that shows a motion with its cluster, in order.
void ClaimMotions(CauseSearch& search, const MotionClusters& clusters,
                  std::span<const std::pair<uint32_t, uint32_t>> members) {
  std::vector<uint32_t> sizes(clusters.size()), motion_of(clusters.size(), kNoMotion);
  for (const auto& [index, cluster] : members) ++sizes[cluster];
  std::vector<FoundMotion> motions;
  for (const auto& [index, cluster] : members) {
    if (sizes[cluster] < 2) continue;
    if (motion_of[cluster] == kNoMotion) {
      motion_of[cluster] = static_cast<uint32_t>(motions.size());
      motions.push_back({clusters[cluster]});
    }
    FoundMotion& found = motions[motion_of[cluster]];
    found.changes.push_back(index);
    const InstanceId id = search[index].new_id;
    if (!SetsPivot(search[index]) && (found.parts.empty() || found.parts.back() != id)) {
      found.parts.push_back(id);
    }
  }
  std::erase_if(motions, [](const FoundMotion& found) { return found.parts.empty(); });
  if (motions.empty()) return;
  if (motions.size() > kMaxMotionCount) {
    std::ranges::stable_sort(motions, std::greater(),
                             [](const FoundMotion& found) { return found.parts.size(); });
    motions.resize(kMaxMotionCount);
  }
  MotionReader reader(search.diff());
  for (FoundMotion& found : motions) reader.Read(found);
  AddWhatFollowed(search, motions);

  for (FoundMotion& found : motions) {
    SharedMotion& facts = found.facts;
    // A few loose parts read better beside their other changes.
    if (facts.roots == found.parts && found.changes.size() < kManyInstances) continue;
    for (const uint32_t index : found.changes) {
      const Change& change = search[index];
      if (SetsPivot(change) && facts.roots.size() == 1 && facts.roots[0] == change.new_id) {
        facts.offset = Minus(PositionOf(change.new_value.as<CFrame>()),
                             PositionOf(change.old_value.as<CFrame>()));
      }
    }
    if (found.changes.size() < 2) continue;
    search.Claim(std::move(found.changes), CauseTopic::kPlacement, std::move(facts));
  }
}

}  // namespace

void FindScalings(CauseSearch& search) {
  MotionClusters clusters;
  std::vector<std::pair<uint32_t, uint32_t>> members;
  uint32_t last_placement = kNoMotion;  // An instance's CFrame precedes its Size.
  for (const uint32_t index : search.Open(Operation::kSet)) {
    const Change& change = search[index];
    if (SetsPlacement(search.diff(), change)) last_placement = index;
    if (change.property != "Size" || !Holds(change.old_value, Type::kVector3) ||
        !Holds(change.new_value, Type::kVector3)) {
      continue;
    }
    const CFrame* const before = search.old_view().placement(change.old_id);
    const CFrame* const after = search.new_view().placement(change.new_id);
    if (before == nullptr || after == nullptr) continue;
    const std::optional<double> scale =
        ScaleBetween(change.old_value.as<Vector3>(), change.new_value.as<Vector3>());
    if (scale == 1 || DriftBetween(change.old_value, change.new_value) != Drift::kNone) continue;
    uint32_t cluster = scale ? clusters.Assign(*before, *after, *scale) : kNoMotion;
    // A thin part stops at the least size, but its place still follows the part before it.
    if (!scale && !members.empty() && clusters[members.back().second].Explains(*before, *after)) {
      cluster = members.back().second;
    }
    if (cluster == kNoMotion) continue;
    if (last_placement != kNoMotion && search[last_placement].new_id == change.new_id) {
      members.emplace_back(last_placement, cluster);
    }
    if (scale) members.emplace_back(index, cluster);
  }
  ClaimMotions(search, clusters, members);
}

void FindDrags(CauseSearch& search) {
  MotionClusters clusters;
  std::vector<std::pair<uint32_t, uint32_t>> members;
  for (const uint32_t index : search.Open(Operation::kSet)) {
    const Change& change = search[index];
    if (!SetsPlacement(search.diff(), change) && !SetsPivot(change)) continue;
    const uint32_t cluster =
        clusters.Assign(change.old_value.as<CFrame>(), change.new_value.as<CFrame>());
    if (cluster != kNoMotion) members.emplace_back(index, cluster);
  }
  ClaimMotions(search, clusters, members);
}

}  // namespace gd::inline diff
