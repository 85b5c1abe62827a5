#include "diff/history/rojo_attributes.h"

#include <span>
#include <string_view>
#include <vector>

#include "base/hash_table.h"
#include "base/text.h"
#include "codec/model/attributes.h"
#include "golden/view/rojo.h"
#include "golden/view/view.h"

namespace gd::inline diff {
namespace {

// What each old id is in the result.
HashMap<std::string_view, std::string_view> RenewedRojoIds(const Diff& diff,
                                                           std::span<const InstanceId> result_ids,
                                                           DocumentEditor& editor) {
  const View& present = *diff.new_view;
  HashSet<std::string_view> used;
  for (InstanceId id = 0; id < present.instance_count(); ++id) {
    if (!editor.is_removed(id)) used.insert(present.rojo_id(id));
  }
  HashMap<std::string_view, std::string_view> renewed;
  for (InstanceId old_id = 0; old_id < result_ids.size(); ++old_id) {
    const std::string_view then = diff.old_view->rojo_id(old_id);
    const InstanceId id = result_ids[old_id];
    if (then.empty() || id == kNoInstance) continue;
    std::string_view now = id < present.instance_count() ? present.rojo_id(id) : "";
    if (now.empty()) {
      // A copy cannot share the id of its original.
      for (now = then; !used.insert(now).second;) now = editor.arena().Copy(Concat(now, "-", id));
    }
    renewed.emplace(then, now);
  }
  return renewed;
}

}  // namespace

void UpdateRojoAttributes(const Diff& diff, std::span<const InstanceId> result_ids,
                          const std::vector<bool>& copied, DocumentEditor& editor) {
  const auto renewed = RenewedRojoIds(diff, result_ids, editor);
  if (renewed.empty()) return;
  Attributes attributes;
  for (InstanceId old_id = 0; old_id < copied.size(); ++old_id) {
    const Value blob =
        copied[old_id] ? editor.Find(result_ids[old_id], kAttributesProperty) : Value();
    if (!blob || !IsString(blob.type())) continue;
    DecodeAttributes(blob.bytes(), editor.arena(), attributes);
    bool is_changed = false;
    for (auto& [name, value] : attributes.entries) {
      const bool is_rojos =
          name == kRojoId.substr(1) || name.starts_with(kRojoTargetPrefix.substr(1));
      const auto id =
          is_rojos && IsString(value.type()) ? renewed.find(value.bytes()) : renewed.end();
      if (id == renewed.end() || id->second == id->first) continue;
      value = Store(editor.arena(), value.type(), id->second);
      is_changed = true;
    }
    if (!is_changed) continue;
    editor.Set(result_ids[old_id], kAttributesProperty, blob.type(),
               EncodeAttributes(attributes, editor.arena()));
  }
}

}  // namespace gd::inline diff
