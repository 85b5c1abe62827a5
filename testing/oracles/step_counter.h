#ifndef GOLDENDIFF_TESTING_ORACLES_STEP_COUNTER_H_
#define GOLDENDIFF_TESTING_ORACLES_STEP_COUNTER_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "base/arena.h"
#include "base/hash_table.h"
#include "diff/geometry/motion.h"
#include "golden/view/comparer.h"
#include "golden/view/view.h"

// Counts the steps in Studio that turn the old file into the new one, given which instance became
// which. One step removes a subtree, pastes one, inserts an instance, changes a name, a class or a
// property, moves a selection to another parent, drags, turns or scales a selection, or puts one
// child out of the order in which Studio would have left it.
//
// Say that a door is duplicated and the original is painted. That is two steps. To take the
// unpainted door for the original needs three, because the painted copy must also be reordered.
namespace gd::inline harness {

class StepCounter {
 public:
  // After a save that drifted, a difference in rounding is no step.
  StepCounter(const View& old_view, const View& new_view, bool drifted);

  // It may stop counting once it is past `limit`.
  uint32_t Count(const std::vector<InstanceId>& new_ids, uint32_t limit = UINT32_MAX);

  // The steps that make the old subtree like the new one, wherever the two are. It is `limit` if
  // there are more, or if the subtrees differ in size.
  uint32_t StepsBetween(InstanceId old_root, InstanceId new_root, uint32_t limit);

 private:
  // Without `new_ids`, any two references with a target are the same. A motion is one step for all
  // that it carries, so `motions` collects those that have been counted.
  uint32_t ChangeSteps(InstanceId old_id, InstanceId new_id, const std::vector<InstanceId>* new_ids,
                       std::vector<Motion>& motions);
  std::optional<uint32_t> PasteSteps(InstanceId new_root);
  uint32_t InsertSteps(InstanceId new_id);
  uint32_t AddSteps(const std::vector<InstanceId>& old_ids, uint32_t limit);
  uint32_t ReorderSteps(InstanceId new_parent, const std::vector<InstanceId>& old_ids) const;

  const View &old_view_, &new_view_;
  bool drifted_;
  PropertyComparer comparer_;
  Arena arena_;
  HashMap<InstanceId, std::optional<uint32_t>> paste_steps_;
};

}  // namespace gd::inline harness

#endif  // GOLDENDIFF_TESTING_ORACLES_STEP_COUNTER_H_
