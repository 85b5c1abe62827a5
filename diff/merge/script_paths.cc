#include "diff/merge/script_paths.h"

#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "base/hash_table.h"
#include "golden/schema/schema.h"

namespace gd::inline diff {
namespace {

// Finds the one shown child that has a class and a name.
class LabelledChildren {
 public:
  explicit LabelledChildren(const View& view) : view_(view) {}

  InstanceId Only(InstanceId parent, std::string_view class_name, std::string_view name) {
    if (indexed_.insert(parent).second) {
      for (const InstanceId id : view_.tree().children(parent)) {
        if (!view_.shown(id)) continue;
        const auto [entry, is_new] =
            children_.try_emplace(Label(parent, view_.class_name(id), view_.name(id)), id);
        if (!is_new) entry->second = kNoInstance;
      }
    }
    const auto found = children_.find(Label(parent, class_name, name));
    return found != children_.end() ? found->second : kNoInstance;
  }

 private:
  using Label = std::tuple<InstanceId, std::string_view, std::string_view>;

  const View& view_;
  HashSet<InstanceId> indexed_;
  HashMap<Label, InstanceId> children_;
};

}  // namespace

absl::Status PairScriptsByPath(Diff& diff, const Execution& execution) {
  const View& base = *diff.old_view;
  Matching& matching = diff.matching;
  std::vector<InstanceId> pending;
  for (const Doubt& doubt : matching.doubts) {
    for (const InstanceId id : doubt.old_ids) {
      if (ClassSchema(base.class_name(id)).IsA("LuaSourceContainer")) pending.push_back(id);
    }
  }
  LabelledChildren old_children(base), new_children(*diff.new_view);
  bool has_changed = false;
  while (!pending.empty()) {
    const InstanceId id = pending.back(), parent = base.tree().parent(id);
    pending.pop_back();
    const InstanceId new_parent = parent != kNoInstance ? matching.old_to_new[parent] : parent;
    if (parent != kNoInstance && new_parent == kNoInstance) continue;
    const InstanceId heir = new_children.Only(new_parent, base.class_name(id), base.name(id));
    if (heir == kNoInstance || matching.new_to_old[heir] != kNoInstance ||
        old_children.Only(parent, base.class_name(id), base.name(id)) != id) {
      continue;
    }
    const InstanceId copy = std::exchange(matching.old_to_new[id], heir);
    if (copy != kNoInstance) matching.new_to_old[copy] = kNoInstance;
    matching.new_to_old[heir] = id;
    matching.reasons[id] = {Rule::kPath, Certainty::kCertain};
    has_changed = true;
    // What is inside the script goes with it.
    for (const InstanceId child : base.tree().children(id)) {
      if (matching.reasons[child].certainty != Certainty::kCertain) pending.push_back(child);
    }
  }
  return has_changed ? RewriteChanges(diff, execution) : absl::OkStatus();
}

}  // namespace gd::inline diff
