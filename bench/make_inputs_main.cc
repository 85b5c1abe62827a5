// Makes the inputs that the command itself cannot.
//
//   make_inputs variant ours|theirs|shuffled|moved BASE OUT   prints the expected operation count
//   make_inputs scripts OLD NEW OLD_PREFIX NEW_PREFIX         writes each changed script's sources
//   make_inputs sculpt BASE OUT                               prints how many voxels it changed

#include <cstdio>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/os/files.h"
#include "base/text.h"
#include "bench/or_exit.h"
#include "bench/variants.h"
#include "codec/blob/physics_grid.h"
#include "codec/blob/smooth_grid.h"
#include "codec/model/editor.h"
#include "golden/load/load.h"
#include "golden/save/save.h"
#include "testing/blobs/brush.h"

namespace gd {
namespace {

void WriteVariant(const std::string& kind, const std::string& base_path, const std::string& path) {
  const SharedDocument base = OrExit(LoadDocument(base_path));
  const Author author = kind == "theirs" ? Author::kTheirs : Author::kOurs;
  const Variant variant = kind == "moved" ? WithEveryPartMoved(base)
                                          : WithHundredEdits(base, author, kind == "shuffled");
  OrExit(WriteFileAtomically(path, OrExit(EncodeDocument(*variant.document, base->encoding))));
  std::puts(Concat(variant.operation_count).c_str());
}

// Adds one ball of sand to the terrain, where eight chunks meet.
void WriteSculpted(const std::string& base_path, const std::string& path) {
  const SharedDocument base = OrExit(LoadDocument(base_path));
  DocumentEditor editor(base);
  size_t voxel_count = 0;
  for (InstanceId id = 0; id < base->instance_count(); ++id) {
    const Value saved = base->Find(id, "SmoothGrid");
    if (!saved || base->class_name(id) != "Terrain") continue;
    const VoxelEdits edits = Sculpt(saved.bytes(), {BrushStroke::kAdd, {0, 0, 0}, 8, kSand});
    const std::string grid = WithVoxels(saved.bytes(), edits);
    const std::string physics = MakePhysicsGrid(DecodeSmoothGrid(grid).value());
    editor.Set(id, "SmoothGrid", saved.type(), std::string_view(grid));
    editor.Set(id, "PhysicsGrid", saved.type(), std::string_view(physics));
    voxel_count += edits.size();
  }
  const Document sculpted = OrExit(std::move(editor).Finish());
  OrExit(WriteFileAtomically(path, OrExit(EncodeDocument(sculpted, base->encoding))));
  std::puts(Concat(voxel_count).c_str());
}

void WriteScripts(const std::string& old_path, const std::string& new_path,
                  const std::string& old_prefix, const std::string& new_prefix) {
  const Diff diff = DiffOf(OrExit(LoadDocument(old_path)), OrExit(LoadDocument(new_path)));
  for (const Change& change : diff.changes) {
    if (change.property != "Source" || !change.old_value || !change.new_value) continue;
    OrExit(WriteFileAtomically(Concat(old_prefix, change.new_id), change.old_value.bytes()));
    OrExit(WriteFileAtomically(Concat(new_prefix, change.new_id), change.new_value.bytes()));
  }
}

}  // namespace
}  // namespace gd

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.size() == 4 && words[0] == "variant") {
    gd::WriteVariant(words[1], words[2], words[3]);
  } else if (words.size() == 5 && words[0] == "scripts") {
    gd::WriteScripts(words[1], words[2], words[3], words[4]);
  } else if (words.size() == 3 && words[0] == "sculpt") {
    gd::WriteSculpted(words[1], words[2]);
  } else {
    std::fputs(
        "usage: make_inputs variant KIND BASE OUT | scripts OLD NEW PREFIX PREFIX"
        " | sculpt BASE OUT\n",
        stderr);
    return 2;
  }
}
