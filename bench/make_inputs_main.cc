// Makes the inputs that the command itself cannot.
//
//   make_inputs variant ours|theirs|shuffled|moved BASE OUT   prints the expected operation count
//   make_inputs scripts OLD NEW OLD_PREFIX NEW_PREFIX         writes each changed script's sources

#include <cstdio>
#include <string>
#include <vector>

#include "base/os/files.h"
#include "base/text.h"
#include "bench/or_exit.h"
#include "bench/variants.h"
#include "golden/load/load.h"
#include "golden/save/save.h"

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
  } else {
    std::fputs("usage: make_inputs variant KIND BASE OUT | scripts OLD NEW PREFIX PREFIX\n",
               stderr);
    return 2;
  }
}
