#include "diff/merge/carry.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "base/status.h"
#include "codec/model/editor.h"
#include "diff/merge/carry_plan.h"
#include "diff/merge/result_values.h"
#include "golden/schema/schema.h"

namespace gd::inline diff {
namespace {

struct SpatialProperty {
  std::string_view class_name, name;
  bool is_in_world = false;  // Otherwise it is a length or an offset, which only scaling changes.
};

constexpr SpatialProperty kSpatialProperties[] = {
    {"BasePart", "CFrame", true},
    {"Model", "WorldPivotData", true},
    {"BasePart", "Size"},
    {"BasePart", "PivotOffset"},
    {"Model", "Scale"},
    {"Attachment", "CFrame"},
    {"JointInstance", "C0"},
    {"JointInstance", "C1"},
    {"WeldConstraint", "CFrame0"},
    {"DataModelMesh", "Offset"},
    {"FileMesh", "Scale"},
    {"Light", "Range"},
    {"Beam", "CurveSize0"},
    {"Beam", "CurveSize1"},
    {"Beam", "Width0"},
    {"Beam", "Width1"},
    {"ParticleEmitter", "Acceleration"},
    {"ParticleEmitter", "Size"},
    {"ParticleEmitter", "Speed"},
    {"Sound", "RollOffMaxDistance"},
    {"Sound", "RollOffMinDistance"},
    {"RodConstraint", "Length"},
    {"RopeConstraint", "Length"},
    {"SpringConstraint", "FreeLength"},
    {"SpringConstraint", "MaxLength"},
    {"SpringConstraint", "MinLength"},
};

Vector3 ScaledVector(const Vector3& v, double scale) {
  return {static_cast<float>(v.x * scale), static_cast<float>(v.y * scale),
          static_cast<float>(v.z * scale)};
}

Value CarriedValue(Value value, const Motion& motion, bool is_in_world, Arena& arena) {
  const Type type = value.type();
  if (type == Type::kOptionalCFrame && value.as<OptionalCFrame>().present) {
    return Store(arena, type, OptionalCFrame{motion.Carry(value.as<OptionalCFrame>().frame), 1});
  }
  if (type == Type::kCFrame) {
    CFrame frame = value.as<CFrame>();
    if (is_in_world) return Store(arena, type, motion.Carry(frame));
    frame.position = ScaledVector(frame.position, motion.scale);
    return Store(arena, type, frame);
  }
  if (is_in_world) return value;
  if (type == Type::kVector3) {
    return Store(arena, type, ScaledVector(value.as<Vector3>(), motion.scale));
  }
  const auto scaled = [&](float length) { return static_cast<float>(length * motion.scale); };
  if (type == Type::kNumberRange) {
    const auto [least, most] = value.as<NumberRange>();
    return Store(arena, type, NumberRange{scaled(least), scaled(most)});
  }
  if (type == Type::kNumberSequence) {
    const NumberSequence old_points = value.as<NumberSequence>();
    const std::span<NumberKeypoint> points = arena.Allocate<NumberKeypoint>(old_points.size());
    std::ranges::transform(old_points, points.begin(), [&](const NumberKeypoint& point) {
      return NumberKeypoint{point.time, scaled(point.value), scaled(point.envelope)};
    });
    return Store(arena, type, NumberSequence(points));
  }
  return type == Type::kFloat ? Store(arena, type, scaled(value.as<float>())) : value;
}

// As a view has it, in which a pivot is a plain frame.
Value AsPlainFrame(Value value) {
  const bool is_pivot = value.type() == Type::kOptionalCFrame && value.as<OptionalCFrame>().present;
  return is_pivot ? Value(Type::kCFrame, &value.as<OptionalCFrame>().frame) : value;
}

// Where one table keeps a spatial property.
struct SpatialColumn {
  const SpatialProperty* property;
  std::string_view saved_name;
  Value default_value;
};

class FileCarrier {
 public:
  FileCarrier(const std::array<Branch, 2>& branches, const CarryPlan& plan,
              const MinorChanges& minor)
      : branches_(branches), plan_(plan), minor_(minor) {}

  // Call this first, since the sides are compared with its result.
  absl::StatusOr<std::shared_ptr<const Document>> CarryBase() {
    const View& base = branches_[0].base();
    DocumentEditor editor(base.shared_document());
    for (InstanceId id = 0; id < base.instance_count(); ++id) {
      if (plan_.step_of[id] == 0) continue;
      Carry(base.document(), id, id, plan_.steps[plan_.step_of[id]].merged, editor);
    }
    GD_ASSIGN_OR_RETURN(Document document, std::move(editor).Finish());
    return carried_base_ = std::make_shared<const Document>(std::move(document));
  }

  absl::StatusOr<std::shared_ptr<const Document>> CarrySide(size_t side) {
    const Branch& branch = branches_[side];
    const View& view = branch.view();
    DocumentEditor editor(view.shared_document());
    std::vector<uint32_t> step_of(view.instance_count());
    std::vector<bool> has_arrived(view.instance_count());
    for (InstanceId id = 0; id < view.instance_count(); ++id) {
      const InstanceId parent = view.tree().parent(id), base_id = branch.ToBase(id);
      const uint32_t around = parent != kNoInstance ? step_of[parent] : 0;
      // What the side put into a model goes with that model. What it took out goes where the other
      // side dragged it.
      if (branch.Moved(base_id)) {
        has_arrived[id] = !branches_[1 - side].Moved(base_id) && plan_.steps[around].missing[side];
      } else {
        has_arrived[id] = base_id == kNoInstance || (parent != kNoInstance && has_arrived[parent]);
      }
      step_of[id] =
          has_arrived[id] && !IsDraggedBy(1 - side, base_id) ? around : plan_.step_of[base_id];
      if (const std::optional<Motion>& motion = plan_.steps[step_of[id]].missing[side]) {
        Carry(view.document(), id, base_id, *motion, editor);
      }
    }
    GD_ASSIGN_OR_RETURN(Document document, std::move(editor).Finish());
    return std::make_shared<const Document>(std::move(document));
  }

 private:
  // Whether the side dragged this very instance, and not merely something around it.
  bool IsDraggedBy(size_t side, InstanceId base_id) const {
    if (base_id == kNoInstance) return false;
    const CarryStep& step = plan_.steps[plan_.step_of[base_id]];
    return step.dragged[side] == base_id;
  }

  const std::vector<SpatialColumn>& SpatialColumnsOf(const Table& table) {
    const auto [entry, is_new] = columns_.try_emplace(&table);
    if (!is_new) return entry->second;
    const ClassSchema schema(table.class_name);
    for (const SpatialProperty& property : kSpatialProperties) {
      const std::optional<PropertySchema> found = schema.Find(property.name);
      if (!found || !schema.IsA(property.class_name)) continue;
      const bool uses_api_name = !table.Find(found->saved_name) && table.Find(found->name);
      entry->second.push_back({&property, uses_api_name ? found->name : found->saved_name,
                               schema.Default(found->name, arena_)});
    }
    return entry->second;
  }

  static Value ValueIn(const Document& document, InstanceId id, const SpatialColumn& column) {
    const Value value = document.Find(id, column.saved_name);
    return value ? value : column.default_value;
  }

  // Tools differ in what they scale, so we scale a length of the base only if the side did.
  bool IsScaledByTheSides(InstanceId base_id, std::string_view property) const {
    const auto changes_it = [&](const Change& change) {
      return change.property == property && !minor_.AreClose(change.old_value, change.new_value);
    };
    return std::ranges::all_of(std::array<size_t, 2>{0, 1}, [&](size_t side) {
      return plan_.steps[plan_.step_of[base_id]].made[side].scale == 1 ||
             branches_[side].FromBase(base_id) == kNoInstance ||
             std::ranges::any_of(branches_[side].ChangesOf(base_id), changes_it);
    });
  }

  // A length that the base lacks, or has as zero, is scaled unless the base shows that the tool
  // leaves such lengths alone.
  bool IsScaled(InstanceId base_id, const SpatialProperty& property) const {
    if (base_id != kNoInstance && !zero_lengths_.contains({base_id, &property}))
      return IsScaledByTheSides(base_id, property.name);
    const auto evidence = was_scaled_.find(&property);
    return evidence == was_scaled_.end() || evidence->second;
  }

  // A value that the side did not edit becomes exactly the base's, whatever the rounding.
  Value BaseValueIfClose(InstanceId base_id, const SpatialProperty& property, Value value) {
    if (carried_base_ == nullptr || base_id == kNoInstance) return value;
    for (const SpatialColumn& column : SpatialColumnsOf(carried_base_->table_of(base_id))) {
      const Value base = ValueIn(*carried_base_, base_id, column);
      if (column.property == &property && base && base.type() == value.type() &&
          minor_.AreClose(AsPlainFrame(base), AsPlainFrame(value))) {
        return base;
      }
    }
    return value;
  }

  void Carry(const Document& document, InstanceId id, InstanceId base_id, const Motion& motion,
             DocumentEditor& editor) {
    for (const SpatialColumn& column : SpatialColumnsOf(document.table_of(id))) {
      const SpatialProperty& property = *column.property;
      const Value value = ValueIn(document, id, column);
      if (!value) continue;
      const Value moved = CarriedValue(value, motion, property.is_in_world, arena_);
      if (carried_base_ == nullptr && !property.is_in_world && motion.scale != 1) {
        if (Identical(moved, value) || minor_.AreClose(moved, value)) {
          zero_lengths_.emplace(base_id, &property);
        } else if (!branches_[0].Edited(base_id, kClassNameProperty) &&
                   !branches_[1].Edited(base_id, kClassNameProperty)) {
          was_scaled_[&property] |= IsScaledByTheSides(base_id, property.name);
        }
      }
      if (!property.is_in_world &&
          (motion.scale == 1 || !IsScaled(base_id, property) ||
           // A mesh that has no file is sized by its part.
           (property.class_name == "FileMesh" && TextOf(document.Find(id, "MeshId")).empty() &&
            base_id == kNoInstance))) {
        continue;
      }
      const Value carried = BaseValueIfClose(base_id, property, moved);
      if (!Identical(carried, value)) editor.Set(id, column.saved_name, carried);
    }
  }

  const std::array<Branch, 2>& branches_;
  const CarryPlan& plan_;
  const MinorChanges& minor_;
  std::shared_ptr<const Document> carried_base_;
  std::map<const Table*, std::vector<SpatialColumn>> columns_;
  std::map<const SpatialProperty*, bool> was_scaled_;  // On any instance of the base.
  std::set<std::pair<InstanceId, const SpatialProperty*>> zero_lengths_;
  Arena arena_;
};

}  // namespace

absl::Status CarryAlongDrags(std::array<Branch, 2>& branches, const MinorChanges& minor,
                             const Disputes& disputes, ConflictLog& log,
                             const Execution& execution) {
  const CarryPlan plan = PlanCarrying(branches[0], branches[1], disputes, log);
  if (plan.steps.size() == 1) return absl::OkStatus();
  FileCarrier carrier(branches, plan, minor);
  GD_ASSIGN_OR_RETURN(const auto base, carrier.CarryBase());
  GD_ASSIGN_OR_RETURN(const auto base_view, View::Create(base, {}, execution));
  std::array<std::shared_ptr<const View>, 2> views;
  for (size_t side = 0; side < views.size(); ++side) {
    GD_ASSIGN_OR_RETURN(const auto document, carrier.CarrySide(side));
    GD_ASSIGN_OR_RETURN(views[side], View::Create(document, {}, execution));
  }
  for (size_t side = 0; side < views.size(); ++side) {
    Diff diff = std::move(branches[side]).TakeDiff();
    diff.old_view = base_view;
    diff.new_view = views[side];
    GD_RETURN_IF_ERROR(RewriteChanges(diff, execution));
    branches[side] = Branch(std::move(diff), minor, disputes);
  }
  return absl::OkStatus();
}

}  // namespace gd::inline diff
