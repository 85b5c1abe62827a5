#ifndef GOLDENDIFF_APPS_CLI_GIT_RENAMES_H_
#define GOLDENDIFF_APPS_CLI_GIT_RENAMES_H_

#include <vector>

#include "apps/cli/git_changes.h"
#include "apps/cli/git_objects.h"
#include "lib/goldendiff.hpp"

// Finds the renames that git misses. Git compares the stored bytes, so a file in Git LFS that was
// renamed and edited looks to it like one removed and another added.
//
//   files = PairRenamedFiles(ListChangedFiles({"HEAD"}), objects, options);
namespace gd::cli {

// Joins a removed and an added file into one entry if their goldens have half their lines in
// common, which is git's own threshold. The most alike go first. A file that cannot be read stays
// as it is, and so do all if more than 200 were removed or added. The working folder must be the
// top.
std::vector<ChangedFile> PairRenamedFiles(std::vector<ChangedFile> files, GitObjects& objects,
                                          const goldendiff::Options& options);

}  // namespace gd::cli

#endif  // GOLDENDIFF_APPS_CLI_GIT_RENAMES_H_
