#include "diff/match/passes.h"

#include "diff/match/file_order.h"

namespace gd {

FileOrder MatchState::file_order() {
  if (!file_order_) file_order_ = JudgeFileOrder(pairing.side(kOld), pairing.side(kNew));
  return *file_order_;
}

bool MatchState::ids_disagree(IdPair pair) const {
  constexpr int kLevelsLookedAt = 16;
  for (const OldOrNew which : kBothSides) {
    if (pairing.side(which).view().unique_id(pair[which]) == nullptr) return false;
  }
  const Tree& tree = pairing.side(kOld).tree();
  InstanceId above = tree.parent(pair.old_id);
  for (int level = 0; level < kLevelsLookedAt && above != kNoInstance; ++level) {
    if (pairing.paired(kOld, above)) {
      // A Rojo_Id may have paired it.
      const UniqueId* before = pairing.side(kOld).view().unique_id(above);
      const UniqueId* after = pairing.side(kNew).view().unique_id(pairing.partner(kOld, above));
      return pairing.rule(above) == Rule::kId && before != nullptr && after != nullptr &&
             Identical({Type::kUniqueId, before}, {Type::kUniqueId, after});
    }
    above = tree.parent(above);
  }
  return any_unique_id_lasted;
}

}  // namespace gd
