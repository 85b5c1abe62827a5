// Git's own diff of two texts. Where several diffs are as short, git and goldendiff may pair other
// blank lines or other `end`s, and people expect a blame to say what `git blame` would.
//
//   GitLineDiff("a\nb\n", "a\nc\n")  // One edit: the old lines [1, 2) become the new lines [1, 2).
#ifndef GOLDENDIFF_APPS_CLI_GIT_LINE_DIFF_H_
#define GOLDENDIFF_APPS_CLI_GIT_LINE_DIFF_H_

#include <string_view>
#include <vector>

#include "lib/goldendiff.hpp"

namespace gd::cli {

std::vector<goldendiff::Edit> GitLineDiff(std::string_view old_text, std::string_view new_text);

}  // namespace gd::cli

#endif  // GOLDENDIFF_APPS_CLI_GIT_LINE_DIFF_H_
