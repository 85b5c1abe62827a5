// Finds rigs whose limbs moved against each other.

#include <algorithm>
#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "base/hash_table.h"
#include "codec/model/document.h"
#include "codec/model/value.h"
#include "diff/causes/cause.h"
#include "diff/causes/cause_search.h"
#include "diff/causes/change_facts.h"
#include "diff/causes/finders.h"
#include "diff/causes/motion_clusters.h"
#include "diff/geometry/geometry.h"
#include "diff/geometry/motion.h"
#include "diff/script/diff.h"
#include "golden/view/view.h"

namespace gd::inline diff {
namespace {

InstanceId ModelAround(const View& view, InstanceId id) {
  do {
    id = view.tree().parent(id);
  } while (id != kNoInstance && view.class_name(id) != "Model");
  return id;
}

bool SetsJoint(const CauseSearch& search, uint32_t index) {
  const Change& change = search[index];
  return SetsFrame(change) &&
         (change.property == "C0" || change.property == "C1" || search.class_name(index) == "Bone");
}

bool IsAnimatedJoint(std::string_view class_name) {
  return class_name.starts_with("Motor") || class_name == "Bone";
}

class RigReader {
 public:
  RigReader(CauseSearch& search, InstanceId rig)
      : search_(search), view_(search.new_view()), facts_{rig} {
    for (const InstanceId child : view_.tree().children(rig)) {
      is_character_ = is_character_ || IsAnimator(view_.class_name(child));
      if (OldPlacement(child) != nullptr &&
          (root_ == kNoInstance || view_.name(child) == "HumanoidRootPart")) {
        root_ = child;
      }
    }
  }

  static bool IsAnimator(std::string_view class_name) {
    return class_name == "Humanoid" || class_name == "AnimationController";
  }

  void ClaimIfPosed() {
    const Motion body = BodyMotion();
    facts_.offset = Minus(body.to, body.from);
    const HashSet<InstanceId> limbs = is_character_ ? HashSet<InstanceId>() : JointedParts();
    std::vector<uint32_t> changes;
    uint32_t turned_count = 0;
    InstanceId last_joint = kNoInstance;
    for (const uint32_t index : search_.OpenSetsIn(facts_.rig)) {
      const Change& change = search_[index];
      if (!SetsFrame(change)) continue;
      const CFrame &before = change.old_value.as<CFrame>(), &after = change.new_value.as<CFrame>();
      if (SetsPlacement(search_.diff(), change)) {
        if (!is_character_ && !limbs.contains(change.new_id)) continue;
        ++facts_.part_count;
        CFrame carried = body.Carry(before);
        carried.position = after.position;
        if (!IsJitter(carried, after, body.to)) ++turned_count;
      } else if (SetsJoint(search_, index)) {
        if (!is_character_ && !IsAnimatedJoint(search_.class_name(index))) continue;
        if (!IsJitter(before, after, body.to) &&
            std::exchange(last_joint, change.new_id) != change.new_id) {
          ++facts_.joint_count;
        }
      } else if (!is_character_ || !SetsPivot(change)) {
        continue;
      }
      changes.push_back(index);
    }
    // A statue may have no joints, and a skinned mesh has no limbs that are parts.
    const bool is_posed =
        facts_.joint_count + turned_count >= 2 && (facts_.joint_count > 0 || is_character_);
    if (is_posed) search_.Claim(std::move(changes), CauseTopic::kPlacement, facts_);
  }

 private:
  // Null unless the instance is a part in both files.
  const CFrame* OldPlacement(InstanceId id) const {
    const InstanceId old_id = search_.diff().matching.new_to_old[id];
    return old_id == kNoInstance || view_.placement(id) == nullptr
               ? nullptr
               : search_.old_view().placement(old_id);
  }

  Motion BodyMotion() const {
    if (root_ == kNoInstance) return {};
    return MotionBetween(*OldPlacement(root_), *view_.placement(root_)).value_or(Motion());
  }

  HashSet<InstanceId> JointedParts() const {
    HashSet<InstanceId> parts;
    const std::span<const Reference> references = view_.references();
    for (auto each = std::ranges::lower_bound(references, facts_.rig, {}, &Reference::source);
         each != references.end() && view_.tree().Contains(facts_.rig, each->source); ++each) {
      if (IsJointEnd(*each) && IsAnimatedJoint(view_.class_name(each->source))) {
        parts.insert(each->target);
      }
    }
    return parts;
  }

  CauseSearch& search_;
  const View& view_;
  PosedRig facts_;
  bool is_character_ = false;
  InstanceId root_ = kNoInstance;
};

}  // namespace

void FindPosedRigs(CauseSearch& search) {
  const View& view = search.new_view();
  std::vector<InstanceId> rigs;
  bool moves_parts = false;
  for (const uint32_t index : search.Open(Operation::kSet)) {
    moves_parts = moves_parts || SetsFrame(search[index]);
    if (SetsJoint(search, index) && IsAnimatedJoint(search.class_name(index))) {
      rigs.push_back(ModelAround(view, search[index].new_id));
    }
  }
  if (!moves_parts) return;
  for (const Table& table : view.document().tables) {
    if (!RigReader::IsAnimator(table.class_name)) continue;
    for (const InstanceId id : table.instances) {
      if (ModelAround(view, id) == view.tree().parent(id)) rigs.push_back(view.tree().parent(id));
    }
  }
  // A rig inside another, such as a rider, comes first.
  std::ranges::sort(rigs, std::greater());
  rigs.erase(std::ranges::unique(rigs).begin(), rigs.end());
  for (const InstanceId rig : rigs) {
    if (rig != kNoInstance) RigReader(search, rig).ClaimIfPosed();
  }
}

}  // namespace gd::inline diff
