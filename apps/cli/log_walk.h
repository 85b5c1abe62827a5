// Walks a file's history from its newest revision, and finds the commits that changed the file, or
// one instance in it.
//
//   LogWalk walk(history, {.path = "Workspace.Door"}, options);
//   while (const std::optional<LogEntry> entry = walk.Next(progress)) Print(entry->diff->Report());
#ifndef GOLDENDIFF_APPS_CLI_LOG_WALK_H_
#define GOLDENDIFF_APPS_CLI_LOG_WALK_H_

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "apps/cli/file_history.h"
#include "apps/cli/revision_reader.h"
#include "apps/cli/terminal.h"
#include "lib/goldendiff.hpp"

namespace gd::cli {

struct LogSubject {
  std::string path;      // Of an instance. Empty for the whole file.
  std::string property;  // Empty for all changes.
};

// Revisions are indexes into the FileHistory.
struct LogEntry {
  size_t revision;
  // Absent if the revision cannot be read, or if none before it can.
  std::optional<goldendiff::Diff> diff;
  std::string error;               // Why the revision cannot be read.
  std::optional<size_t> parent;    // The diff's old side. None for a new file.
  std::vector<size_t> unreadable;  // What lies between the two, and may have made these changes.
  bool is_merge = false;
  bool kept_one_side = false;   // The merge kept another parent's version, not that of `parent`.
  std::optional<size_t> doubt;  // The newest revision at which the match was in doubt.
};

class LogWalk {
 public:
  LogWalk(const FileHistory& history, LogSubject subject, const goldendiff::Options& options);

  // Newest first. Throws if the path names several instances, or at the end if it has named none.
  std::optional<LogEntry> Next(ProgressBar& progress);

 private:
  // What is known of the instance in a revision that waits for its turn.
  struct Trace {
    SharedDocument document;  // Null if it cannot be read.
    gd_instance instance = GD_NO_INSTANCE;
    bool was_found = false;  // Here, or in a revision that was made from this one.
    std::optional<size_t> doubt;
  };
  // One revision against an older one.
  struct Step {
    Trace older;
    std::optional<goldendiff::Diff> diff;  // Only if the subject changed.
    bool path_was_given_up = false;        // The instance lives on under another path.
  };

  void Start();
  void Enqueue(size_t index, Trace trace);
  void EnqueueUnreadable(const std::vector<size_t>& indexes);
  gd_instance LookUp(const DecodedRevision& revision, bool was_found);
  Step StepBack(size_t index, const Trace& trace, const DecodedRevision& older);
  bool HadOwnChanges(size_t parent, const Trace& trace, size_t other_parent);
  void RestartFromLastForm(size_t index, Trace trace);
  std::optional<LogEntry> Visit(size_t index, const Trace& trace);

  const FileHistory& history_;
  const LogSubject subject_;
  const goldendiff::Options& options_;
  RevisionReader reader_;
  const size_t oldest_in_range_;
  std::map<size_t, Trace> waiting_;
  std::map<size_t, size_t> children_;  // By which revision the walk came to each.
  std::set<size_t> listed_unreadable_;
  bool has_found_ = false;
  // A revision and the instance in it, which then take the place of the path.
  std::optional<std::pair<size_t, gd_instance>> last_form_;
};

}  // namespace gd::cli

#endif  // GOLDENDIFF_APPS_CLI_LOG_WALK_H_
