#include "diff/merge/merge_state.h"

#include <optional>
#include <utility>

namespace gd::inline diff {

MergeState::MergeState(Branch ours, Branch theirs, ConflictLog log, const MinorChanges& minor,
                       const Disputes& disputes)
    : ours(std::move(ours)),
      theirs(std::move(theirs)),
      log(std::move(log)),
      minor(minor),
      disputes(disputes),
      editor(view(Version::kOurs).shared_document()),
      frozen(base().instance_count()),
      result_ids_(view(Version::kTheirs).instance_count(), kNoInstance),
      theirs_ids_(editor.instance_count(), kNoInstance),
      churn_(view(Version::kOurs), view(Version::kTheirs)) {
  editor.arena().KeepAlive(view(Version::kTheirs).shared_document());
  for (InstanceId id = 0; id < result_ids_.size(); ++id) {
    const InstanceId result = this->ours.FromBase(this->theirs.ToBase(id));
    if (result != kNoInstance) Pair(id, result);
  }
}

InstanceId MergeState::ResultOf(Version version, InstanceId id) const {
  if (version != Version::kBase) return version == Version::kOurs ? id : ResultOf(id);
  return ours.FromBase(id) != kNoInstance ? ours.FromBase(id) : ResultOf(theirs.FromBase(id));
}

InstanceId MergeState::IdIn(Version version, InstanceId result) const {
  const InstanceId ours_id = result < ours.view().instance_count() ? result : kNoInstance;
  const InstanceId theirs_id = result < theirs_ids_.size() ? theirs_ids_[result] : kNoInstance;
  if (version != Version::kBase) return version == Version::kOurs ? ours_id : theirs_id;
  return ours_id != kNoInstance ? ours.ToBase(ours_id) : theirs.ToBase(theirs_id);
}

void MergeState::Pair(InstanceId theirs_id, InstanceId result) {
  theirs_ids_.resize(editor.instance_count(), kNoInstance);
  theirs_ids_[result] = theirs_id;
  result_ids_[theirs_id] = result;
}

std::optional<InstanceId> MergeState::ParentIn(Version side, InstanceId result) const {
  const InstanceId id = IdIn(side, result);
  if (id == kNoInstance) return std::nullopt;
  const InstanceId parent = view(side).tree().parent(id);
  if (parent != kNoInstance && ResultOf(side, parent) == kNoInstance) return std::nullopt;
  return ResultOf(side, parent);
}

bool MergeState::MoveAsIn(Version side, InstanceId result) {
  const std::optional<InstanceId> parent = ParentIn(side, result);
  if (!parent) return false;
  if (*parent == editor.parent(result)) return true;
  for (InstanceId above = *parent; above != kNoInstance; above = editor.parent(above)) {
    if (above == result || editor.is_removed(above)) return false;
  }
  editor.Move(result, *parent);
  if (side == Version::kOurs) editor.SetRank(result, result);
  return true;
}

bool MergeState::DifferLittle(InstanceId ours_id, InstanceId theirs_id,
                              const PropertyDifference& difference) const {
  const auto& [name, ours_value, theirs_value, enum_name] = difference;
  if (minor.Include(theirs.view().class_name(theirs_id), difference)) return true;
  return churn_.Of(ours_id, theirs_id, name, ours_value, theirs_value) != Churn::kNone;
}

}  // namespace gd::inline diff
