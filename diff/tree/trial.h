#ifndef GOLDENDIFF_DIFF_TREE_TRIAL_H_
#define GOLDENDIFF_DIFF_TREE_TRIAL_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "codec/arena.h"
#include "diff/tree/pairing.h"
#include "golden/view/comparer.h"

namespace gd {

// Changes to a Pairing that can be priced in operations, and taken back.
class Trial {
 public:
  struct Step {
    IdPair pair;
    bool pairs;  // Or else it parts them.
  };

  explicit Trial(Pairing& pairing);

  // Parts an instance from its partner, and the descendants that were paired in place below them.
  void Release(Age age, InstanceId id);
  // Pairs two unpaired instances, and those of their unpaired descendants that correspond.
  void Join(IdPair pair);

  const std::vector<Step>& steps() const { return steps_; }
  void UndoTo(size_t step_count);
  void Keep() { steps_.clear(); }

  // How many operations the steps from `first_step` on add to the script. Negative is better.
  int Price(size_t first_step);
  // The operations that belong to one instance. Those of a pair belong to its old instance.
  int Cost(Age age, InstanceId id);
  uint64_t work() const { return work_; }  // How many instances were priced.

 private:
  void Apply(const Step& step, bool forwards);
  void Do(const Step& step);

  Pairing* pairing_;
  PropertyComparer comparer_;
  Arena scratch_;
  std::vector<PropertyDifference> differences_;
  std::vector<Step> steps_;
  uint64_t work_ = 0;
};

}  // namespace gd

#endif  // GOLDENDIFF_DIFF_TREE_TRIAL_H_
