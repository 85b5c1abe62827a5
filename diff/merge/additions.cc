#include "diff/merge/additions.h"

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/hash_table.h"
#include "base/text.h"
#include "diff/match/side.h"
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

// The instances that ours added, until the same addition of theirs claims them.
class OursAdditions {
 public:
  explicit OursAdditions(const Branch& ours) : view_(&ours.view()) {
    const auto hashes = HashAdditions(ours);
    for (InstanceId id = 0; id < view_->instance_count(); ++id) {
      if (ours.ToBase(id) != kNoInstance) continue;
      const InstanceId parent = view_->tree().parent(id);
      by_content_.emplace(std::pair(parent, KeyOf(*view_, id, hashes.at(id))), id);
      by_label_.emplace(std::pair(parent, LabelOf(*view_, id)), id);
      if (const uint64_t identity = IdentityOf(*view_, id)) by_identity_.emplace(identity, id);
    }
    // Some tools copy an instance with its UniqueId, which then says nothing about the copy.
    for (InstanceId id = 0; id < ours.base().instance_count() && !by_identity_.empty(); ++id) {
      by_identity_.erase(IdentityOf(ours.base(), id));
    }
  }

  InstanceId Claim(InstanceId parent, const View& theirs, InstanceId id, uint64_t hash) {
    // After a cherry-pick both sides have one instance that base lacks, and may have edited it.
    if (const auto same = by_identity_.find(IdentityOf(theirs, id)); same != by_identity_.end()) {
      const InstanceId twin = same->second;
      if (view_->tree().parent(twin) == parent && LabelOf(*view_, twin) == LabelOf(theirs, id) &&
          claimed_.insert(twin).second) {
        return twin;
      }
    }
    auto [alike, last] = by_content_.equal_range({parent, KeyOf(theirs, id, hash)});
    while (alike != last) {
      const InstanceId twin = alike->second;
      alike = by_content_.erase(alike);
      if (claimed_.insert(twin).second) return twin;
    }
    return kNoInstance;
  }

  bool HasNamesake(InstanceId parent, const View& theirs, InstanceId id) const {
    return by_label_.contains(std::pair(parent, LabelOf(theirs, id)));
  }

 private:
  static uint64_t KeyOf(const View& view, InstanceId id, uint64_t hash) {
    return IsSingleton(view, id) ? HashText(view.class_name(id)) : hash;
  }

  const View* view_;
  std::multimap<std::pair<InstanceId, uint64_t>, InstanceId> by_content_;
  HashMap<std::pair<InstanceId, uint64_t>, InstanceId> by_label_;
  HashMap<uint64_t, InstanceId> by_identity_;
  HashSet<InstanceId> claimed_;
};

}  // namespace

bool IsSingleton(const View& view, InstanceId id) {
  const InstanceId parent = view.tree().parent(id);
  const std::string_view class_name = view.class_name(id);
  if (parent == kNoInstance) return !view.shown(id) || ClassSchema(class_name).is_service();
  return !view.shown(id) || IsStockInstance(view.class_name(parent), class_name, view.name(id));
}

void PlaceAdditions(MergeState& state, const std::vector<bool>& restored,
                    std::vector<std::string>& warnings) {
  const View& theirs = state.theirs.view();
  const auto hashes = HashAdditions(state.theirs);
  OursAdditions ours(state.ours);
  for (InstanceId id = 0; id < theirs.instance_count(); ++id) {
    const InstanceId base_id = state.theirs.ToBase(id), theirs_parent = theirs.tree().parent(id);
    if (!state.IsLeftOut(id) || state.IsLeftOut(theirs_parent)) continue;
    if (base_id != kNoInstance && !restored[base_id]) continue;
    const InstanceId parent = state.ResultOf(theirs_parent);
    InstanceId& result = state.result_ids[id];
    if (base_id == kNoInstance) result = ours.Claim(parent, theirs, id, hashes.at(id));
    if (result != kNoInstance) continue;
    // Only after the claim: references to what both added must still find it.
    if (base_id == kNoInstance && state.IsFrozen(state.theirs.ToBase(theirs_parent))) continue;
    result = state.editor.Add(parent, theirs.class_name(id));
    if (theirs.name(id) != theirs.class_name(id) && ours.HasNamesake(parent, theirs, id)) {
      warnings.push_back(Concat("both sides added a different ", PathText(theirs.document(), id),
                                ". The result has both."));
    }
  }
}

}  // namespace gd
