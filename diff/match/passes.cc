#include "diff/match/passes.h"

#include "diff/match/file_order.h"

namespace gd::inline diff {

FileOrder MatchState::file_order() {
  if (!file_order_) file_order_ = JudgeFileOrder(pairing.side(kOld), pairing.side(kNew));
  return *file_order_;
}

bool MatchState::ids_disagree(IdPair pair) const {
  constexpr int kLevelsLookedAt = 16;
  if (is_near_lasting_id.empty()) return false;
  for (const OldOrNew which : kBothSides) {
    if (pairing.side(which).view().unique_id(pair[which]) == nullptr) return false;
  }
  const Tree& tree = pairing.side(kOld).tree();
  InstanceId above = tree.parent(pair.old_id);
  for (int level = 0; level < kLevelsLookedAt && above != kNoInstance; ++level) {
    if (is_near_lasting_id[above]) return true;
    // A parent that was paired without its id came with new ids throughout.
    if (pairing.paired(kOld, above)) return false;
    above = tree.parent(above);
  }
  return true;
}

}  // namespace gd::inline diff
