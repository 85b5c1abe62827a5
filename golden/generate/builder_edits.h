#ifndef GOLDENDIFF_GOLDEN_GENERATE_BUILDER_EDITS_H_
#define GOLDENDIFF_GOLDEN_GENERATE_BUILDER_EDITS_H_

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "codec/model/document.h"
#include "golden/generate/random.h"
#include "golden/generate/tool_motion.h"
#include "golden/view/view.h"

// Edits a model as a builder does in Studio, and remembers which instance is which. Unlike those
// of PlantEdits(), these edits follow one another, so one may change or undo what another did.
//
//   GD_ASSIGN_OR_RETURN(const Revision revision, PlantBuilderEdits(*view, {.count = 3}, random));
//   const InstanceId door_now = revision.new_ids[door];
namespace gd::inline golden {

struct BuilderEdit {
  std::string_view kind;  // One of BuilderEditKinds().
  InstanceId old_id;      // What it was done to. None if an earlier edit made that instance.
  std::string text;       // For people: "drag Workspace.House".
};

// One use of the Move, Rotate or Scale tool on instances that the old file has.
struct PlantedMotion {
  ToolMotion motion;
  std::vector<InstanceId> old_ids;  // The selected instance and all that was below it, sorted.
};

struct Revision {
  std::shared_ptr<const Document> document;
  std::vector<InstanceId> new_ids;  // By old id; kNoInstance for what was removed.
  std::vector<BuilderEdit> edits;   // Fewer than asked for if the model has no room for more.
  std::vector<PlantedMotion> motions;
  // By old id: what an edit changed, removed, copied, moved or carried along.
  std::vector<bool> touched;
};

struct BuilderOptions {
  uint32_t count = 1;

  // If set, the first edit is done to this instance or to its parent, and later ones often are.
  InstanceId aim = kNoInstance;
};

std::vector<std::string_view> BuilderEditKinds();  // "set", "back_up", "drag"...

absl::StatusOr<Revision> PlantBuilderEdits(const View& view, const BuilderOptions& options,
                                           Random& random);

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_GENERATE_BUILDER_EDITS_H_
