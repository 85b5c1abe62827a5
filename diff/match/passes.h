#ifndef GOLDENDIFF_DIFF_MATCH_PASSES_H_
#define GOLDENDIFF_DIFF_MATCH_PASSES_H_

#include <optional>
#include <vector>

#include "diff/match/file_order.h"
#include "diff/match/group.h"
#include "diff/match/likeness.h"
#include "diff/match/move_pool.h"
#include "diff/match/pairing.h"

// The passes of matching, each of which pairs instances by one kind of evidence. Most work on the
// children of two paired parents, and a few on the whole file. matcher.cc lists them in order.
namespace gd::inline diff {

// What the passes share. The facts about the whole file are worked out when first needed.
class MatchState {
 public:
  MatchState(const Side& old_side, const Side& new_side, double tolerance)
      : pairing(old_side, new_side), meter(pairing, tolerance) {}
  MatchState(const MatchState&) = delete;
  MatchState& operator=(const MatchState&) = delete;

  FileOrder file_order();
  bool trusts_order() { return !ignores_order && file_order() != FileOrder::kLost; }
  // Whether a pass asked for the order in the file, and had to do without.
  bool missed_order() const { return ignores_order || file_order_ == FileOrder::kLost; }
  // Whether a pass went by the order in the file although it may be a shuffle.
  bool trusted_unclear_order() const { return file_order_ == FileOrder::kUnclear; }
  const KeyCensus& census() { return census_ ? *census_ : census_.emplace(pairing); }
  // As it was when the passes on siblings first ran out of strong evidence.
  const MovePool& first_pool() { return pool_ ? *pool_ : pool_.emplace(pairing, census()); }
  // Whether their UniqueIds differ although those around them lasted. That makes them two
  // instances, unless one was cut and pasted, or is a weld that Studio made again.
  bool ids_disagree(IdPair pair) const;

  Pairing pairing;
  LikenessMeter meter;
  bool ignores_order = false;
  // Old instances whose UniqueId lasted, and their parents. It is empty if none did.
  std::vector<bool> is_near_lasting_id;
  std::vector<IdPair> parents_of_namesakes;
  std::vector<IdPair> postponed_paths;  // Unique paths that other evidence speaks against.

 private:
  std::optional<FileOrder> file_order_;
  std::optional<KeyCensus> census_;
  std::optional<MovePool> pool_;
};

// The unpaired children of two paired parents.
struct SiblingSet {
  IdPair parents;
  Group children;
  // Those for which two kinds of evidence disagree. Only the pass by similarity sees them.
  Group contested;
  std::vector<IdPair> contested_paths;  // Sorted.
};

// by_id.cc
void PairByIds(MatchState& state);

// by_path.cc
// Pairs all descendants, if both subtrees are the same in file order and refer only to themselves.
// Most of a real file is like that. Returns whether it did.
bool PairUnchangedInOrder(Pairing& pairing, IdPair parents);
// Pairs by class the services and stock children that one side, or both, never touched.
void PairUntouched(Pairing& pairing, IdPair parents);
void PairByPath(MatchState& state, SiblingSet& siblings);
void PairByPostponedPaths(MatchState& state);

// by_content.cc
void PairByContentAndPlace(MatchState& state, SiblingSet& siblings);
// Makes the pairs, apart from those that the order in the file speaks against.
void PairUnlessContested(MatchState& state, SiblingSet& siblings, std::vector<IdPair> pairs,
                         Rule rule_if_changed);

// by_motion.cc
void PairByMotionOfParent(MatchState& state, SiblingSet& siblings);
void PairByMotionOfSelection(MatchState& state, SiblingSet& siblings);

// by_order.cc: for siblings that are equal to each other.
void PairEqualsInOrder(MatchState& state, SiblingSet& siblings);

// by_references.cc
void PairByReferences(MatchState& state, SiblingSet& siblings);

// by_similarity.cc
void PairSimilar(MatchState& state, SiblingSet& siblings);

// by_children.cc. A plugin changes a class by making a new instance, and only the children that it
// hands over keep their ids.
void PairNewClassesByChildren(MatchState& state);
void PairParentsOfPairs(MatchState& state);

// moves.cc
void PairMovedIntact(MatchState& state);
void PairMovedAndEdited(MatchState& state);
void PairMovedIntoAdditions(MatchState& state);  // Out of a removal.

// shorten.cc. It is only for files that have lost their order.
void Shorten(MatchState& state);

// odd_order.cc and copies.cc. These run last, and pair nothing.
void DoubtOddOrder(MatchState& state);
void DoubtCopies(MatchState& state);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_MATCH_PASSES_H_
