#ifndef GOLDENDIFF_TESTING_ORACLES_IDENTITY_ORACLE_H_
#define GOLDENDIFF_TESTING_ORACLES_IDENTITY_ORACLE_H_

#include <vector>

#include "codec/model/value.h"
#include "golden/view/view.h"

// Judges a matching against the true identities that the planter knows.
//
//   const PairingVerdict verdict = JudgePairs(truth, diff.matching.old_to_new);
//   EXPECT_TRUE(verdict.wrong.empty());
//
// A pair that is not the planted one still counts as true in three cases, in which the files cannot
// tell two histories apart:
// 1. One instance was removed and another added at its path, and no sibling on either side has
//    that name and class. This may be an edit of one instance, and of what is below it.
// 2. A subtree was removed and an equal one added, apart from rounding. Cut and paste does that.
// 3. No id lasts, and with that pair and those that depend on it, the files are no more steps
//    apart than with the planted pairs. StepCounter defines a step, and counts order too.
namespace gd::inline harness {

struct TrueHistory {
  const View &old_view, &new_view;  // The new one is from before any drift.
  const std::vector<InstanceId>& new_ids;
  bool ids_last, drifted;
};

struct PairingVerdict {
  // By old id: the planted pairs, but the matching's where those count as true as well.
  std::vector<InstanceId> new_ids;
  std::vector<InstanceId> wrong;   // Old ids that have a false partner, sorted.
  std::vector<InstanceId> missed;  // Old ids that have no partner but should, sorted.
};

// `found` holds new ids by old id. What either view does not show is not judged.
PairingVerdict JudgePairs(const TrueHistory& truth, std::vector<InstanceId> found);

}  // namespace gd::inline harness

#endif  // GOLDENDIFF_TESTING_ORACLES_IDENTITY_ORACLE_H_
