// Finds the animations whose keyframes or curves were edited.

#include <cstdint>
#include <span>
#include <string_view>
#include <utility>

#include "base/hash_table.h"
#include "codec/model/value.h"
#include "diff/causes/cause.h"
#include "diff/causes/cause_search.h"
#include "diff/causes/change_facts.h"
#include "diff/causes/finders.h"
#include "diff/geometry/drift.h"
#include "diff/script/diff.h"
#include "golden/view/view.h"

namespace gd::inline diff {
namespace {

bool IsAnimationPiece(std::string_view class_name) {
  return class_name == "Keyframe" || class_name == "KeyframeMarker" || class_name == "Folder" ||
         class_name.ends_with("Pose") || class_name.ends_with("Curve");
}

// The child of an animation that is or holds the instance, or kNoInstance.
InstanceId KeyframeAround(const View& view, InstanceId id) {
  while (IsAnimationPiece(view.class_name(id)) && view.tree().parent(id) != kNoInstance) {
    const InstanceId parent = view.tree().parent(id);
    const std::string_view class_name = view.class_name(parent);
    if (class_name == "KeyframeSequence" || class_name == "CurveAnimation") return id;
    id = parent;
  }
  return kNoInstance;
}

// Anything else that comes with a keyframe, such as a script, must be seen.
bool BringsOnlyPieces(const Diff& diff, const Change& change) {
  bool only_pieces = true;
  ForEachAddedOrRemoved(diff, change, [&](InstanceId id) {
    only_pieces = only_pieces && IsAnimationPiece(ViewOf(diff, change).class_name(id));
  });
  return only_pieces;
}

EditedAnimation CountKeyframes(const Diff& diff, InstanceId animation,
                               std::span<const uint32_t> changes) {
  EditedAnimation facts{animation};
  HashSet<InstanceId> edited;
  for (const uint32_t index : changes) {
    const Change& change = diff.changes[index];
    const InstanceId keyframe = KeyframeAround(ViewOf(diff, change), IdOf(change));
    const bool removes = change.operation == Operation::kRemove;
    if (AddsOrRemoves(change) && keyframe == IdOf(change)) {
      ++(removes ? facts.removed_count : facts.added_count);
    } else {
      edited.insert(removes ? diff.matching.old_to_new[keyframe] : keyframe);
    }
  }
  facts.edited_count = edited.size();
  return facts;
}

}  // namespace

void FindEditedAnimations(CauseSearch& search) {
  const Diff& diff = search.diff();
  ChangeBins<InstanceId> by_animation;
  for (uint32_t index = 0; index < diff.changes.size(); ++index) {
    const Change& change = search[index];
    if (!search.is_open(index) || change.is_about_file()) continue;
    const View& view = ViewOf(diff, change);
    const InstanceId keyframe = KeyframeAround(view, IdOf(change));
    if (keyframe == kNoInstance || change.property == kSourceProperty ||
        DriftBetween(change.old_value, change.new_value) != Drift::kNone ||
        (AddsOrRemoves(change) && !BringsOnlyPieces(diff, change))) {
      continue;
    }
    InstanceId animation = view.tree().parent(keyframe);
    if (change.operation == Operation::kRemove) animation = diff.matching.old_to_new[animation];
    if (animation != kNoInstance) by_animation[animation].push_back(index);
  }
  for (auto& [animation, changes] : by_animation) {
    if (changes.size() < kManyInstances) continue;
    const EditedAnimation facts = CountKeyframes(diff, animation, changes);
    search.Claim(std::move(changes), CauseTopic::kProperties, facts);
  }
}

}  // namespace gd::inline diff
