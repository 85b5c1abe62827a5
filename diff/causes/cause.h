#ifndef GOLDENDIFF_DIFF_CAUSES_CAUSE_H_
#define GOLDENDIFF_DIFF_CAUSES_CAUSE_H_

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <variant>
#include <vector>

#include "codec/model/value.h"
#include "diff/geometry/geometry.h"
#include "diff/sequence/myers.h"
#include "golden/view/churn.h"

// A cause is one thing that an author did, with the operations that it led to. Dragging a car is
// one SharedMotion, which holds the set of every part's CFrame. A cause holds facts and no text.
//
// To add a cause, define its facts here, write a finder (see finders.h), and give it words in
// diff/report/entries and fields in diff/report/json_causes.cc.
namespace gd::inline diff {

// The same operations on the same instances, which may be only one. It takes whatever is left.
struct AlikeEdits {
  std::string_view kind() const { return "edit"; }
};

// The other file is empty.
struct WholeFile {
  bool is_added;
  std::string_view kind() const { return is_added ? "file-added" : "file-removed"; }
};

// Instances were moved into a new container, or out of one that was then removed.
struct Regrouping {
  bool is_grouping;
  // Several have one path, as when each copy of a model is regrouped alike. They are of the new
  // file for a grouping, and of the old file otherwise.
  std::vector<InstanceId> containers;
  std::string_view kind() const { return is_grouping ? "grouped" : "ungrouped"; }
};

// One rule gives each new name from the old one.
struct RenamePattern {
  enum class Form : uint8_t {
    kReplaced,  // `from` became `to`, which may be empty.
    kPrefixed,  // With `to`.
    kSuffixed,  // With `to`.
    kRecased,   // Only upper and lower case differ.
    kNumbered,  // Each new name is `to` and a number.
  };

  Form form;
  std::string_view from, to;
  std::string_view kind() const { return "rename-pattern"; }
};

// Lines that left one script and appeared in another, or elsewhere in the same one.
struct CodeBlock {
  InstanceId old_script, new_script;
  Edit range;        // The lines that it had and has, from 0.
  EditScript edits;  // Counted from the start of the range. Indentation is no edit.
};

// It holds the edits to the scripts' sources. A script that was added or removed keeps its own
// cause, even if a block ends or starts there.
struct MovedCode {
  std::vector<CodeBlock> blocks;
  std::string_view kind() const { return "code-moved"; }
};

// Different scripts that all have these edits, and may have others.
struct RepeatedEdit {
  std::vector<size_t> edit_hashes;  // Sorted. See SourceEdit::HashOf.
  std::string_view kind() const { return "repeated-edit"; }
};

// Scripts in which only the white space at the ends of lines changed.
struct Reindentation {
  std::string_view kind() const { return "reindented"; }
};

// Texts that differ in nothing but their line endings.
struct LineEndingChange {
  std::string_view kind() const { return "line-endings"; }
};

// Parts that one drag, turn or scaling carried, with what followed from that.
struct SharedMotion {
  std::vector<InstanceId> roots;  // The new instances that moved whole, none inside another.
  uint32_t part_count = 0;
  // How many parts that are in both files lie below the common ancestor of the roots.
  uint32_t nearby_part_count = 0;
  uint32_t jitter_count = 0;  // Weld offsets and pivots that were computed again, slightly off.
  Triple offset{};  // Of the model's pivot if one model moved, or else of the parts' centre.
  Matrix rotation = kIdentity;
  double scale = 1;
  std::string_view kind() const { return scale == 1 ? "dragged" : "scaled"; }
};

// The limbs of a model moved against each other.
struct PosedRig {
  InstanceId rig;
  uint32_t joint_count = 0, part_count = 0;  // Of those that changed.
  Triple offset{};                           // Of its root part.
  std::string_view kind() const { return "posed"; }
};

// Changes to the keyframes or curves of one animation.
struct EditedAnimation {
  InstanceId animation;
  uint32_t added_count = 0, removed_count = 0, edited_count = 0;  // Of its children.
  std::string_view kind() const { return "animation-edited"; }
};

// A property with no default that only one file saves, as after an update of Studio.
struct OneSidedProperty {
  bool is_in_schema;
  std::string_view kind() const { return "one-sided-property"; }
};

// Every difference of one kind that a save probably made, though an author could have.
struct SaveChurn {
  Churn churn;
  std::string_view kind() const { return "churn"; }
};

// Studio keeps the data of a place's older unions in a service, and renews it as it sees fit. The
// unions themselves show any edit.
struct UnionDataStore {
  InstanceId service;
  std::string_view kind() const { return "union-data"; }
};

// Every difference that is too small to be anyone's edit.
struct SaveDrift {
  uint32_t rounding_count = 0, color_step_count = 0;
  double largest_rounding = 0;
  std::string_view kind() const { return "drift"; }
};

using CauseFacts =
    std::variant<AlikeEdits, WholeFile, Regrouping, RenamePattern, MovedCode, RepeatedEdit,
                 Reindentation, LineEndingChange, SharedMotion, PosedRig, EditedAnimation,
                 OneSidedProperty, SaveChurn, UnionDataStore, SaveDrift>;

// What a cause is about. The first three are the structure, and come first in a report in the
// order of the file. The rest follow in the order given here.
enum class CauseTopic : uint8_t {
  kAdded,
  kRemoved,
  kMoved,  // In the tree. A new name or order counts too.
  kCode,
  kPlacement,  // Where something stands, and how large it is.
  kProperties,
  kSaving,  // What another version of Studio would explain.
  kDrift,   // Also churn. These have one cause for each kind, however large the diff.
};

struct Cause {
  std::vector<uint32_t> changes;  // Indexes into Diff::changes, in order. Never empty.
  CauseTopic topic;
  CauseFacts facts;

  // As JSON and the C API name it.
  std::string_view kind() const {
    return std::visit([](const auto& each) { return each.kind(); }, facts);
  }
};

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_CAUSES_CAUSE_H_
