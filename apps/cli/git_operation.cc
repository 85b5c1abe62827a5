#include "apps/cli/git_operation.h"

#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "apps/cli/command.h"
#include "apps/cli/files.h"
#include "apps/cli/git.h"

namespace gd::cli {
namespace {

std::string CommitInWords(const std::string& commit) {
  return GitAnswer({"log", "-1", "--no-show-signature", "--format=\"%s\" by %an", commit, "--"});
}

// A branch or a tag at the commit, or else its short id.
std::string CommitLabel(const std::string& commit) {
  const std::string name =
      GitAnswer({"for-each-ref", "--count=1", "--format=%(refname:short)", "--points-at", commit,
                 "refs/heads", "refs/remotes", "refs/tags", "--sort=symref"});
  return name.empty() ? GitAnswer({"rev-parse", "--short", commit}) : name;
}

// The commit that a rebase in progress builds on, or an empty string.
std::string RebaseTarget() {
  for (const std::string file : {"rebase-merge/onto", "rebase-apply/onto"}) {
    const std::string path = GitPath(file);
    if (!Exists(path)) continue;
    const std::string text = ReadFile(path);
    return text.substr(0, text.find('\n'));
  }
  return "";
}

GitOperation Rebase(const std::string& target) {
  const std::string label = CommitLabel(target), commit = ObjectId("REBASE_HEAD");
  return {.ours = {label, "the work on " + label +
                              " that you are rebasing onto, with your commits replayed so far"},
          .theirs = {"your commit",
                     "YOUR OWN commit, which the rebase is replaying: " + CommitInWords(commit)},
          .their_commit = commit,
          .next_step = "run `git rebase --continue`"};
}

std::vector<UnmergedFile> ListStages(const std::string& which,
                                     const std::vector<std::string>& paths) {
  std::vector<std::string> command{"ls-files", which, "-z", "--full-name", "--"};
  for (const std::string& path : paths) command.push_back(LiteralPathspec(path));
  if (paths.empty()) command.emplace_back(":/");
  const std::string listing = Git(command);
  std::vector<UnmergedFile> files;
  std::set<std::string> links;  // Or submodules. Neither is a Roblox file, whatever its name.
  // Each record is "mode object stage", a tab and the path. The stages of a file are adjacent.
  for (const std::string_view record : Split(listing, '\0')) {
    const size_t tab = record.find('\t');
    const std::string path(record.substr(tab + 1));
    if (!HasModelExtension(path)) continue;
    const std::vector<std::string_view> words = Split(record.substr(0, tab), ' ');
    if (!words.at(0).starts_with("100")) links.insert(path);
    if (files.empty() || files.back().path != path) files.push_back({path});
    files.back().objects.at(words.at(2).at(0) - '1') = words[1];
  }
  std::erase_if(files, [&](const UnmergedFile& file) { return links.contains(file.path); });
  return files;
}

}  // namespace

GitOperation CurrentOperation() {
  const std::string target = RebaseTarget();
  const std::string branch = GitAnswer({"symbolic-ref", "--short", "--quiet", "HEAD"});
  GitOperation operation;
  operation.ours = branch.empty() ? SideName{"checked out", "the commit that you have checked out"}
                                  : SideName{branch, "what is on your branch, " + branch};
  if (!target.empty()) operation = Rebase(target);
  const auto found = [&](const std::string& head, const std::string& next_command) {
    const std::string commit = ObjectId(head);
    if (commit.empty()) return false;
    operation.their_commit = commit;
    if (target.empty()) operation.next_step = "run `" + next_command + "`";
    return true;
  };
  const std::string& commit = operation.their_commit;
  if (found("MERGE_HEAD", "git commit")) {
    const std::string label = CommitLabel(commit);
    operation.theirs = {label, "the work that you are merging in from " + label + ", up to " +
                                   CommitInWords(commit)};
    operation.is_merge = true;
  } else if (!target.empty()) {
    return operation;
  } else if (found("CHERRY_PICK_HEAD", "git cherry-pick --continue")) {
    operation.theirs = {"the picked commit",
                        "the commit that you picked: " + CommitInWords(commit)};
  } else if (found("REVERT_HEAD", "git revert --continue")) {
    operation.theirs = {"the undoing", "the undoing of the commit " + CommitInWords(commit)};
  } else {
    // Git leaves no record of a stash pop, a squashed merge or a cherry-pick without a commit.
    operation.theirs = {"the applied changes",
                        "the changes being applied. After `git stash pop`, YOUR OWN stashed work"};
    operation.their_commit = ObjectId("refs/stash");
    operation.next_step = "go on with your work. After `git stash pop`, run `git stash drop`";
  }
  return operation;
}

std::vector<UnmergedFile> ListUnmergedFiles(const std::vector<std::string>& paths) {
  return ListStages("--unmerged", paths);
}

std::vector<UnmergedFile> ListAddedConflicts(const std::vector<std::string>& paths) {
  return ListStages("--resolve-undo", paths);
}

void PutBackInConflict(const UnmergedFile& file) {
  if (!ObjectId(":0:" + file.path).empty()) Git({"update-index", "--unresolve", "./" + file.path});
}

}  // namespace gd::cli
