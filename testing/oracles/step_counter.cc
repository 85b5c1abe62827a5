#include "testing/oracles/step_counter.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "testing/oracles/likeness.h"

namespace gd::inline harness {
namespace {

// An addition can come ready-made from another file, so none counts for more than this.
constexpr uint32_t kMostStepsToAdd = 4;

uint32_t MotionSteps(const CFrame& before, const CFrame& after, double scale,
                     std::vector<Motion>& motions) {
  const auto explains = [&](const Motion& motion) { return motion.Explains(before, after); };
  if (std::ranges::any_of(motions, explains)) return 0;
  if (const auto motion = MotionBetween(before, after, scale)) motions.push_back(*motion);
  return 1;
}

bool HasType(const PropertyDifference& difference, Type type) {
  return difference.old_value && difference.new_value && difference.old_value.type() == type &&
         difference.new_value.type() == type;
}

}  // namespace

StepCounter::StepCounter(const View& old_view, const View& new_view, bool drifted)
    : old_view_(old_view),
      new_view_(new_view),
      drifted_(drifted),
      comparer_(old_view, new_view, /*tolerance=*/0) {}

uint32_t StepCounter::ChangeSteps(InstanceId old_id, InstanceId new_id,
                                  const std::vector<InstanceId>* new_ids,
                                  std::vector<Motion>& motions) {
  const bool class_changed = old_view_.class_name(old_id) != new_view_.class_name(new_id);
  uint32_t steps = (class_changed ? 1 : 0) + (old_view_.name(old_id) != new_view_.name(new_id));
  const auto same_target = [&](InstanceId before, InstanceId after) {
    return new_ids == nullptr || IdThrough(*new_ids, before) == after;
  };
  std::vector<PropertyDifference> differences;
  comparer_.Compare(old_id, new_id, same_target, arena_, differences);

  const CFrame *old_frame = old_view_.placement(old_id), *new_frame = new_view_.placement(new_id);
  const bool are_parts = old_frame != nullptr && new_frame != nullptr;
  bool moved = false;
  std::optional<double> scale;
  for (const PropertyDifference& difference : differences) {
    const auto& [name, before, after, enum_name] = difference;
    if ((drifted_ && DiffersByRounding(before, after)) || (class_changed && !(before && after))) {
      continue;
    }
    if (are_parts && name == "CFrame") {
      moved = true;
    } else if (are_parts && name == "Size" && HasType(difference, Type::kVector3)) {
      scale = ScaleBetween(before.as<Vector3>(), after.as<Vector3>());
      steps += scale ? 0 : 1;
    } else if (name == "WorldPivotData" && HasType(difference, Type::kCFrame)) {
      steps += MotionSteps(before.as<CFrame>(), after.as<CFrame>(), 1, motions);
    } else {
      ++steps;
    }
  }
  if (moved || scale) steps += MotionSteps(*old_frame, *new_frame, scale.value_or(1), motions);
  return steps;
}

uint32_t StepCounter::StepsBetween(InstanceId old_root, InstanceId new_root, uint32_t limit) {
  const uint32_t count = new_view_.tree().descendant_count(new_root);
  if (old_view_.tree().descendant_count(old_root) != count) return limit;
  uint32_t steps = 0;
  std::vector<Motion> motions;
  for (uint32_t i = count + 1; i-- > 0 && steps < limit;) {
    steps += ChangeSteps(old_root + i, new_root + i, nullptr, motions);
  }
  return std::min(steps, limit);
}

// Pastes the old subtree that then needs the fewest changes. Absent if none comes close, and no old
// instance has the name.
std::optional<uint32_t> StepCounter::PasteSteps(InstanceId new_root) {
  const auto [entry, is_new] = paste_steps_.try_emplace(new_root);
  std::optional<uint32_t>& best = entry->second;
  for (InstanceId root = 0; is_new && best != 1 && root < old_view_.instance_count(); ++root) {
    const bool same_name = old_view_.name(root) == new_view_.name(new_root);
    if (!same_name && old_view_.class_name(root) != new_view_.class_name(new_root)) continue;
    const uint32_t steps = 1 + StepsBetween(root, new_root, best.value_or(kMostStepsToAdd) - 1);
    if (same_name || steps < kMostStepsToAdd) best = steps;
  }
  return best;
}

uint32_t StepCounter::InsertSteps(InstanceId new_id) {
  std::vector<Property> properties;
  new_view_.Properties(new_id, arena_, properties);
  uint32_t steps = 1 + (new_view_.name(new_id) != new_view_.class_name(new_id));
  // Studio itself gives a new model its pivot.
  for (const Property& property : properties) steps += property.name != "WorldPivotData";
  return std::min(steps, kMostStepsToAdd);
}

// A new instance is either pasted with all that is below it, or inserted alone.
uint32_t StepCounter::AddSteps(const std::vector<InstanceId>& old_ids, uint32_t limit) {
  const Tree& tree = new_view_.tree();
  uint32_t steps = 0;
  for (InstanceId id = 0; id < tree.size() && steps <= limit; ++id) {
    if (old_ids[id] != kNoInstance) continue;
    const bool all_new = std::all_of(old_ids.begin() + id, old_ids.begin() + tree.end(id),
                                     [](InstanceId old_id) { return old_id == kNoInstance; });
    const std::optional<uint32_t> pasted = all_new ? PasteSteps(id) : std::nullopt;
    if (pasted && tree.descendant_count(id) > 0) {
      steps += *pasted;
      id += tree.descendant_count(id);
    } else {
      steps += std::min(InsertSteps(id), pasted.value_or(kMostStepsToAdd));
    }
  }
  return steps;
}

// Studio keeps the order of the children that stay, and puts those that arrive after them.
uint32_t StepCounter::ReorderSteps(InstanceId new_parent,
                                   const std::vector<InstanceId>& old_ids) const {
  uint32_t count = 0;
  std::vector<InstanceId> run_ends;  // The least last id of an ordered run of each length.
  for (const InstanceId child : new_view_.tree().children(new_parent)) {
    InstanceId id = old_ids[child];
    const bool stays = id != kNoInstance &&
                       old_view_.tree().parent(id) == IdThrough(old_ids, new_parent) &&
                       old_view_.class_name(id) == new_view_.class_name(child);
    if (!stays) id = kNoInstance;
    const auto end = std::ranges::upper_bound(run_ends, id);
    if (end == run_ends.end()) {
      run_ends.push_back(id);
    } else {
      *end = id;
    }
    ++count;
  }
  return count - static_cast<uint32_t>(run_ends.size());
}

uint32_t StepCounter::Count(const std::vector<InstanceId>& new_ids, uint32_t limit) {
  const Tree &old_tree = old_view_.tree(), &new_tree = new_view_.tree();
  const std::vector<InstanceId> old_ids = OldIdsFrom(new_ids, new_tree.size());
  const auto is_paired = [](const std::vector<InstanceId>& ids, InstanceId id) {
    return id == kNoInstance || ids[id] != kNoInstance;
  };
  std::vector<bool> refers(old_tree.size());
  for (const Reference& reference : old_view_.references()) refers[reference.source] = true;

  uint32_t steps = ReorderSteps(kNoInstance, old_ids);
  std::vector<Motion> motions;
  HashSet<std::pair<InstanceId, InstanceId>> moves;  // From an old parent to a new one.
  // Parts come before their model, whose pivot cannot show a scale.
  for (InstanceId id = old_tree.size(); id-- > 0;) {
    const InstanceId new_id = new_ids[id], parent = old_tree.parent(id);
    if (new_id == kNoInstance) {
      steps += is_paired(new_ids, parent);
      continue;
    }
    if (!is_paired(new_ids, parent) || IdThrough(new_ids, parent) != new_tree.parent(new_id)) {
      moves.emplace(parent, new_tree.parent(new_id));
    }
    if (refers[id] || old_view_.content_hash(id) != new_view_.content_hash(new_id) ||
        old_view_.name(id) != new_view_.name(new_id) ||
        old_view_.class_name(id) != new_view_.class_name(new_id)) {
      steps += ChangeSteps(id, new_id, &new_ids, motions);
    }
    steps += ReorderSteps(new_id, old_ids);
  }
  steps += static_cast<uint32_t>(moves.size());
  return steps > limit ? steps : steps + AddSteps(old_ids, limit - steps);
}

}  // namespace gd::inline harness
