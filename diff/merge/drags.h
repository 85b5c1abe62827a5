#ifndef GOLDENDIFF_DIFF_MERGE_DRAGS_H_
#define GOLDENDIFF_DIFF_MERGE_DRAGS_H_

#include <cstdint>

#include "base/hash_table.h"
#include "codec/model/value.h"
#include "diff/geometry/motion.h"
#include "diff/merge/branch.h"

// A file does not say that a builder dragged a house. It only has a new place for each part. This
// finds the models whose parts all made one motion, be it a drag, a turn or a scaling.
namespace gd::inline diff {

enum class DragEvidence : uint8_t {
  kContentsOnly,  // What is inside moved, but the files show that the container did not.
  kUnclear,       // The builder may have selected the container, or only what is inside.
  kClear,
};

struct ModelDrag {
  Motion motion;  // It is the default one for a model that stayed where it was.
  DragEvidence evidence;
  CFrame sample;  // In the base, of a part or a pivot that made the motion.
  uint32_t part_count;
};

// By the base id of the model, folder or part. It only has those in which `other` changed
// something, since the rest need no more than their own properties merged.
HashMap<InstanceId, ModelDrag> FindDrags(const Branch& branch, const Branch& other);

// Whether the two motions put a part in one place, at one size.
bool MoveAlike(const Motion& a, const Motion& b, const CFrame& part);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_MERGE_DRAGS_H_
