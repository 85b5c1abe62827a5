#include "diff/merge/drags.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "golden/schema/schema.h"

namespace gd::inline diff {
namespace {

constexpr std::string_view kSignsOfADrag[] = {"CFrame", "Scale", "Size", "WorldPivotData"};

// How the parts at and below one instance moved.
struct MotionTally {
  InstanceId part = kNoInstance;  // One that made the commonest motion.
  uint32_t total = 0, agreeing = 0, still = 0;
  uint32_t agreeing_children = 0;  // A folder counts as its own children.
};

std::optional<CFrame> SavedPivot(const View& view, InstanceId id) {
  const Value pivot = view.document().Find(id, "WorldPivotData");
  if (!pivot || pivot.type() != Type::kOptionalCFrame || !pivot.as<OptionalCFrame>().present) {
    return std::nullopt;
  }
  return pivot.as<OptionalCFrame>().frame;
}

double SavedScale(const View& view, InstanceId id) {
  const Value scale = view.document().Find(id, "ScaleFactor");
  return scale && scale.type() == Type::kFloat && scale.as<float>() > 0 ? scale.as<float>() : 1;
}

class DragFinder {
 public:
  explicit DragFinder(const Branch& branch)
      : branch_(branch), base_(branch.base()), tallies_(base_.instance_count()) {}

  // Call it for children before their parents.
  std::optional<ModelDrag> Visit(InstanceId id) {
    const InstanceId new_id = branch_.FromBase(id);
    CollectVoters(id);
    if (voters_.empty()) return DragOfPivot(id);
    const InstanceId leader = MajorityPart();
    std::optional<Motion> motion = MotionOf(leader);
    if (!motion) return std::nullopt;
    tallies_[id] = Count(*motion);
    const ClassSchema schema(base_.class_name(id));
    if (new_id == kNoInstance || schema.is_service() ||
        branch_.certainty(id) == Certainty::kInDoubt) {
      return std::nullopt;
    }
    const bool is_model = schema.IsA("Model") || schema.IsA("Accoutrement");
    const std::optional<CFrame> old_pivot = SavedPivot(base_, id);
    const std::optional<CFrame> new_pivot = SavedPivot(branch_.view(), new_id);
    const bool has_pivot = is_model && old_pivot && new_pivot;
    const double scale = SavedScale(branch_.view(), new_id) / SavedScale(base_, id);
    if (has_pivot && !motion->Explains(*old_pivot, *new_pivot)) {
      // The builder may have dragged the model, and then moved most of its parts further.
      const std::optional<Motion> of_pivot = MotionBetween(*old_pivot, *new_pivot, scale);
      if (const MotionTally tally = of_pivot ? Count(*of_pivot) : MotionTally();
          tally.agreeing > 0 && tally.still == 0) {
        motion = of_pivot;
        tallies_[id] = tally;
      }
    }
    const MotionTally tally = tallies_[id];
    if (is_model) tallies_[id].agreeing_children = 1;
    if (tally.still == tally.total) {
      if (!is_model) return std::nullopt;
      return ModelDrag{Motion(), DragEvidence::kClear, *base_.placement(leader), tally.total};
    }
    if (tally.agreeing == 0) return std::nullopt;
    const bool is_majority = 2 * tally.agreeing > tally.total;
    const bool has_several = tally.agreeing_children > 1;
    if (is_model && tally.still == 0 && !is_majority && (!has_pivot || HasPrimaryPart(id))) {
      // Each part went its own way. The model may have been dragged first, and nothing says where.
      const bool is_plain_shift =
          motion->scale == 1 && std::abs(TurnOf(motion->rotation).degrees) < 1;
      return ModelDrag{*motion,
                       is_plain_shift ? DragEvidence::kContentsOnly : DragEvidence::kUnclear,
                       *base_.placement(tally.part), tally.total};
    }
    // One part that was resized looks like a model that was scaled.
    if (motion->scale != 1 && scale == 1 && tally.agreeing < 2) {
      if (tally.part != id || !IsScaledWithNeighbours(id, *motion)) return std::nullopt;
      return ModelDrag{*motion, DragEvidence::kClear, *base_.placement(id), tally.total};
    }
    const bool takes_pivot = has_pivot && motion->Explains(*old_pivot, *new_pivot);
    if (takes_pivot ? tally.still > 0 && !is_majority : tally.still > 0 || !is_majority) {
      return std::nullopt;
    }
    DragEvidence evidence = has_several ? DragEvidence::kUnclear : DragEvidence::kContentsOnly;
    if (takes_pivot) {
      evidence = DragEvidence::kClear;
    } else if (base_.placement(id) != nullptr && NewFrame(id) != nullptr) {
      if (!motion->Explains(*base_.placement(id), *NewFrame(id))) return std::nullopt;
      evidence = has_several ? DragEvidence::kClear : DragEvidence::kUnclear;
    } else if (is_model && (!has_pivot || HasPrimaryPart(id))) {
      // Studio need not update the saved pivot of a model that has a primary part.
      evidence = has_several ? DragEvidence::kClear : DragEvidence::kUnclear;
    } else if (has_pivot && !Motion().Explains(*old_pivot, *new_pivot)) {
      evidence = DragEvidence::kUnclear;  // The pivot went one way, and the parts another.
    }
    return ModelDrag{*motion, evidence, *base_.placement(tally.part), tally.total};
  }

  InstanceId SamplePart(InstanceId visited) const { return tallies_[visited].part; }

 private:
  const CFrame* NewFrame(InstanceId id) const {
    const InstanceId new_id = branch_.FromBase(id);
    return new_id != kNoInstance ? branch_.view().placement(new_id) : nullptr;
  }

  // A model without parts has only its pivot to show a drag, but that can also be set by hand.
  std::optional<ModelDrag> DragOfPivot(InstanceId id) const {
    const InstanceId new_id = branch_.FromBase(id);
    if (new_id == kNoInstance || branch_.touch(id) == Touch::kNone) return std::nullopt;
    const std::optional<CFrame> before = SavedPivot(base_, id),
                                after = SavedPivot(branch_.view(), new_id);
    if (!before || !after || ClassSchema(base_.class_name(id)).is_service()) return std::nullopt;
    const double scale = SavedScale(branch_.view(), new_id) / SavedScale(base_, id);
    const std::optional<Motion> motion = MotionBetween(*before, *after, scale);
    if (!motion || MoveAlike(Motion(), *motion, *before)) return std::nullopt;
    return ModelDrag{*motion, DragEvidence::kUnclear, *before, 0};
  }

  bool HasPrimaryPart(InstanceId id) const {
    const Value part = base_.document().Find(id, "PrimaryPart");
    return part && part.type() == Type::kRef && part.as<InstanceId>() != kNoInstance;
  }

  std::optional<Motion> MotionOf(InstanceId part) const {
    const Vector3 *old_size = base_.size(part),
                  *new_size = branch_.view().size(branch_.FromBase(part));
    const double scale = old_size && new_size ? ScaleBetween(*old_size, *new_size).value_or(1) : 1;
    return MotionBetween(*base_.placement(part), *NewFrame(part), scale);
  }

  bool Follows(InstanceId part, const Motion& motion) const {
    return motion.Explains(*base_.placement(part), *NewFrame(part));
  }

  // As the parts of a model are that was scaled and then ungrouped, or a selection of parts.
  bool IsScaledWithNeighbours(InstanceId part, const Motion& motion) const {
    constexpr InstanceId kMostProbes = 64;
    const InstanceId parent = base_.tree().parent(part);
    const InstanceId first = parent == kNoInstance ? 0 : parent;
    const InstanceId end = parent == kNoInstance ? base_.tree().size() : base_.tree().end(parent);
    for (InstanceId id = first; id < end; id += (end - first) / kMostProbes + 1) {
      if (id == part || base_.placement(id) == nullptr || NewFrame(id) == nullptr) continue;
      const std::optional<Motion> other = MotionOf(id);
      if (other && MoveAlike(motion, *other, *base_.placement(id))) return true;
    }
    return false;
  }

  // The instance itself if it is a part, and each child that is still inside it.
  void CollectVoters(InstanceId id) {
    voters_.clear();
    if (base_.placement(id) != nullptr && NewFrame(id) != nullptr) {
      const std::optional<Motion> motion = MotionOf(id);
      const bool is_still = motion && motion->scale == 1 && Follows(id, Motion());
      voters_.push_back({id, 1, 1, is_still ? 1U : 0U, 1});
    }
    const InstanceId new_id = branch_.FromBase(id);
    for (const InstanceId child : base_.tree().children(id)) {
      const InstanceId new_child = branch_.FromBase(child);
      const bool has_left = new_id != kNoInstance && new_child != kNoInstance &&
                            !branch_.view().tree().Contains(new_id, new_child);
      if (tallies_[child].agreeing > 0 && !has_left) voters_.push_back(tallies_[child]);
    }
  }

  // Boyer and Moore's vote, which finds the majority in one pass if there is one.
  InstanceId MajorityPart() const {
    InstanceId leader = kNoInstance;
    std::optional<Motion> motion;
    uint32_t lead = 0;
    for (const MotionTally& voter : voters_) {
      if (motion && Follows(voter.part, *motion)) {
        lead += voter.agreeing;
      } else if (voter.agreeing <= lead) {
        lead -= voter.agreeing;
      } else {
        leader = voter.part;
        motion = MotionOf(leader);
        lead = voter.agreeing - lead;
      }
    }
    return leader;
  }

  MotionTally Count(const Motion& motion) const {
    MotionTally tally;
    for (const MotionTally& voter : voters_) {
      tally.total += voter.total;
      tally.still += voter.still;
      if (!Follows(voter.part, motion)) continue;
      if (tally.part == kNoInstance) tally.part = voter.part;
      tally.agreeing += voter.agreeing;
      tally.agreeing_children += voter.agreeing_children;
    }
    return tally;
  }

  const Branch& branch_;
  const View& base_;
  std::vector<MotionTally> tallies_;
  std::vector<MotionTally> voters_;
};

}  // namespace

HashMap<InstanceId, ModelDrag> FindDrags(const Branch& branch, const Branch& other) {
  HashMap<InstanceId, ModelDrag> drags;
  if (other.diff().equal() || std::ranges::none_of(branch.diff().changes, [&](const Change& set) {
        return std::ranges::count(kSignsOfADrag, set.property) > 0 && !branch.IsMinor(set);
      })) {
    return drags;
  }
  DragFinder finder(branch);
  for (InstanceId id = branch.base().instance_count(); id-- > 0;) {
    const std::optional<ModelDrag> drag = finder.Visit(id);
    if (!drag || other.FromBase(id) == kNoInstance || !other.ChangedWithin(id)) continue;
    // If the other side has a look-alike of the parts, the drag must stay an edit and meet the
    // doubt.
    const InstanceId part = finder.SamplePart(id);
    if (other.certainty(id) != Certainty::kInDoubt ||
        (part != kNoInstance && other.certainty(part) == Certainty::kCertain)) {
      drags[id] = *drag;
    }
  }
  return drags;
}

bool MoveAlike(const Motion& a, const Motion& b, const CFrame& part) {
  constexpr double kScaleRounding = 1e-5;
  return std::abs(a.scale - b.scale) <= kScaleRounding * a.scale && a.Explains(part, b.Carry(part));
}

}  // namespace gd::inline diff
