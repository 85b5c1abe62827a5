#ifndef GOLDENDIFF_DIFF_SCRIPT_DIFF_H_
#define GOLDENDIFF_DIFF_SCRIPT_DIFF_H_

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "base/arena.h"
#include "base/execution.h"
#include "codec/model/value.h"
#include "diff/match/matching.h"
#include "golden/view/view.h"

namespace gd::inline diff {

enum class Operation : uint8_t { kAdd, kRemove, kMove, kRename, kSet, kReorder };

inline constexpr std::string_view kClassNameProperty = "ClassName";
inline constexpr std::string_view kChunkPropertyPrefix = "Chunk ";

// One operation. Adding or removing a subtree is one, and so is moving one. A removal also clears
// the references to what it removes.
struct Change {
  Operation operation;
  InstanceId old_id = kNoInstance;  // None for kAdd.
  InstanceId new_id = kNoInstance;  // None for kRemove.
  // kAdd and kRemove: the shown instances that come or go with this one, not those that move.
  uint32_t descendant_count = 0;
  // kAdd: an old instance whose subtree the added one repeats exactly, apart from its own name.
  InstanceId copy_of = kNoInstance;
  // kSet, as in PropertyDifference. A changed class is a string under kClassNameProperty. A
  // reference holds an id of its own side.
  std::string_view property, enum_name;
  Value old_value, new_value;

  // A kSet of a chunk that we do not know. These come last.
  bool is_about_file() const { return old_id == kNoInstance && new_id == kNoInstance; }
};

struct Diff {
  std::shared_ptr<const View> old_view, new_view;
  Matching matching;
  // In the new file's pre-order, each removal following its old parent's changes. An instance's
  // own changes are adjacent: move, rename, reorder, then sets.
  std::vector<Change> changes;
  uint64_t hidden_count = 0;  // Differences in noise, in what is ignored, and within the tolerance.
  Arena arena;

  bool equal() const { return changes.empty(); }
};

struct DiffOptions {
  double tolerance = 0;
  Execution execution;
  // Two identical parts that traded places leave the views equal, and by default the diff is then
  // empty. With this, it follows their ids and shows two moves, as a merge needs.
  bool follows_ids_if_equal = false;
};

// The views must have the same options.
absl::StatusOr<Diff> DiffViews(std::shared_ptr<const View> old_view,
                               std::shared_ptr<const View> new_view,
                               const DiffOptions& options = {});

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_SCRIPT_DIFF_H_
