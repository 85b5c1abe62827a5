#ifndef GOLDENDIFF_APPS_CLI_MERGE_COMMANDS_H_
#define GOLDENDIFF_APPS_CLI_MERGE_COMMANDS_H_

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "apps/cli/command.h"
#include "lib/goldendiff.hpp"

// `goldendiff merge`, and what git's merge driver and `git resolve` share with it.
//
//   const goldendiff::Merge& merge = MergeAndWarn({base, ours, theirs}, options);
//   PrintBeforeWriting(merge.Report() + ConflictSummary(merge, path));
namespace gd::cli {

Command MergeCommand();

enum MergeSide : uint8_t { kBase, kOurs, kTheirs };
inline constexpr std::array<std::string_view, 3> kMergeSideNames{"base", "ours", "theirs"};

std::vector<Flag> WinnerFlags();    // --ours, --theirs
std::vector<Flag> YieldingFlags();  // --tolerance, --either-side

// Prints the merge's warnings. The result lives until the program ends.
const goldendiff::Merge& MergeAndWarn(std::vector<goldendiff::Document> sides,
                                      const goldendiff::Options& options);

// Says what a merge with conflicts leaves in the file.
std::string ConflictSummary(const goldendiff::Merge& merge, const std::string& path);

// An error must leave the output as it was, so whatever is printed goes before it is written. A
// reader that stops early, such as `head`, does not stop the merge.
void PrintBeforeWriting(std::string_view text);

}  // namespace gd::cli

#endif  // GOLDENDIFF_APPS_CLI_MERGE_COMMANDS_H_
