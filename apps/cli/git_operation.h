#ifndef GOLDENDIFF_APPS_CLI_GIT_OPERATION_H_
#define GOLDENDIFF_APPS_CLI_GIT_OPERATION_H_

#include <array>
#include <string>
#include <vector>

// What git is in the middle of when it stops for conflicts, and in which files.
//
//   const GitOperation operation = CurrentOperation();
//   for (const UnmergedFile& file : ListUnmergedFiles({})) Show(file.path, operation.theirs.label);
namespace gd::cli {

// Git's words "ours" and "theirs" mean different people's work in a merge and in a rebase. These
// texts say whose it is. They hold the names of branches and authors, and are not yet Printable.
struct SideName {
  std::string label;        // "main", or "your commit".
  std::string description;  // "your work, on the branch main"
};

struct GitOperation {
  SideName ours, theirs;
  std::string their_commit;  // Empty if git does not say.
  bool is_merge = false;     // Of `their_commit` into HEAD, so the history decides the base.
  std::string next_step;     // What to do when every file is settled.
};

GitOperation CurrentOperation();

struct UnmergedFile {
  std::string path;  // From the top of the repository.
  // Git's three stages, by MergeSide. An id is empty if that version lacks the file.
  std::array<std::string, 3> objects;
};

// The Roblox files in conflict at or below these paths, or anywhere if there are none.
std::vector<UnmergedFile> ListUnmergedFiles(const std::vector<std::string>& paths);
// The same for the files whose conflict `git add` has ended, with the stages that they had.
std::vector<UnmergedFile> ListAddedConflicts(const std::vector<std::string>& paths);

// Undoes that `git add`, if there was one, and leaves the working file as it is. The working folder
// must be the top of the repository.
void PutBackInConflict(const UnmergedFile& file);

}  // namespace gd::cli

#endif  // GOLDENDIFF_APPS_CLI_GIT_OPERATION_H_
