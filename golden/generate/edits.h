#ifndef GOLDENDIFF_GOLDEN_GENERATE_EDITS_H_
#define GOLDENDIFF_GOLDEN_GENERATE_EDITS_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "codec/model/document.h"

namespace gd::inline golden {

enum class EditKind : uint8_t {
  kSet,
  kScriptLines,
  kAdd,
  kRemove,
  kDuplicate,
  kRename,
  kMove,
  kRetarget,
};
std::string_view EditKindName(EditKind kind);  // "set", "script_lines"

struct PlantedEdit {
  EditKind kind;
  InstanceId old_id = kNoInstance;  // None for kAdd. For kDuplicate, the original.
  InstanceId new_id = kNoInstance;  // None for kRemove. For kDuplicate, the copy.
  std::string property;             // The API name, for kSet, kScriptLines and kRetarget.
};

struct PlantOptions {
  uint64_t seed = 0;
  uint32_t edit_count = 1;
  std::vector<EditKind> kinds;  // Empty means all.
  bool shuffle_siblings = true;
  bool renumber_referents = true;  // XML's. Binary referents always follow the tree's order.
  bool remove_unique_ids = false;
  // If set, every instance that an edit changes, removes, copies, carries along, points to or
  // gives a child must pass. Two plantings that no instance passes both merge without a conflict.
  std::function<bool(InstanceId)> may_touch;
};

struct Planting {
  std::shared_ptr<const Document> old_document, new_document;
  std::vector<PlantedEdit> edits;   // Fewer than asked for if the model has no room for more.
  std::vector<InstanceId> new_ids;  // By old id; kNoInstance for what was removed.
};

// Makes independent edits, each of them one operation that the default view shows. No two change
// one instance, and none falls inside a subtree that another adds, copies or removes.
absl::StatusOr<Planting> PlantEdits(std::shared_ptr<const Document> document,
                                    const PlantOptions& options);

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_GENERATE_EDITS_H_
