// The commits that changed one file, through its renames and along every branch that was merged.
//
//   const FileHistory history = ReadFileHistory("lobby.rbxl", "v1..main", options);
//   for (const FileRevision& revision : history.revisions) Print(revision.commit.subject);
#ifndef GOLDENDIFF_APPS_CLI_FILE_HISTORY_H_
#define GOLDENDIFF_APPS_CLI_FILE_HISTORY_H_

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "apps/cli/command.h"
#include "lib/goldendiff.hpp"

namespace gd::cli {

// The texts are as git has them, and not yet safe to print.
struct Commit {
  std::string id, short_id;  // Empty for the working file.
  std::string author, email;
  std::string date;  // The author's, in ISO 8601.
  std::string subject;
};

struct FileRevision {
  Commit commit;
  std::string path;    // From the top of the repository.
  std::string object;  // Empty if the commit deleted the file.
  // The revisions that this one was made from: none for a new file, and several for a merge. A
  // merge is no revision if it took the file from one side, and the other side had not changed it.
  std::vector<size_t> parents;
  bool in_range = true;
};

struct FileHistory {
  std::vector<FileRevision> revisions;  // Oldest first, and each after its parents.
  std::vector<size_t> tips;             // What the range's newest commits hold, if it has any.

  // The newest revision that both are, or were made from.
  std::optional<size_t> CommonAncestor(size_t a, size_t b) const;
};

// No commit has the file, or the instance, under the name that was given.
class NotInHistory : public Failure {
  using Failure::Failure;
};

// `path` starts at the working folder, and `range` is anything that `git log` takes as one word.
// The history ends with the range, or with the revision `tip` if that is given.
//
// This makes the top of the file's repository the working folder. It throws if no commit has the
// file, and warns if a shallow clone cuts its history short.
FileHistory ReadFileHistory(const std::string& path, const std::string& range,
                            const goldendiff::Options& options, const std::string& tip = {});

}  // namespace gd::cli

#endif  // GOLDENDIFF_APPS_CLI_FILE_HISTORY_H_
