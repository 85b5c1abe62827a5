#ifndef GOLDENDIFF_GOLDEN_GENERATE_EDIT_ATTEMPT_H_
#define GOLDENDIFF_GOLDEN_GENERATE_EDIT_ATTEMPT_H_

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "codec/model/document.h"
#include "codec/model/editor.h"
#include "golden/generate/random.h"
#include "golden/generate/studio_commands.h"
#include "golden/generate/tool_motion.h"

// The kinds of edit that builders make, each as a few of Studio's commands with random details.
//
//   EditAttempt attempt(document, editable, /*aimed=*/false, random);
//   if (attempt.Drag(house)) Use(std::move(attempt).Finish());
namespace gd::inline golden {

class EditAttempt {
 public:
  struct Result {
    DocumentEditor editor;
    InstanceId target;
    std::string detail;  // For people: " (Anchored)".
    std::vector<InstanceId> touched;
    std::vector<std::pair<ToolMotion, std::vector<InstanceId>>> motions;
  };

  // `editable` is sorted. An aimed edit takes its new names from a short list, so that two
  // builders often choose the same one.
  EditAttempt(const std::shared_ptr<const Document>& document,
              const std::vector<InstanceId>& editable, bool aimed, Random& random)
      : document_(*document),
        tree_(document->tree),
        editable_(editable),
        aimed_(aimed),
        random_(random),
        studio_(document, random) {}

  // Each returns false, having changed nothing, if it does not suit the instance.
  bool Set(InstanceId id);
  bool EditScript(InstanceId id);
  bool Add(InstanceId near);
  bool Remove(InstanceId id);
  bool Rename(InstanceId id);
  bool Move(InstanceId id);
  bool Duplicate(InstanceId id);
  bool DuplicateAndEditOriginal(InstanceId id);
  bool DuplicateAndEditCopy(InstanceId id);
  bool BackUpThenEdit(InstanceId id);
  bool Swap(InstanceId id);
  bool Replace(InstanceId id);
  bool Drag(InstanceId id);
  bool Turn(InstanceId id);
  bool Scale(InstanceId id);
  bool Group(InstanceId id);
  bool Ungroup(InstanceId id);
  bool ChangeClass(InstanceId id);
  bool Reorder(InstanceId id);

  Result Finish() &&;

 private:
  // What a builder does to a subtree that was just copied: a drag, or one changed property.
  struct Alteration {
    std::optional<ToolMotion> drag;
    InstanceId id = kNoInstance;
    NamedValue change;
  };

  DocumentEditor& editor() { return studio_.editor(); }
  bool IsA(InstanceId id, std::string_view class_name) const;
  bool IsContainer(InstanceId id) const;
  bool IsSmall(InstanceId id) const;
  std::optional<Vector3> ToolPosition(InstanceId id) const;
  std::string_view NewName();
  std::vector<InstanceId> Siblings(InstanceId id, bool namesakes_only) const;
  InstanceId DrawDestination(InstanceId id);
  InstanceId DrawSelection(InstanceId id);
  ToolMotion DrawDrag();
  NamedValue DrawPropertyChange(InstanceId id);
  NamedValue DrawSourceChange(InstanceId id);
  std::optional<Alteration> DrawAlteration(InstanceId root);
  void Alter(const Alteration& alteration, InstanceId original, InstanceId root);
  void Transform(const ToolMotion& motion, InstanceId original, InstanceId root);
  bool Change(InstanceId id, NamedValue change);
  void TouchSubtree(InstanceId root);
  bool Done(InstanceId target);  // Notes that the whole subtree took part, and returns true.

  const Document& document_;
  const Tree& tree_;
  const std::vector<InstanceId>& editable_;
  bool aimed_;
  Random& random_;
  StudioCommands studio_;
  InstanceId target_ = kNoInstance;
  std::string detail_;
  std::vector<InstanceId> touched_;
  std::vector<std::pair<ToolMotion, std::vector<InstanceId>>> motions_;
};

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_GENERATE_EDIT_ATTEMPT_H_
