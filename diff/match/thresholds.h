#ifndef GOLDENDIFF_DIFF_MATCH_THRESHOLDS_H_
#define GOLDENDIFF_DIFF_MATCH_THRESHOLDS_H_

#include <cstddef>

// Every number that decides a match. Costs and bonuses are in points, and one edit costs ten.
//
// Pairing two instances explains them as one that was edited. Leaving them apart explains them as a
// removal and an addition. A pair's benefit is how many points the first explanation saves.
namespace gd::threshold {

inline constexpr double kEdit = 10;
inline constexpr double kFurtherProperty = 5;  // People change several properties at once.
inline constexpr double kLeastEdit = 4;        // For a small change among many descendants.
inline constexpr double kClassChange = 12;
inline constexpr double kRemoveAndAdd = 2 * kEdit;
inline constexpr double kRewrittenSource = 30;  // On top of one edit, when no line is left.
inline constexpr double kOtherChildren = 20;    // When no descendant's name is left.

// A drag costs more with distance. One that is kFarStuds long costs more than a removal and a copy.
inline constexpr double kDrag = 8;
inline constexpr double kNearStuds = 32, kNearDrag = 3;
inline constexpr double kFarStuds = 300, kFarDrag = 26;

// In studs. A mean of many positions is less exact than each of them.
inline constexpr double kCentreSlack = 0.01;

// What two instances have in common is evidence, which pays for as many points of edits.
inline constexpr double kChosenName = 8, kDefaultName = 4, kUniqueName = 12;
inline constexpr double kSamePlace = 10, kSameLook = 8;
inline constexpr double kSharedProperty = 2, kSharedProperties = 12;  // Each, and at most.
inline constexpr double kSharedReference = 6, kSharedReferences = 12;
inline constexpr double kSharedChild = 10, kSharedChildren = 30;
inline constexpr double kSharedLine = 9, kSharedLines = 36;

// Studio keeps siblings in order and appends new ones, so any other order needs an explanation.
inline constexpr double kOutOfOrder = 15;
inline constexpr double kBetweenNeighbours = 15;  // Nothing else could have come to that position.
inline constexpr double kAmongInsertions = 5;
inline constexpr double kSameRank = 5;
// Order is evidence if this many neighbours stayed in order for each two that traded positions.
inline constexpr size_t kKeptPerTraded = 8;
// With fewer trades than this, a file is matched both with its order and without. The second wins
// if that saves more edits than a shuffle is worth.
inline constexpr size_t kTradesOfAShuffle = 8, kEditsOfAShuffle = 2;
// Among the children of one parent, order is evidence if this share is still in order.
inline constexpr double kShareInOrder = 0.7;
// This many of the last siblings may have been appended, whatever else they look like.
inline constexpr size_t kRecentlyAppended = 4;

inline constexpr double kUniquePath = 12;
inline constexpr double kExactOverDrifted = 0.1;  // Only breaks ties.
inline constexpr double kUnchanged = 5;           // Also for standing in exactly the same place.
inline constexpr double kFoundElsewhere = 20;     // It is intact under another parent.
inline constexpr double kCommonLook = 20;         // Many others look like it, so it may be a copy.
inline constexpr double kBothParentsGone = 10;    // It would have left a removal for an addition.

// A pair is in doubt if another explanation comes within this many points. The wider margin is for
// an explanation in which the instance did not change, or did not move.
inline constexpr double kDoubtMargin = 9, kWideDoubtMargin = 16;

// An addition that differs from an old instance in no more properties may be that instance.
inline constexpr size_t kEditsOfARival = 2;

// Among so few of one name in the whole file, one more is probably a copy of the one that moved.
inline constexpr size_t kFewNamesakes = 8;
// Two parents are taken for one if this share of their children is the same.
inline constexpr double kShareOfChildren = 0.5;
// Any one part fits some motion, and on a grid two often do.
inline constexpr size_t kPartsOfASelection = 3;
// Ids mean nothing if this share of them leads to another class and another name.
inline constexpr double kShareOfMisplacedIds = 0.5;

}  // namespace gd::threshold

#endif  // GOLDENDIFF_DIFF_MATCH_THRESHOLDS_H_
