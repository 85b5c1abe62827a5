// `REV:FILE`, which stands for a file as git has it in a revision.
//
//   if (const auto file = AsRevisionFile("main:lobby.rbxl")) OpenRevisionFile(*file, options);
#ifndef GOLDENDIFF_APPS_CLI_REVISION_FILE_H_
#define GOLDENDIFF_APPS_CLI_REVISION_FILE_H_

#include <optional>
#include <string>

#include "lib/goldendiff.hpp"

namespace gd::cli {

struct RevisionFile {
  std::string operand;   // As the user typed it.
  std::string revision;  // Empty for the index, and ":2" for one of its stages.
  std::string path;      // Of the working file, from the working folder.
  std::string object;    // Git's id for the content. Empty if the revision has no such file.
};

// Gives nothing for an operand with no colon, for a file that really has this name, and for a
// Windows drive. As in git, FILE starts at the top of the repository, unless it starts with "./" or
// "../". If the revision has no such file, it starts at the working folder.
std::optional<RevisionFile> AsRevisionFile(const std::string& operand);

// Follows a pointer into Git LFS. Throws if git has no such file, and says which half is wrong.
goldendiff::Document OpenRevisionFile(const RevisionFile& file, const goldendiff::Options& options);

}  // namespace gd::cli

#endif  // GOLDENDIFF_APPS_CLI_REVISION_FILE_H_
