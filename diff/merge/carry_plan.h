#ifndef GOLDENDIFF_DIFF_MERGE_CARRY_PLAN_H_
#define GOLDENDIFF_DIFF_MERGE_CARRY_PLAN_H_

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "diff/geometry/motion.h"
#include "diff/merge/branch.h"
#include "diff/merge/conflict_log.h"
#include "diff/merge/disputes.h"

// Merges the two sides' drags, from the outside in. If ours dragged a house and theirs turned its
// door, the door makes both motions. If both dragged the house, that is one conflict.
namespace gd::inline diff {

// What has to happen to the things inside one dragged model. Arrays hold ours, then theirs.
struct CarryStep {
  Motion merged;                                                // From the base to the result.
  std::array<Motion, 2> made;                                   // From the base to each side.
  std::array<InstanceId, 2> dragged{kNoInstance, kNoInstance};  // What each side dragged for that.
  // From each side to the result. There is none if the side already has things where they belong.
  std::array<std::optional<Motion>, 2> missing;
};

struct CarryPlan {
  std::vector<CarryStep> steps{1};  // The first one moves nothing.
  std::vector<uint32_t> step_of;    // By base id.
};

CarryPlan PlanCarrying(const Branch& ours, const Branch& theirs, const Disputes& disputes,
                       ConflictLog& log);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_MERGE_CARRY_PLAN_H_
