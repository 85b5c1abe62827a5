#include "diff/match/side.h"

#include <xxhash.h>

#include <cmath>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "codec/model/document.h"

namespace gd::inline diff {

uint64_t HashText(std::string_view text) { return XXH3_64bits(text.data(), text.size()); }

Side::Side(const View& view) : view_(&view) {
  for (const Table& table : view.document().tables) {
    class_hashes_.push_back(HashText(table.class_name));
  }
  HashSubtrees();
  IndexReferences();
}

void Side::HashSubtrees() {
  prints_.resize(view_->instance_count());
  // By table. Most instances view the very name that the last of their class does.
  std::vector<std::pair<std::string_view, uint64_t>> last_labels(class_hashes_.size());
  // Until an instance is reached, its entry sums the fingerprints of its children.
  for (InstanceId id = view_->instance_count(); id-- > 0;) {
    Fingerprints& prints = prints_[id];
    auto& [last_name, label] = last_labels[view_->document().locations[id].table];
    const std::string_view name = view_->name(id);
    if (name.data() != last_name.data() || name.size() != last_name.size() || label == 0) {
      last_name = name;
      label = Mix(class_hash(id), HashText(name));
    }
    prints.label = label;
    prints.body = Mix(class_hash(id) + view_->content_hash(id).low, prints.body);
    prints.unplaced = Mix(prints.label + view_->unplaced_hash(id), prints.unplaced);
    prints.outline = Mix(prints.label, prints.outline);
    const CFrame* frame = view_->placement(id);
    if (frame != nullptr &&
        std::isfinite(frame->position.x + frame->position.y + frame->position.z)) {
      prints.centre = frame->position;
      prints.part_count = 1;
    }
    if (tree().parent(id) == kNoInstance || !view_->shown(id)) continue;
    Fingerprints& parent = prints_[tree().parent(id)];
    parent.body += subtree(id);
    parent.unplaced += prints.unplaced;
    parent.outline += prints.outline;
    if (prints.part_count == 0) continue;
    parent.part_count += prints.part_count;
    const double weight = static_cast<double>(prints.part_count) / parent.part_count;
    const auto blend = [&](float mean, float part) {
      return static_cast<float>(mean * (1 - weight) + part * weight);
    };
    parent.centre = {blend(parent.centre.x, prints.centre.x),
                     blend(parent.centre.y, prints.centre.y),
                     blend(parent.centre.z, prints.centre.z)};
  }
}

void Side::IndexReferences() {
  const uint32_t count = view_->instance_count();
  starts_.resize(count + 1);
  for (const Reference& reference : view_->references()) {
    ++starts_[reference.source + 1].outgoing;
    if (reference.target != kNoInstance) ++starts_[reference.target].incoming;
  }
  for (InstanceId id = 0; id < count; ++id) {
    starts_[id + 1].outgoing += starts_[id].outgoing;
    starts_[id + 1].incoming += starts_[id].incoming;
  }
  // Each `incoming` is now the end of its range, and filling backwards brings it to the start.
  incoming_.resize(starts_[count].incoming);
  for (size_t i = view_->references().size(); i-- > 0;) {
    const Reference& reference = view_->references()[i];
    if (reference.target == kNoInstance) continue;
    incoming_[--starts_[reference.target].incoming] = &reference;
  }
}

}  // namespace gd::inline diff
