#include "diff/script/golden_order.h"

#include <cstddef>
#include <optional>
#include <vector>

#include "golden/text/writer.h"

namespace gd::inline diff {

std::optional<Matching> MatchInGoldenOrder(const View& old_view, const View& new_view) {
  if (old_view.document().encoding != Encoding::kGolden &&
      new_view.document().encoding != Encoding::kGolden) {
    return std::nullopt;
  }
  const std::vector<InstanceId> old_order = BlockOrder(old_view), new_order = BlockOrder(new_view);
  if (old_order.size() != new_order.size()) return std::nullopt;
  Matching matching;
  matching.old_to_new.assign(old_view.instance_count(), kNoInstance);
  matching.new_to_old.assign(new_view.instance_count(), kNoInstance);
  matching.reasons.resize(old_view.instance_count());
  for (size_t i = 0; i < old_order.size(); ++i) {
    const InstanceId old_id = old_order[i], new_id = new_order[i];
    const InstanceId parent = old_view.tree().parent(old_id);
    const InstanceId new_parent = parent == kNoInstance ? parent : matching.old_to_new[parent];
    if (new_parent != new_view.tree().parent(new_id) ||
        old_view.name(old_id) != new_view.name(new_id) ||
        old_view.class_name(old_id) != new_view.class_name(new_id)) {
      return std::nullopt;
    }
    matching.old_to_new[old_id] = new_id;
    matching.new_to_old[new_id] = old_id;
    matching.reasons[old_id].rule = Rule::kOrder;
  }
  return matching;
}

}  // namespace gd::inline diff
