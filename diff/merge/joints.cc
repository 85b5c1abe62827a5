#include "diff/merge/joints.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "base/hash_table.h"
#include "base/text.h"
#include "diff/geometry/geometry.h"
#include "diff/geometry/motion.h"
#include "diff/merge/merge_state.h"
#include "diff/merge/result_values.h"
#include "golden/schema/schema.h"

namespace gd::inline diff {
namespace {

constexpr CFrame kOriginFrame;

// In studs. The gap between the two keeps rounding from tipping a joint from one to the other.
constexpr double kLargestFittingMiss = 0.005, kSmallestVisibleMiss = 0.02;

bool IsWeldConstraint(std::string_view class_name) { return class_name == "WeldConstraint"; }

// As a file names them.
std::array<std::string_view, 2> OffsetNames(std::string_view class_name) {
  if (IsWeldConstraint(class_name)) return {"CFrame0", "CFrame1"};
  return {"C0", "C1"};
}

struct JointPose {
  std::array<InstanceId, 2> parts;
  std::array<CFrame, 2> part_frames;
  std::array<CFrame, 2> ends;  // Where each part and its offset put the joint, in the world.

  // How far apart the ends are. A turn counts as it would show one stud away.
  double Miss() const {
    double miss = Length(Minus(PositionOf(ends[0]), PositionOf(ends[1])));
    for (size_t i = 0; i < ends[0].rotation.size(); ++i) {
      miss = std::max<double>(miss, std::abs(ends[0].rotation[i] - ends[1].rotation[i]));
    }
    return miss;
  }
};

// `file` is a Document or a DocumentEditor. Nothing unless the instance joins two parts.
template <typename File>
std::optional<JointPose> JointPoseIn(const File& file, InstanceId joint) {
  const std::string_view class_name = file.class_name(joint);
  if (!IsWeldConstraint(class_name) && !ClassSchema(class_name).IsA("JointInstance")) {
    return std::nullopt;
  }
  const auto frame_of = [&](InstanceId id, std::string_view property) -> CFrame {
    const Value value = file.Find(id, property);
    return value && value.type() == Type::kCFrame ? value.as<CFrame>() : kOriginFrame;
  };
  JointPose pose{};
  for (size_t end = 0; end < pose.ends.size(); ++end) {
    Value part = file.Find(joint, end == 0 ? "Part0Internal" : "Part1Internal");
    if (!part) part = file.Find(joint, end == 0 ? "Part0" : "Part1");
    if (!part || part.type() != Type::kRef || part.as<InstanceId>() == kNoInstance) {
      return std::nullopt;
    }
    pose.parts[end] = part.as<InstanceId>();
    pose.part_frames[end] = frame_of(pose.parts[end], "CFrame");
    const std::optional<Motion> to_world = MotionBetween(kOriginFrame, pose.part_frames[end]);
    if (!to_world) return std::nullopt;
    pose.ends[end] = to_world->Carry(frame_of(joint, OffsetNames(class_name)[end]));
  }
  return pose;
}

bool FitsItsParts(const Document& document, InstanceId joint) {
  const std::optional<JointPose> pose = JointPoseIn(document, joint);
  return pose && pose->Miss() <= kLargestFittingMiss;
}

class JointFitter {
 public:
  explicit JointFitter(MergeState& state) : state_(state), editor_(state.editor) {
    for (const LoggedConflict& entry : state.log.open()) {
      undecided_.insert(state.ResultOf(entry.version, entry.id));
    }
  }

  void Fit(InstanceId joint) {
    const std::optional<JointPose> pose = JointPoseIn(editor_, joint);
    if (!pose || !(pose->Miss() > kSmallestVisibleMiss + 4 * state_.minor.tolerance())) return;
    // Deciding an open conflict about one of them may make the joint fit again.
    for (const InstanceId id : {joint, pose->parts[0], pose->parts[1]}) {
      if (editor_.is_removed(id) || undecided_.contains(id)) return;
    }
    int side_count = 0;
    for (const Version side : {Version::kOurs, Version::kTheirs}) {
      const InstanceId id = state_.IdIn(side, joint);
      if (id == kNoInstance) continue;
      if (!FitsItsParts(state_.view(side).document(), id)) return;
      ++side_count;
    }
    const bool is_derived = side_count == 2 && IsWeldConstraint(editor_.class_name(joint));
    if (is_derived || (CanPull(*pose) && PartsWin(joint, *pose))) Measure(joint, *pose);
  }

 private:
  bool CanPull(const JointPose& pose) const {
    return std::ranges::any_of(pose.parts, [&](InstanceId part) {
      const Value anchored = editor_.Find(part, "Anchored");
      return !anchored || anchored.type() != Type::kBool || !anchored.as<bool>();
    });
  }

  // The side whose offsets the result has.
  Version MakerOf(InstanceId joint) const {
    const InstanceId id = state_.IdIn(Version::kOurs, joint);
    const auto is_ours = [&](std::string_view name) {
      const Value ours = state_.ours.view().document().Find(id, name);
      const Value merged = editor_.Find(joint, name);
      return ours && merged ? Identical(ours, merged) : !ours && !merged;
    };
    return id != kNoInstance && std::ranges::all_of(OffsetNames(editor_.class_name(joint)), is_ours)
               ? Version::kOurs
               : Version::kTheirs;
  }

  bool PartsWin(InstanceId joint, const JointPose& pose) {
    const Version maker = MakerOf(joint);
    LoggedConflict entry = state_.log.At(ConflictKind::kProperty, maker, state_.IdIn(maker, joint),
                                         OffsetNames(editor_.class_name(joint))[0]);
    const std::string parts =
        Concat(NameOf(editor_, pose.parts[0]), " and ", NameOf(editor_, pose.parts[1]));
    Conflict& conflict = entry.conflict;
    conflict.base = state_.IdIn(Version::kBase, joint) == kNoInstance ? "absent" : "present";
    conflict.ours = Concat("joined ", parts, " as they stood, and the joint should pull them back");
    conflict.theirs = Concat("moved one of ", parts, ", and the joint should hold it there");
    if (maker == Version::kTheirs) std::swap(conflict.ours, conflict.theirs);
    return state_.log.TheirsWins(std::move(entry)) == (maker == Version::kOurs);
  }

  void Measure(InstanceId joint, const JointPose& pose) {
    if (const std::optional<Motion> to_part = MotionBetween(pose.part_frames[0], kOriginFrame)) {
      editor_.Set(joint, OffsetNames(editor_.class_name(joint))[0], Type::kCFrame,
                  to_part->Carry(pose.ends[1]));
    }
  }

  MergeState& state_;
  DocumentEditor& editor_;
  HashSet<InstanceId> undecided_;
};

}  // namespace

bool HasMeasuredOffset(const Document& document, InstanceId id) {
  return IsWeldConstraint(document.class_name(id)) && FitsItsParts(document, id);
}

void FitJointsToParts(MergeState& state) {
  if (state.ours.diff().equal() || state.theirs.diff().equal()) return;
  std::set<InstanceId> joints;
  for (const Version side : {Version::kOurs, Version::kTheirs}) {
    for (const Reference& reference : state.view(side).references()) {
      if (reference.name.starts_with("Part0"))
        joints.insert(state.ResultOf(side, reference.source));
    }
  }
  joints.erase(kNoInstance);
  JointFitter fitter(state);
  for (const InstanceId joint : joints) fitter.Fit(joint);
}

}  // namespace gd::inline diff
