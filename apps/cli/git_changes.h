#ifndef GOLDENDIFF_APPS_CLI_GIT_CHANGES_H_
#define GOLDENDIFF_APPS_CLI_GIT_CHANGES_H_

#include <string>
#include <vector>

#include "apps/cli/git_objects.h"

// Lists the Roblox files that differ between two states of a repository.
//
//   for (const ChangedFile& file : ListChangedFiles({"--staged"})) Use(file.new_side.path);
namespace gd::cli {

struct PathAndObject {
  std::string path;    // From the top of the repository. Empty if this side lacks the file.
  std::string object;  // All zeros for the working tree.
};

struct ChangedFile {
  PathAndObject old_side, new_side;
  bool unmerged = false;
};

// `arguments` say what to compare, as they do to `git diff`. No pathspecs mean every folder.
std::vector<ChangedFile> ListChangedFiles(const std::vector<std::string>& arguments,
                                          const std::vector<std::string>& pathspecs = {});

// The bytes, which may be a pointer into Git LFS. They are empty for a side that lacks the file.
// The working folder must be the top of the repository.
std::string ReadRevision(const PathAndObject& revision, GitObjects& objects);

}  // namespace gd::cli

#endif  // GOLDENDIFF_APPS_CLI_GIT_CHANGES_H_
