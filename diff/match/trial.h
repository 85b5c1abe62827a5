#ifndef GOLDENDIFF_DIFF_MATCH_TRIAL_H_
#define GOLDENDIFF_DIFF_MATCH_TRIAL_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "base/arena.h"
#include "base/hash_table.h"
#include "diff/match/pairing.h"
#include "golden/view/comparer.h"

// Tries out other pairs: counts the operations that they would add to the script, and can undo
// them.
//
//   trial.Release(kOld, door);
//   trial.Join({door, other_door});
//   trial.AddedOperations(0) < 0 ? trial.Keep() : trial.UndoTo(0);
namespace gd::inline diff {

class Trial {
 public:
  struct Step {
    IdPair pair;
    bool pairs;  // Or else it parts them.
  };

  explicit Trial(Pairing& pairing);

  // Parts an instance from its partner, and the descendants that were paired in place below them.
  void Release(OldOrNew which, InstanceId id);
  // Pairs two unpaired instances, and those of their unpaired descendants that correspond.
  void Join(IdPair pair);

  const std::vector<Step>& steps() const { return steps_; }
  void UndoTo(size_t step_count);
  // The files gave no direct evidence for the new pairs, so they are noted as in doubt.
  void Keep();

  // How many operations the steps from `first_step` on add to the script. Negative is better.
  int AddedOperations(size_t first_step);
  // The operations that belong to one instance. Those of a pair belong to its old instance.
  int Operations(OldOrNew which, InstanceId id);
  uint64_t work() const { return work_; }  // How many instances were counted.

 private:
  // What two instances' properties cost, in a form that holds for any pairing.
  struct Comparison {
    int other_count = 0;  // Differences that are not between two references.
    absl::InlinedVector<IdPair, 2> targets;
  };

  const Comparison& ComparisonOf(IdPair pair);
  void Apply(const Step& step, bool forwards);
  void Do(const Step& step);

  Pairing* pairing_;
  PropertyComparer comparer_;
  Arena scratch_;
  std::vector<PropertyDifference> differences_;
  HashMap<std::pair<InstanceId, InstanceId>, Comparison> comparisons_;
  std::array<std::vector<bool>, 2> is_affected_;  // All false between calls to AddedOperations().
  std::vector<Step> steps_;
  uint64_t work_ = 0;
};

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_MATCH_TRIAL_H_
