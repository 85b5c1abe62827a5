#include "diff/history/present_forms.h"

#include <algorithm>
#include <string_view>
#include <vector>

#include "base/hash_table.h"
#include "codec/model/tree.h"
#include "golden/view/view.h"

namespace gd::inline diff {
namespace {

// A name that several children share gives kNoInstance.
HashMap<std::string_view, InstanceId> ChildrenByName(const View& view, InstanceId parent) {
  HashMap<std::string_view, InstanceId> children;
  for (const InstanceId child : view.tree().children(parent)) {
    const auto [entry, is_new] = children.try_emplace(view.name(child), child);
    if (!is_new) entry->second = kNoInstance;
  }
  return children;
}

}  // namespace

std::vector<InstanceId> FindPresentForms(const Diff& diff) {
  std::vector<InstanceId> forms = diff.matching.old_to_new;
  const auto lacks_form = [&](InstanceId id) { return forms[id] == kNoInstance; };
  const auto pair_children = [&](InstanceId old_parent, InstanceId new_parent) {
    if (std::ranges::none_of(diff.old_view->tree().children(old_parent), lacks_form)) return;
    const auto new_children = ChildrenByName(*diff.new_view, new_parent);
    for (const auto& [name, old_id] : ChildrenByName(*diff.old_view, old_parent)) {
      const auto entry = new_children.find(name);
      const InstanceId new_id = entry != new_children.end() ? entry->second : kNoInstance;
      if (old_id == kNoInstance || new_id == kNoInstance) continue;
      if (lacks_form(old_id) && diff.matching.new_to_old[new_id] == kNoInstance) {
        forms[old_id] = new_id;
      }
    }
  };
  pair_children(kNoInstance, kNoInstance);
  for (InstanceId id = 0; id < forms.size(); ++id) {
    if (!lacks_form(id)) pair_children(id, forms[id]);
  }
  return forms;
}

}  // namespace gd::inline diff
