#include "apps/cli/git_line_diff.h"

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "apps/cli/command.h"
#include "apps/cli/process.h"
#include "base/os/folders.h"
#include "lib/goldendiff.hpp"

namespace gd::cli {
namespace {

// "-3,2" is two lines from the third on, "+3" is the third alone, and "-3,0" is the gap after it.
std::pair<size_t, size_t> ParseHunkRange(std::string_view word) {
  const std::vector<std::string_view> numbers = Split(word.substr(1), ',');
  const size_t first = std::stoull(std::string(numbers.at(0)));
  const size_t count = numbers.size() > 1 ? std::stoull(std::string(numbers[1])) : 1;
  return count == 0 ? std::pair(first, first) : std::pair(first - 1, first - 1 + count);
}

}  // namespace

std::vector<goldendiff::Edit> GitLineDiff(std::string_view old_text, std::string_view new_text) {
  const TemporaryFolder folder = Checked(TemporaryFolder::Make());
  const ProgramResult result =
      RunProgram({"git", "diff", "--no-index", "--no-ext-diff", "--no-textconv", "--no-color",
                  "--text", "--unified=0", "--inter-hunk-context=0", "--diff-algorithm=myers", "--",
                  Checked(folder.Write("old", old_text)), Checked(folder.Write("new", new_text))});
  std::vector<goldendiff::Edit> edits;
  for (const std::string_view line : Split(result.output, '\n')) {
    if (!line.starts_with("@@ ")) continue;
    const std::vector<std::string_view> words = Split(line, ' ');
    const auto [old_begin, old_end] = ParseHunkRange(words.at(1));
    const auto [new_begin, new_end] = ParseHunkRange(words.at(2));
    edits.push_back({old_begin, old_end, new_begin, new_end});
  }
  if (edits.empty() && old_text != new_text) throw Failure("git diff failed: " + result.errors);
  return edits;
}

}  // namespace gd::cli
