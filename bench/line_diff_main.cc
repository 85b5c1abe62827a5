// Our Myers as a whole process, with the task that git and GNU diff get: read two folders of texts,
// and print the changed lines.

#include <cstdint>
#include <cstdio>
#include <string>

#include "base/text.h"
#include "bench/or_exit.h"
#include "bench/text_pairs.h"
#include "diff/sequence/lines.h"

int main(int argc, char** argv) {
  if (argc != 3) {
    std::fputs("usage: line_diff OLD_FOLDER NEW_FOLDER\n", stderr);
    return 2;
  }
  std::string out;
  for (const auto& [old_text, new_text] : gd::ReadTextPairs(argv[1], argv[2])) {
    const gd::LineDiff diff = gd::OrExit(gd::DiffLines(old_text.bytes, new_text.bytes));
    for (const auto [old_begin, old_end, new_begin, new_end] : diff.edits) {
      gd::Append(out, "@@ -", old_begin, " +", new_begin, " @@\n");
      for (uint32_t line = old_begin; line < old_end; ++line) (out += '-') += diff.old_lines[line];
      for (uint32_t line = new_begin; line < new_end; ++line) (out += '+') += diff.new_lines[line];
    }
  }
  std::fwrite(out.data(), 1, out.size(), stdout);
  return out.empty() ? 0 : 1;
}
