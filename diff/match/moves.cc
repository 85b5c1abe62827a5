#include "diff/match/moves.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "base/hash_table.h"
#include "diff/match/assignment.h"
#include "diff/match/links.h"
#include "diff/match/placement.h"
#include "diff/match/profile.h"

namespace gd {
namespace {

// From this size on, a subtree is worth following out of a removed parent into an added one.
constexpr uint32_t kNotableDescendants = 3;

// The unpaired instances that may have moved, each with its nearest paired ancestor.
struct Strays {
  Group all;
  std::array<HashMap<InstanceId, InstanceId>, 2> homes;

  Strays(const Pairing& pairing, const Twins& twins) {
    for (const Age age : kAges) {
      const Tree& tree = pairing.side(age).tree();
      for (InstanceId id = 0; id < tree.size();) {
        const InstanceId parent = tree.parent(id);
        const bool stray = !pairing.paired(age, id) && pairing.side(age).view().shown(id);
        if (stray) {
          all[age].push_back(id);
          InstanceId home = kNoInstance;
          if (parent != kNoInstance) {
            home = pairing.paired(age, parent) ? pairing.identity(age, parent) : homes[age][parent];
          }
          homes[age][id] = home;
        }
        // What lies in a subtree that both sides have either moved with it or is part of a copy.
        id = stray && twins.occurs_on_other_side(age, id) ? tree.end(id) : id + 1;
      }
    }
  }
};

bool LeavesOrJoinsAPairedParent(const Pairing& pairing, IdPair pair) {
  return pairing.has_paired_parent(kOld, pair.old_id) ||
         pairing.has_paired_parent(kNew, pair.new_id);
}

}  // namespace

bool PairMovedIntact(Pairing& pairing, const Twins& twins) {
  Strays strays(pairing, twins);
  const uint64_t pair_count = pairing.pair_count();
  const auto pair_in_order = [&](const Group& bucket) {
    pairing.AddRivals(bucket[kOld]);
    pairing.PairInOrder(bucket);
  };
  const auto links = [&](Age age, InstanceId id) {
    return LinkSignature(pairing, age, id, Likeness::kExact);
  };
  // Wrapped or unwrapped: still below the same paired instance.
  pairing.ForEachBucket(
      strays.all,
      [&](Age age, InstanceId id) {
        return Mix(pairing.side(age).subtree(id) + links(age, id), strays.homes[age][id]);
      },
      [&](Group& bucket) {
        const IdPair first = {bucket[kOld][0], bucket[kNew][0]};
        if (LeavesOrJoinsAPairedParent(pairing, first)) pair_in_order(bucket);
      });
  // Elsewhere, a small subtree inside an added or removed one is probably a coincidence.
  const auto if_notable = [&](Age age, InstanceId id, uint64_t key) {
    const bool notable = pairing.has_paired_parent(age, id) ||
                         pairing.side(age).tree().descendant_count(id) >= kNotableDescendants ||
                         !SourceOf(pairing.side(age), id).empty();
    return notable ? key : Pairing::kNoKey;
  };
  pairing.ForEachBucket(
      strays.all,
      [&](Age age, InstanceId id) {
        return if_notable(age, id, pairing.side(age).subtree(id) + links(age, id));
      },
      pair_in_order);
  if (pairing.pair_count() != pair_count) return true;

  pairing.ForEachBucket(
      strays.all,
      [&](Age age, InstanceId id) { return if_notable(age, id, pairing.side(age).body(id)); },
      [&](const Group& bucket) {
        PairMostSimilar(pairing, bucket, [&](IdPair pair, const Overlap& deep) {
          const bool same_name =
              pairing.side(kOld).label(pair.old_id) == pairing.side(kNew).label(pair.new_id);
          // An empty folder removed here is not the empty folder added there.
          return same_name ? deep.distance <= kOneEdit || deep.ReachesPercent(80)
                           : deep.common >= 2 && deep.ReachesPercent(80);
        });
      });
  return pairing.pair_count() != pair_count;
}

bool PairMovedAndEdited(Pairing& pairing, const Twins& twins) {
  Strays strays(pairing, twins);
  const uint64_t pair_count = pairing.pair_count();
  const auto is_plain_leaf = [&](Age age, InstanceId id) {
    return pairing.side(age).is_leaf(id) && SourceOf(pairing.side(age), id).empty();
  };
  const auto unless_copy = [&](Age age, InstanceId id, uint64_t key) {
    return age == kNew && twins.occurs_on_other_side(age, id) ? Pairing::kNoKey : key;
  };
  // Wrapped or unwrapped, a namesake needs no more likeness than one that stayed.
  pairing.ForEachBucket(
      strays.all,
      [&](Age age, InstanceId id) {
        return unless_copy(age, id, Mix(pairing.side(age).label(id), strays.homes[age][id]));
      },
      [&](const Group& namesakes) {
        PairMostSimilar(pairing, namesakes, [&](IdPair pair, const Overlap& deep) {
          return pairing.has_paired_parent(kOld, pair.old_id) !=
                     pairing.has_paired_parent(kNew, pair.new_id) &&
                 deep.ReachesPercent(50) &&
                 (pairing.side(kOld).view().placement(pair.old_id) == nullptr ||
                  deep.distance <= kOneEdit || HaveSamePlacement(pairing, pair));
        });
      });
  if (pairing.pair_count() != pair_count) return true;

  pairing.ForEachBucket(
      strays.all,
      [&](Age age, InstanceId id) { return unless_copy(age, id, pairing.side(age).label(id)); },
      [&](const Group& namesakes) {
        PairMostSimilar(pairing, namesakes, [&](IdPair pair, const Overlap& deep) {
          if (!LeavesOrJoinsAPairedParent(pairing, pair)) return false;
          const View& view = pairing.side(kOld).view();
          const bool named =
              IsOneToOne(namesakes) && view.name(pair.old_id) != view.class_name(pair.old_id);
          if (!is_plain_leaf(kOld, pair.old_id)) {
            return deep.ReachesPercent(named ? 50 : 65) || KeepsMostChildren(pairing, pair);
          }
          if (HaveSamePlacement(pairing, pair)) return deep.ReachesPercent(50);
          return named && (deep.distance <= kOneEdit || deep.ReachesPercent(70));
        });
      });
  if (pairing.pair_count() != pair_count) return true;

  pairing.ForEachBucket(
      strays.all,
      [&](Age age, InstanceId id) {
        return unless_copy(age, id, pairing.side(age).class_hash(id));
      },
      [&](const Group& classmates) {
        PairMostSimilar(pairing, classmates, [&](IdPair pair, const Overlap& deep) {
          if (!LeavesOrJoinsAPairedParent(pairing, pair)) return false;
          if (is_plain_leaf(kOld, pair.old_id)) {
            return HaveSamePlacement(pairing, pair) && deep.ReachesPercent(75);
          }
          return deep.common >= 4 && deep.ReachesPercent(60);
        });
      });
  return pairing.pair_count() != pair_count;
}

}  // namespace gd
