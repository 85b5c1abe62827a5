#include "diff/merge/carry_plan.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/format.h"
#include "base/hash_table.h"
#include "base/text.h"
#include "diff/geometry/geometry.h"
#include "diff/merge/drags.h"

namespace gd::inline diff {
namespace {

using DragsById = HashMap<InstanceId, ModelDrag>;

Matrix Transposed(const Matrix& m) {
  return {m[0], m[3], m[6], m[1], m[4], m[7], m[2], m[5], m[8]};
}

bool MovesNothing(const Motion& motion) {
  return motion.rotation == kIdentity && motion.scale == 1 && motion.from == motion.to;
}

Motion Undoing(const Motion& motion) {
  return {Transposed(motion.rotation), 1 / motion.scale, motion.to, motion.from};
}

Motion InSequence(const Motion& first, const std::optional<Motion>& second) {
  if (!second || MovesNothing(*second)) return first;
  if (MovesNothing(first)) return *second;
  Matrix columns = Transposed(first.rotation);
  for (size_t i = 0; i < columns.size(); i += 3) {
    std::ranges::copy(Apply(second->rotation, {columns[i], columns[i + 1], columns[i + 2]}),
                      &columns[i]);
  }
  return {Transposed(columns), first.scale * second->scale, first.from, second->Carry(first.to)};
}

std::string DragText(const Motion& motion, const CFrame& part) {
  constexpr double kSmallestShown = 0.001;
  std::string text;
  const Triple shift = Minus(motion.Carry(PositionOf(part)), PositionOf(part));
  if (Length(shift) >= kSmallestShown) {
    const auto shown = [](double studs) { return std::round(studs * 1000) / 1000 + 0.0; };
    AppendFormatted(&text, ", dragged by (%g, %g, %g)", shown(shift[0]), shown(shift[1]),
                    shown(shift[2]));
  }
  if (const double degrees = std::abs(TurnOf(motion.rotation).degrees); degrees >= 0.05) {
    AppendFormatted(&text, ", turned by %.4g degrees", degrees);
  }
  if (motion.scale != 1) AppendFormatted(&text, ", scaled by %.4g", motion.scale);
  return text.empty() ? "left in place" : text.substr(2);
}

// The containers of unclear drags into which the other side put parts from elsewhere.
HashSet<InstanceId> UnclearDragsWithArrivals(const DragsById& drags, const Branch& other) {
  HashSet<InstanceId> found;
  if (drags.empty()) return found;
  const Tree &base = other.base().tree(), &tree = other.view().tree();
  // The lowest and highest base id of what arrived. A new instance counts as kNoInstance.
  HashMap<InstanceId, std::pair<InstanceId, InstanceId>> arrivals;
  const auto note = [&](InstanceId parent, std::pair<InstanceId, InstanceId> ids) {
    auto& [lowest, highest] = arrivals.try_emplace(parent, ids).first->second;
    lowest = std::min(lowest, ids.first);
    highest = std::max(highest, ids.second);
  };
  std::vector<InstanceId> base_parents(tree.size());  // The nearest ancestor that the base has.
  std::vector<bool> has_arrived(tree.size());
  for (InstanceId id = 0; id < tree.size(); ++id) {
    const InstanceId parent = tree.parent(id), base_id = other.ToBase(id);
    has_arrived[id] = base_id == kNoInstance || other.Moved(base_id);
    const bool comes_along = parent != kNoInstance && has_arrived[parent];
    base_parents[id] = comes_along ? base_parents[parent] : other.ToBase(parent);
    if (other.view().placement(id) != nullptr && (has_arrived[id] || comes_along)) {
      note(base_parents[id], {base_id, base_id});
      if (comes_along) note(other.ToBase(parent), {base_id, base_id});
    }
    has_arrived[id] = has_arrived[id] || comes_along;
  }
  for (InstanceId id = base.size(); id-- > 0;) {
    const auto arrived = arrivals.find(id);
    if (arrived == arrivals.end()) continue;
    const auto [lowest, highest] = arrived->second;
    const auto drag = drags.find(id);
    if (drag == drags.end() || drag->second.evidence == DragEvidence::kContentsOnly) {
      note(base.parent(id), {lowest, highest});
    } else if (!base.Contains(id, lowest) || !base.Contains(id, highest)) {
      found.insert(id);
    }
  }
  return found;
}

class CarryPlanner {
 public:
  CarryPlanner(const Branch& ours, const Branch& theirs, ConflictLog& log)
      : ours_(ours),
        theirs_(theirs),
        log_(log),
        drags_{FindDrags(ours, theirs), FindDrags(theirs, ours)},
        with_arrivals_{UnclearDragsWithArrivals(drags_[0], theirs),
                       UnclearDragsWithArrivals(drags_[1], ours)} {}

  bool has_drags() const { return !drags_[0].empty() || !drags_[1].empty(); }

  // Nothing if the instance only goes along with what is around it.
  std::optional<CarryStep> StepFor(InstanceId id, const CarryStep& outer) {
    const std::array drags = {OwnDrag(0, id, outer), OwnDrag(1, id, outer)};
    if (drags[0] != nullptr && drags[1] != nullptr) return Contested(id, outer, drags);
    for (const size_t side : {0, 1}) {
      if (drags[side] == nullptr || MovedThePartItself(1 - side, id, outer) ||
          !TakesAlong(side, id, *drags[side])) {
        continue;
      }
      CarryStep step = outer;
      step.made[side] = drags[side]->motion;
      step.dragged[side] = id;
      return WithWinner(step, side);
    }
    return std::nullopt;
  }

 private:
  const ModelDrag* OwnDrag(size_t side, InstanceId id, const CarryStep& outer) const {
    const auto found = drags_[side].find(id);
    if (found == drags_[side].end()) return nullptr;
    const ModelDrag& drag = found->second;
    return MoveAlike(outer.made[side], drag.motion, drag.sample) ? nullptr : &drag;
  }

  // A part can hold other parts. If both sides moved the holder, their motions do not add up.
  bool MovedThePartItself(size_t side, InstanceId id, const CarryStep& outer) const {
    const Branch& branch = side == 0 ? ours_ : theirs_;
    const CFrame *before = branch.base().placement(id),
                 *after = branch.view().placement(branch.FromBase(id));
    return before != nullptr && after != nullptr && branch.Edited(id, "CFrame") &&
           !outer.made[side].Explains(*before, *after);
  }

  static CarryStep WithWinner(CarryStep step, size_t winner) {
    step.merged = InSequence(step.made[winner], step.missing[winner]);
    step.missing[1 - winner] = InSequence(Undoing(step.made[1 - winner]), step.merged);
    return step;
  }

  LoggedConflict PivotConflict(InstanceId id) {
    LoggedConflict entry =
        log_.At(ConflictKind::kProperty, Version::kOurs, ours_.FromBase(id), "Pivot");
    entry.conflict.base = "in place";
    entry.disputed = {id};
    return entry;
  }

  bool TakesAlong(size_t side, InstanceId id, const ModelDrag& drag) {
    if (drag.evidence == DragEvidence::kClear) return true;
    if (drag.evidence != DragEvidence::kUnclear || !with_arrivals_[side].contains(id)) return false;
    LoggedConflict entry = PivotConflict(id);
    std::array texts = {&entry.conflict.ours, &entry.conflict.theirs};
    *texts[side] = Concat(DragText(drag.motion, drag.sample), ", and new parts should go along");
    *texts[1 - side] = "given new parts, which should stay where they are";
    return log_.TheirsWins(std::move(entry)) == (side == 1);
  }

  std::optional<CarryStep> Contested(InstanceId id, CarryStep step,
                                     const std::array<const ModelDrag*, 2>& drags) {
    // If both moved one part, its CFrame tells the whole story.
    if (std::ranges::all_of(drags, [](const ModelDrag* drag) {
          return drag->evidence != DragEvidence::kClear && drag->part_count <= 1;
        })) {
      return std::nullopt;
    }
    const CFrame& part = drags[0]->sample;
    step.made = {drags[0]->motion, drags[1]->motion};
    step.dragged = {id, id};
    step.merged = InSequence(step.made[0], step.missing[0]);
    if (MoveAlike(step.merged, InSequence(step.made[1], step.missing[1]), part)) return step;
    LoggedConflict entry = PivotConflict(id);
    entry.conflict.ours = DragText(step.made[0], part);
    entry.conflict.theirs = DragText(step.made[1], part);
    return WithWinner(step, log_.TheirsWins(std::move(entry)) ? 1 : 0);
  }

  const Branch &ours_, &theirs_;
  ConflictLog& log_;
  std::array<DragsById, 2> drags_;
  std::array<HashSet<InstanceId>, 2> with_arrivals_;
};

}  // namespace

CarryPlan PlanCarrying(const Branch& ours, const Branch& theirs, const Disputes& disputes,
                       ConflictLog& log) {
  CarryPlan plan;
  CarryPlanner planner(ours, theirs, log);
  if (!planner.has_drags()) return plan;
  const Tree& tree = ours.base().tree();
  plan.step_of.resize(tree.size());
  for (InstanceId id = 0; id < tree.size(); ++id) {
    if (tree.parent(id) != kNoInstance) plan.step_of[id] = plan.step_of[tree.parent(id)];
    if (disputes.CoverAllOf(id)) continue;
    if (const std::optional<CarryStep> step = planner.StepFor(id, plan.steps[plan.step_of[id]])) {
      plan.step_of[id] = plan.steps.size();
      plan.steps.push_back(*step);
    }
  }
  return plan;
}

}  // namespace gd::inline diff
