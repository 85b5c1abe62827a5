// Pairs instances by an id that one instance has on each side, wherever they are.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "diff/match/passes.h"
#include "diff/match/thresholds.h"

namespace gd::inline diff {
namespace {

uint64_t UniqueIdKey(const View& view, InstanceId id) {
  const UniqueId* unique = view.unique_id(id);
  return unique != nullptr ? Mix(unique->random, uint64_t{unique->time} << 32 | unique->index)
                           : kNoKey;
}

uint64_t RojoIdKey(const View& view, InstanceId id) {
  const std::string_view rojo_id = view.rojo_id(id);
  return rojo_id.empty() ? kNoKey : HashText(rojo_id);
}

// A tool that numbers instances by position gives an id to whatever is there now.
bool AreMisplaced(const Pairing& pairing, const std::vector<IdPair>& pairs) {
  const auto misplaced_count = std::ranges::count_if(pairs, [&](IdPair pair) {
    return !pairing.agree_in(&Side::class_hash, pair) &&
           pairing.side(kOld).view().name(pair.old_id) !=
               pairing.side(kNew).view().name(pair.new_id);
  });
  return misplaced_count > 1 &&
         static_cast<double>(misplaced_count) >=
             threshold::kShareOfMisplacedIds * static_cast<double>(pairs.size());
}

}  // namespace

void PairByIds(MatchState& state) {
  Pairing& pairing = state.pairing;
  for (const auto key_of : {UniqueIdKey, RojoIdKey}) {
    Group holders;
    for (const OldOrNew which : kBothSides) {
      const View& view = pairing.side(which).view();
      if (which == kNew && holders[kOld].empty()) break;
      for (InstanceId id = 0; id < view.instance_count(); ++id) {
        if (view.shown(id) && key_of(view, id) != kNoKey) holders[which].push_back(id);
      }
    }
    const std::vector<IdPair> pairs = UniquePairs(holders, [&](OldOrNew which, InstanceId id) {
      return key_of(pairing.side(which).view(), id);
    });
    if (AreMisplaced(pairing, pairs)) continue;
    if (key_of == UniqueIdKey && !pairs.empty()) {
      const Tree& tree = pairing.side(kOld).tree();
      state.is_near_lasting_id.resize(tree.size());
      for (const IdPair pair : pairs) {
        state.is_near_lasting_id[pair.old_id] = true;
        const InstanceId parent = tree.parent(pair.old_id);
        if (parent != kNoInstance) state.is_near_lasting_id[parent] = true;
      }
    }
    for (const IdPair pair : pairs) {
      if (pairing.is_free(pair)) pairing.Pair(pair, Rule::kId);
    }
  }
}

}  // namespace gd::inline diff
