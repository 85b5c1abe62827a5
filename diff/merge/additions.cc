#include "diff/merge/additions.h"

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "codec/hash_table.h"
#include "codec/text.h"
#include "diff/tree/side.h"
#include "golden/path/path.h"
#include "golden/schema/schema.h"
#include "golden/view/noise.h"

namespace gd {
namespace {

uint64_t LabelOf(const View& view, InstanceId id) {
  return Mix(HashText(view.class_name(id)), HashText(view.name(id)));
}

// For each instance that a branch added, a hash of it and of what was added below it. Additions
// that share one are still merged property by property, so a collision loses nothing.
HashMap<InstanceId, uint64_t> HashAdditions(const Branch& branch) {
  const View& view = branch.view();
  HashMap<InstanceId, uint64_t> hashes;
  for (const auto& [name, source, target] : view.references()) {
    if (branch.ToBase(source) != kNoInstance || target == kNoInstance) continue;
    const InstanceId base_target = branch.ToBase(target);
    hashes[source] +=
        Mix(HashText(name), base_target != kNoInstance
                                ? base_target
                                : LabelOf(view, target) + view.content_hash(target).low);
  }
  for (InstanceId id = view.instance_count(); id-- > 0;) {
    if (branch.ToBase(id) != kNoInstance) continue;
    const uint64_t hash = hashes[id] =
        Mix(LabelOf(view, id) + view.content_hash(id).low, hashes[id]);
    const InstanceId parent = view.tree().parent(id);
    if (parent != kNoInstance && branch.ToBase(parent) == kNoInstance) hashes[parent] += hash;
  }
  return hashes;
}

// Studio keeps one of each, so two sides that added one added the same.
bool IsSingleton(const View& view, InstanceId id) {
  const InstanceId parent = view.tree().parent(id);
  const std::string_view class_name = view.class_name(id);
  if (parent == kNoInstance) return !view.shown(id) || ClassSchema(class_name).is_service();
  return !view.shown(id) || IsStockInstance(view.class_name(parent), class_name, view.name(id));
}

// The instances that ours added, until the same addition of theirs claims them.
class OursAdditions {
 public:
  explicit OursAdditions(const Branch& ours) : view_(&ours.view()) {
    const auto hashes = HashAdditions(ours);
    for (InstanceId id = 0; id < view_->instance_count(); ++id) {
      if (ours.ToBase(id) != kNoInstance) continue;
      const InstanceId parent = view_->tree().parent(id);
      unclaimed_.emplace(std::pair(parent, KeyOf(*view_, id, hashes.at(id))), id);
      by_label_.emplace(std::pair(parent, LabelOf(*view_, id)), id);
    }
  }

  InstanceId Claim(InstanceId parent, const View& theirs, InstanceId id, uint64_t hash) {
    const auto [first, last] = unclaimed_.equal_range({parent, KeyOf(theirs, id, hash)});
    if (first == last) return kNoInstance;
    const InstanceId claimed = first->second;
    unclaimed_.erase(first);
    return claimed;
  }

  bool HasNamesake(InstanceId parent, const View& theirs, InstanceId id) const {
    return by_label_.contains(std::pair(parent, LabelOf(theirs, id)));
  }

 private:
  static uint64_t KeyOf(const View& view, InstanceId id, uint64_t hash) {
    return IsSingleton(view, id) ? HashText(view.class_name(id)) : hash;
  }

  const View* view_;
  std::multimap<std::pair<InstanceId, uint64_t>, InstanceId> unclaimed_;
  HashMap<std::pair<InstanceId, uint64_t>, InstanceId> by_label_;
};

}  // namespace

void PlaceAdditions(MergeState& state, const std::vector<bool>& restored,
                    std::vector<std::string>& warnings) {
  const View& theirs = state.theirs.view();
  const auto hashes = HashAdditions(state.theirs);
  OursAdditions ours(state.ours);
  for (InstanceId id = 0; id < theirs.instance_count(); ++id) {
    const InstanceId base_id = state.theirs.ToBase(id), theirs_parent = theirs.tree().parent(id);
    if (!state.IsLeftOut(id) || state.IsLeftOut(theirs_parent)) continue;
    if (base_id != kNoInstance && !restored[base_id]) continue;
    if (base_id == kNoInstance && state.IsFrozen(state.theirs.ToBase(theirs_parent))) continue;
    const InstanceId parent = state.ResultOf(theirs_parent);
    InstanceId& result = state.result_ids[id];
    if (base_id == kNoInstance) result = ours.Claim(parent, theirs, id, hashes.at(id));
    if (result != kNoInstance) continue;
    result = state.editor.Add(parent, theirs.class_name(id));
    if (theirs.name(id) != theirs.class_name(id) && ours.HasNamesake(parent, theirs, id)) {
      warnings.push_back(Concat("both sides added a different ", PathText(theirs.document(), id),
                                ". The result has both."));
    }
  }
}

}  // namespace gd
