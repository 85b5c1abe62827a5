#ifndef GOLDENDIFF_APPS_CLI_RESOLVE_SESSION_H_
#define GOLDENDIFF_APPS_CLI_RESOLVE_SESSION_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "apps/cli/git_objects.h"
#include "apps/cli/git_operation.h"
#include "apps/cli/merge_commands.h"
#include "apps/cli/resolve_answers.h"
#include "lib/goldendiff.hpp"

// Settles one file that git has in conflict: its stages come in, decisions are made, and the result
// is written and staged. It prints nothing and asks nothing, so any front end can drive it. The
// working folder must be the top of the repository.
//
//   ResolveSession session(file, CurrentOperation(), objects, options);
//   if (session.file_conflict() != FileConflict::kNone) session.DecideFile(GD_CHOICE_OURS);
//   while (!session.settled()) session.Decide(session.Conflicts()[0], GD_CHOICE_THEIRS);
//   if (session.working_file() == WorkingFile::kUntouched) session.WriteResult();
namespace gd::cli {

// A disagreement about the file as a whole, which comes before any inside it.
enum class FileConflict : uint8_t { kNone, kBothAdded, kOursRemoved, kTheirsRemoved };

enum class WorkingFile : uint8_t {
  kUntouched,  // It holds nothing that git's versions lack.
  kEdited,     // It has been changed since the merge, or cannot be read.
  kFinished,   // It has been changed, and does not hold the folder of conflicts.
};

class ResolveSession {
 public:
  // Takes up the answers that an earlier session saved.
  ResolveSession(UnmergedFile file, GitOperation operation, GitObjects& objects,
                 goldendiff::Options options);

  const std::string& path() const { return file_.path; }
  const GitOperation& operation() const { return operation_; }
  const goldendiff::Document& version(MergeSide side) const { return versions_[side]; }
  const Answers& answers() const { return answers_; }

  // What is left to decide. There are no Conflicts() while there is a file_conflict().
  FileConflict file_conflict() const;
  std::vector<goldendiff::Conflict> Conflicts();
  bool settled() { return file_conflict() == FileConflict::kNone && Conflicts().empty(); }
  std::vector<std::string> Warnings();

  // What there is to decide, answered or not. The first merge has none of the answers to single
  // conflicts. An answer can uncover a conflict, so each further merge adds the answers to the
  // conflicts of the one before. The last has what is left.
  FileConflict file_question() const;
  const std::vector<goldendiff::Merge>& Rounds();

  // Takes one side's file, or its removal. GD_CHOICE_BOTH, for kBothAdded, merges the two.
  void DecideFile(std::optional<gd_choice> choice);
  void Decide(const goldendiff::Conflict& conflict, gd_choice choice, std::string source = {});
  void Undecide(const goldendiff::Conflict& conflict);
  // A side wins at and below a path, which is spelled as for the options `ours` and `theirs`.
  bool HasConflictAt(const std::string& instance_path);
  void DecideAt(const std::string& instance_path, gd_choice choice);
  // A side wins whatever is left. This is never saved.
  void DecideRest(gd_choice choice);
  void SaveAnswers() const;

  // Where the side that removed the file seems to have renamed it to, or an empty string.
  std::string FindNewName();
  // Tells git of that rename, which ends this session. Returns the file to settle in its place.
  UnmergedFile FollowRename(const std::string& new_path);

  // Whether, since the session began, git's conflict has ended or the file has been saved.
  bool IsStillInConflict() const;
  bool WasSavedMeanwhile() const;

  WorkingFile working_file();
  // The report of what was done to the working file since the merge.
  std::string DescribeEdits();
  // Whether those edits merge cleanly with the result.
  bool CanKeepEdits();

  // Each of these stages the file and ends the session. They fail, and change nothing, if the file
  // was saved again meanwhile, or is no longer in conflict. The first two need settled(), and
  // return where they have put a copy of a working file that was not kUntouched.
  std::string WriteResult();
  std::string WriteResultKeepingEdits();
  void StageWorkingFile();

  // The side whose file, or lack of one, is the result as it stands.
  std::optional<MergeSide> whole_side() const;
  bool removes_file() const { return whole_side() && file_.objects[*whole_side()].empty(); }

 private:
  bool merges() const { return file_conflict() == FileConflict::kNone && !whole_side(); }
  goldendiff::Options WinnerOptions() const;
  goldendiff::Options DecidedOptions() const;
  goldendiff::Merge MergeWith(const goldendiff::Options& options) const;
  const goldendiff::Merge& merge();
  void ForgetMerges(size_t valid_rounds);
  goldendiff::Document LeftByMerge() const;
  goldendiff::Document DecodeWorkingFile() const;
  goldendiff::Diff DiffEdits() const;
  WorkingFile InspectWorkingFile() const;
  std::optional<goldendiff::Document> MergeEdits();
  void CheckNothingChanged() const;
  std::string Replace(const std::optional<std::string>& bytes);

  UnmergedFile file_;
  GitOperation operation_;
  GitObjects& objects_;
  goldendiff::Options options_;
  std::vector<goldendiff::Document> versions_;
  bool unrelated_ = false;

  Answers answers_;
  std::optional<gd_choice> rest_;
  std::optional<goldendiff::Merge> merge_;  // With every decision so far, once it is needed.
  std::vector<goldendiff::Merge> rounds_;   // Those that are known to be up to date.

  std::optional<std::string> working_bytes_;  // As they were when the session began.
  std::optional<WorkingFile> working_file_;
};

}  // namespace gd::cli

#endif  // GOLDENDIFF_APPS_CLI_RESOLVE_SESSION_H_
