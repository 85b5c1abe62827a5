#ifndef GOLDENDIFF_GOLDEN_GENERATE_STUDIO_COMMANDS_H_
#define GOLDENDIFF_GOLDEN_GENERATE_STUDIO_COMMANDS_H_

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "codec/model/document.h"
#include "codec/model/editor.h"
#include "golden/generate/random.h"
#include "golden/generate/tool_motion.h"

// Studio's commands, with the traces that they leave in a file: a new or moved instance becomes the
// last child, a new one gets a new UniqueId, and references inside a copy point into the copy.
//
//   StudioCommands studio(document, random);
//   const InstanceId copy = studio.Paste(door, house);
//   studio.Transform({.shift = {8, 0, 0}}, door, copy);
namespace gd::inline golden {

class StudioCommands {
 public:
  StudioCommands(const std::shared_ptr<const Document>& document, Random& random)
      : document_(*document), random_(random), editor_(document) {}

  // For the commands that need no more than the editor does: setting, moving and removing.
  DocumentEditor& editor() { return editor_; }

  InstanceId Insert(InstanceId parent, std::string_view class_name, std::string_view name);
  // The copies get consecutive ids, in the order of the originals. Returns the first.
  InstanceId Paste(InstanceId original, InstanceId parent);
  // Applies the motion to `root` and all below it. `root` is `original`, or a pasted copy of it.
  void Transform(const ToolMotion& motion, InstanceId original, InstanceId root);
  // Puts the siblings in a new Model, or else in a new Folder.
  void Group(const std::vector<InstanceId>& siblings, bool as_model);
  void Ungroup(InstanceId group);
  // Studio cannot change a class, so plugins make a new instance and hand everything over to it.
  // It keeps its InstanceId here, because the builder thinks of it as the same one.
  void ChangeClass(InstanceId id, std::string_view class_name);

 private:
  void RenewId(InstanceId id);

  const Document& document_;
  Random& random_;
  DocumentEditor editor_;
};

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_GENERATE_STUDIO_COMMANDS_H_
