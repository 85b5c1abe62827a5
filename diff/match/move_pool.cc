#include "diff/match/move_pool.h"

#include <cstdint>

#include "diff/match/key_filter.h"
#include "diff/match/places.h"

namespace gd::inline diff {

KeyCensus::KeyCensus(const Pairing& pairing) {
  const auto for_each = [&](bool paired, const auto& visit) {
    for (const OldOrNew which : kBothSides) {
      const Side& side = pairing.side(which);
      for (InstanceId id = 0; id < side.tree().size(); ++id) {
        if (pairing.paired(which, id) == paired && side.view().shown(id)) visit(which, side, id);
      }
    }
  };
  // The same wherever IntactKey() is.
  const auto rough_key = [](const Side& side, InstanceId id) {
    return side.has_place(id) ? side.outline(id) + RoughCell(side, id) : side.unplaced(id);
  };
  // Unpaired instances bring in their keys first. Paired ones only count towards those.
  const size_t unpaired_count = size_t{pairing.side(kOld).tree().size()} +
                                pairing.side(kNew).tree().size() - 2 * pairing.pair_count();
  KeyFilter filter(3 * unpaired_count);
  counts_.reserve(unpaired_count);
  for_each(/*paired=*/false, [&](OldOrNew which, const Side& side, InstanceId id) {
    for (const uint64_t key : {side.label(id), side.unplaced(id), IntactKey(side, id)}) {
      ++counts_[key][which];
    }
    for (const uint64_t key : {side.label(id), side.unplaced(id), rough_key(side, id)}) {
      filter.Add(key);
    }
  });
  for_each(/*paired=*/true, [&](OldOrNew which, const Side& side, InstanceId id) {
    const auto add = [&](uint64_t key) {
      const auto found = counts_.find(key);
      if (found != counts_.end()) ++found->second[which];
      return found != counts_.end();
    };
    // The other two keys cover the label.
    if (!filter.MayHold(side.label(id)) || !add(side.label(id))) return;
    if (filter.MayHold(side.unplaced(id))) add(side.unplaced(id));
    if (filter.MayHold(rough_key(side, id))) add(IntactKey(side, id));
  });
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
