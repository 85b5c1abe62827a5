#include "apps/cli/resolve_session.h"

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "apps/cli/command.h"
#include "apps/cli/files.h"
#include "apps/cli/git.h"
#include "apps/cli/git_ancestors.h"
#include "apps/cli/git_changes.h"
#include "apps/cli/git_renames.h"
#include "base/os/folders.h"
#include "base/os/this_process.h"
#include "base/text.h"
#include "lib/goldendiff.hpp"

namespace gd::cli {
namespace {

std::string_view WinnerOption(gd_choice choice) {
  return choice == GD_CHOICE_OURS ? "ours" : "theirs";
}

std::optional<std::string> ReadIfThere(const std::string& path) {
  return Exists(path) ? std::optional(ReadFile(path)) : std::nullopt;
}

bool HaveSameConflicts(const goldendiff::Merge& first, const goldendiff::Merge& second) {
  return std::ranges::equal(first.Conflicts(), second.Conflicts(), {}, &goldendiff::Conflict::key,
                            &goldendiff::Conflict::key);
}

std::vector<goldendiff::Document> DecodeStages(const UnmergedFile& file,
                                               const GitOperation& operation, GitObjects& objects,
                                               const goldendiff::Options& options) {
  std::vector<goldendiff::Document> versions;
  for (const MergeSide side : {kBase, kOurs, kTheirs}) {
    try {
      versions.push_back(objects.Decode(file.objects[side], file.path, options));
    } catch (const goldendiff::Error& error) {
      throw Failure(Concat("cannot read ", kMergeSideNames[side], ": ", error.what(),
                           "\nTo take one side's whole file, run `git checkout --ours FILE` or "
                           "`--theirs FILE`, and then `git add FILE`."));
    }
  }
  // Git's base is too old if the merge ran without our settings. A stash can be popped during a
  // merge, and theirs is then not the merged commit's file.
  const std::string merged_object = ObjectId(operation.their_commit + ":" + file.path);
  if (operation.is_merge && (merged_object.empty() || merged_object == file.objects[kTheirs])) {
    versions[kBase] = CrissCrossBase(operation.their_commit, file.path, objects, options)
                          .value_or(versions[kBase]);
  }
  return versions;
}

}  // namespace

ResolveSession::ResolveSession(UnmergedFile file, GitOperation operation, GitObjects& objects,
                               goldendiff::Options options)
    : file_(std::move(file)),
      operation_(std::move(operation)),
      objects_(objects),
      options_(std::move(options)),
      versions_(DecodeStages(file_, operation_, objects_, options_)),
      unrelated_(AreUnrelated(versions_[kBase], versions_[kOurs], versions_[kTheirs])),
      answers_(LoadAnswers(file_)),
      working_bytes_(ReadIfThere(file_.path)) {}

FileConflict ResolveSession::file_conflict() const {
  return answers_.whole_file || rest_ ? FileConflict::kNone : file_question();
}

FileConflict ResolveSession::file_question() const {
  const bool ours = !file_.objects[kOurs].empty(), theirs = !file_.objects[kTheirs].empty();
  if (!ours && !theirs) return FileConflict::kNone;
  if (!ours) return FileConflict::kOursRemoved;
  if (!theirs) return FileConflict::kTheirsRemoved;
  return unrelated_ ? FileConflict::kBothAdded : FileConflict::kNone;
}

std::optional<MergeSide> ResolveSession::whole_side() const {
  const bool ours = !file_.objects[kOurs].empty(), theirs = !file_.objects[kTheirs].empty();
  if (!ours && !theirs) return kOurs;
  if (ours && theirs && !unrelated_) return std::nullopt;
  const std::optional<gd_choice> choice = answers_.whole_file ? answers_.whole_file : rest_;
  if (!choice || choice == GD_CHOICE_BOTH) return std::nullopt;
  return choice == GD_CHOICE_OURS ? kOurs : kTheirs;
}

goldendiff::Options ResolveSession::WinnerOptions() const {
  goldendiff::Options options = options_;
  for (const auto& [where, choice] : answers_.by_path) options.Set(WinnerOption(choice), where);
  if (rest_) options.Set(WinnerOption(*rest_), "*");
  return options;
}

goldendiff::Options ResolveSession::DecidedOptions() const {
  goldendiff::Options options = WinnerOptions();
  for (const auto& [key, answer] : answers_.by_key) {
    options.Decide(key, answer.first, answer.second);
  }
  return options;
}

goldendiff::Merge ResolveSession::MergeWith(const goldendiff::Options& options) const {
  return {versions_[kBase], versions_[kOurs], versions_[kTheirs], options};
}

const goldendiff::Merge& ResolveSession::merge() {
  if (!merge_) merge_ = MergeWith(DecidedOptions());
  return *merge_;
}

const std::vector<goldendiff::Merge>& ResolveSession::Rounds() {
  if (!merges()) return rounds_;
  goldendiff::Options options = WinnerOptions();
  for (size_t round = 0;; ++round) {
    if (round == rounds_.size()) rounds_.push_back(MergeWith(options));
    bool is_last = true;
    for (const goldendiff::Conflict& conflict : rounds_[round].Conflicts()) {
      const auto answer = answers_.by_key.find(std::string(conflict.key()));
      if (answer == answers_.by_key.end()) continue;
      options.Decide(conflict.key(), answer->second.first, answer->second.second);
      is_last = false;
    }
    if (is_last) break;
  }
  merge_ = rounds_.back();
  return rounds_;
}

void ResolveSession::ForgetMerges(size_t valid_rounds) {
  merge_.reset();
  while (rounds_.size() > valid_rounds) rounds_.pop_back();
}

std::vector<goldendiff::Conflict> ResolveSession::Conflicts() {
  return merges() ? merge().Conflicts() : std::vector<goldendiff::Conflict>();
}

std::vector<std::string> ResolveSession::Warnings() {
  if (!merges()) return {};
  std::vector<std::string> warnings = merge().Warnings();
  const std::string guesses = merge().document().SaveWarnings({}, options_);
  for (const std::string_view line : Split(guesses, '\n')) warnings.emplace_back(line);
  return warnings;
}

void ResolveSession::DecideFile(std::optional<gd_choice> choice) {
  answers_.whole_file = choice;
  ForgetMerges(0);
}

void ResolveSession::Decide(const goldendiff::Conflict& conflict, gd_choice choice,
                            std::string source) {
  answers_.by_key[std::string(conflict.key())] = {choice, std::move(source)};
  ForgetMerges(1);
}

void ResolveSession::Undecide(const goldendiff::Conflict& conflict) {
  answers_.by_key.erase(std::string(conflict.key()));
  ForgetMerges(1);
}

// The merge itself says what a path covers. A conflict that was decided earlier counts too.
bool ResolveSession::HasConflictAt(const std::string& instance_path) {
  if (!merges()) return false;
  return answers_.by_path.contains(instance_path) ||
         !HaveSameConflicts(merge(), MergeWith(DecidedOptions().Set("ours", instance_path))) ||
         !HaveSameConflicts(MergeWith(options_),
                            MergeWith(goldendiff::Options(options_).Set("ours", instance_path)));
}

void ResolveSession::DecideAt(const std::string& instance_path, gd_choice choice) {
  answers_.by_path[instance_path] = choice;
  ForgetMerges(0);
}

void ResolveSession::DecideRest(gd_choice choice) {
  rest_ = choice;
  ForgetMerges(0);
}

void ResolveSession::SaveAnswers() const { cli::SaveAnswers(file_, answers_); }

std::string ResolveSession::FindNewName() {
  const FileConflict conflict = file_conflict();
  std::vector<std::string> added{"--diff-filter=A", "--no-renames"};
  if (conflict == FileConflict::kTheirsRemoved) {
    added.emplace_back("--staged");
  } else if (conflict == FileConflict::kOursRemoved && !operation_.their_commit.empty()) {
    added.insert(added.end(), {operation_.their_commit, "HEAD"});
  } else {
    return "";
  }
  if (file_.objects[kBase].empty()) return "";
  std::vector<ChangedFile> files = ListChangedFiles(added);
  files.push_back({.old_side = {file_.path, file_.objects[kBase]}});
  for (const ChangedFile& file : PairRenamedFiles(std::move(files), objects_, options_)) {
    const std::string& new_path = file.new_side.path;
    if (file.old_side.path == file_.path && !new_path.empty()) {
      return ObjectId(":0:" + new_path).empty() ? "" : new_path;
    }
  }
  return "";
}

UnmergedFile ResolveSession::FollowRename(const std::string& new_path) {
  CheckNothingChanged();
  UnmergedFile renamed{new_path, file_.objects};
  renamed.objects[file_.objects[kOurs].empty() ? kOurs : kTheirs] = ObjectId(":0:" + new_path);
  // A record with the mode 0 takes a path out of the index.
  const std::string_view end("\0", 1);
  std::string records = Concat("0 ", renamed.objects[kBase], "\t", new_path, end);
  for (const MergeSide side : {kBase, kOurs, kTheirs}) {
    Append(records, "100644 ", renamed.objects[side], " ", side + 1, "\t", new_path, end);
  }
  Git({"update-index", "-z", "--index-info"}, records);
  Replace(std::nullopt);
  return renamed;
}

// What git's merge wrote to the working tree.
goldendiff::Document ResolveSession::LeftByMerge() const {
  if (file_.objects[kOurs].empty()) return versions_[kTheirs];
  if (file_.objects[kTheirs].empty()) return versions_[kOurs];
  return goldendiff::Document::Decode(MergeWith(options_).document().Encode(options_), file_.path,
                                      options_);
}

goldendiff::Document ResolveSession::DecodeWorkingFile() const {
  return DecodeRevision(working_bytes_.value_or(""), file_.path, options_);
}

// What the config file hides from diffs is work all the same.
goldendiff::Diff ResolveSession::DiffEdits() const {
  return {LeftByMerge(), DecodeWorkingFile(), goldendiff::Options().Set("ordered")};
}

WorkingFile ResolveSession::InspectWorkingFile() const {
  if (!working_bytes_) return WorkingFile::kUntouched;
  // AUTO_MERGE is git's record of what it wrote, also where that was not our driver's result.
  const std::string id = GitLine({"hash-object", "--", file_.path});
  if (id == file_.objects[kOurs] || id == file_.objects[kTheirs] ||
      id == ObjectId("AUTO_MERGE:" + file_.path)) {
    return WorkingFile::kUntouched;
  }
  try {
    const goldendiff::Diff edits = DiffEdits();
    if (edits.equal()) return WorkingFile::kUntouched;
    return edits.document(GD_NEW).has_conflicts() ? WorkingFile::kEdited : WorkingFile::kFinished;
  } catch (const std::runtime_error&) {
    return WorkingFile::kEdited;
  }
}

WorkingFile ResolveSession::working_file() {
  if (!working_file_) working_file_ = InspectWorkingFile();
  return *working_file_;
}

std::string ResolveSession::DescribeEdits() {
  try {
    return DiffEdits().Report();
  } catch (const std::runtime_error& error) {
    return goldendiff::Printable(error.what()) + "\n";
  }
}

std::optional<goldendiff::Document> ResolveSession::MergeEdits() {
  // Without the folder, nothing shows that the edits started from the merge's result.
  if (!merges() || working_file() != WorkingFile::kEdited) return std::nullopt;
  try {
    const goldendiff::Merge both(LeftByMerge(), DecodeWorkingFile(), merge().document());
    if (both.clean() && !both.document().has_conflicts()) return both.document();
    return std::nullopt;
  } catch (const std::runtime_error&) {
    return std::nullopt;  // DescribeEdits() gives the cause.
  }
}

bool ResolveSession::CanKeepEdits() { return MergeEdits().has_value(); }

bool ResolveSession::IsStillInConflict() const {
  const std::vector<UnmergedFile> files = ListUnmergedFiles({file_.path});
  return !files.empty() && files[0].objects == file_.objects;
}

bool ResolveSession::WasSavedMeanwhile() const { return ReadIfThere(file_.path) != working_bytes_; }

void ResolveSession::CheckNothingChanged() const {
  if (!IsStillInConflict()) {
    throw Failure(file_.path + ": git no longer has this conflict, so the file is left as it is.");
  }
  if (!WasSavedMeanwhile()) return;
  throw Failure(file_.path +
                ": the file was saved again meanwhile, so it is left as it is. Your answers are "
                "kept. Run the command again.");
}

// No bytes remove the file.
std::string ResolveSession::Replace(const std::optional<std::string>& bytes) {
  std::string copy;
  if (working_bytes_ && working_file() != WorkingFile::kUntouched) {
    copy = GitPath("goldendiff/replaced/" + GitLine({"hash-object", "--", file_.path}) + "/" +
                   FromPath(ToPath(file_.path).filename()));
    WriteWithFolders(copy, *working_bytes_);
    copy = FromPath(std::filesystem::absolute(ToPath(copy)));
  }
  CheckNothingChanged();
  const Uninterrupted uninterrupted;
  if (bytes) WriteWithFolders(file_.path, *bytes);
  try {
    Git({bytes ? "add" : "rm", "--force", "--", LiteralPathspec(file_.path)});
  } catch (const Failure&) {
    // Git still has the file in conflict, so it must look as it did.
    if (working_bytes_) {
      WriteWithFolders(file_.path, *working_bytes_);
    } else {
      std::filesystem::remove(ToPath(file_.path));
    }
    throw;
  }
  ForgetAnswers(file_.path);
  return copy;
}

std::string ResolveSession::WriteResult() {
  const std::optional<MergeSide> side = whole_side();
  if (!side) return Replace(merge().document().Encode(options_));
  if (removes_file()) return Replace(std::nullopt);
  return Replace(FollowLfsPointer(objects_.Read(file_.objects[*side]), file_.path));
}

std::string ResolveSession::WriteResultKeepingEdits() {
  const std::optional<goldendiff::Document> both = MergeEdits();
  if (!both) throw Failure(file_.path + ": its edits do not merge with the decisions");
  return Replace(both->Encode(options_));
}

void ResolveSession::StageWorkingFile() {
  CheckNothingChanged();
  Git({"add", "--force", "--", LiteralPathspec(file_.path)});
  ForgetAnswers(file_.path);
}

}  // namespace gd::cli
