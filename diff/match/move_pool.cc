#include "diff/match/move_pool.h"

#include <cstdint>

#include "diff/match/places.h"

namespace gd::inline diff {

KeyCensus::KeyCensus(const Pairing& pairing) {
  // Unpaired instances bring in their keys first. Paired ones only count towards those.
  for (const bool paired : {false, true}) {
    for (const OldOrNew which : kBothSides) {
      const Side& side = pairing.side(which);
      for (InstanceId id = 0; id < side.tree().size(); ++id) {
        if (pairing.paired(which, id) != paired || !side.view().shown(id)) continue;
        // The other two keys cover the label.
        if (paired && !counts_.contains(side.label(id))) continue;
        for (const uint64_t key : {side.label(id), side.unplaced(id), IntactKey(side, id)}) {
          const auto found = paired ? counts_.find(key) : counts_.try_emplace(key).first;
          if (found != counts_.end()) ++found->second[which];
        }
      }
    }
  }
}

MovePool::MovePool(const Pairing& pairing, const KeyCensus& census) {
  for (const OldOrNew which : kBothSides) {
    const Side& side = pairing.side(which);
    for (InstanceId id = 0; id < side.tree().size();) {
      if (pairing.paired(which, id) || !side.view().shown(id)) {
        ++id;
        continue;
      }
      const InstanceId parent = side.tree().parent(id);
      Entry own{kNoInstance, false};
      if (parent != kNoInstance && pairing.paired(which, parent)) {
        own.home = pairing.identity(which, parent);
      } else if (const auto above = entries_[which].find(parent); above != entries_[which].end()) {
        own = above->second;
        own.is_inside_copy |= which == kNew && census.count(kOld, side.unplaced(parent)) > 0;
      }
      members_[which].push_back(id);
      entries_[which][id] = own;

      const uint64_t key = IntactKey(side, id);
      Count& count = counts_[key][which];
      ++count.all;
      count.outside_copies += own.is_inside_copy ? 0 : 1;
      // If fewer are left than there were, this may be the one that was ungrouped.
      const bool is_on_other_side = which == kOld
                                        ? census.count(kNew, key) >= census.count(kOld, key)
                                        : census.count(kOld, key) > 0;
      id = is_on_other_side ? side.tree().end(id) : id + 1;
    }
  }
}

}  // namespace gd::inline diff
