// Setting up git's drivers, and taking them away.
//
// Git merges by line when an attribute names a driver that the clone lacks. So the attributes that
// are committed only say `-merge`, and those that name the drivers stay out of the history.

#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "apps/cli/command.h"
#include "apps/cli/console.h"
#include "apps/cli/files.h"
#include "apps/cli/git.h"
#include "apps/cli/git_commands.h"
#include "apps/cli/git_hook.h"
#include "apps/cli/git_settings.h"
#include "apps/cli/marked_block.h"
#include "apps/cli/process.h"
#include "base/os/folders.h"
#include "base/os/this_process.h"

namespace gd::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kDrivers = " diff=goldendiff merge=goldendiff";

struct AttributeFile {
  std::string path;
  std::string block;  // What we keep in it, between the two marks.
};

std::string ForEachPattern(std::string_view attributes) {
  std::string lines;
  for (const std::string_view pattern : kRobloxPatterns) {
    lines.append(pattern).append(attributes).append("\n");
  }
  // The same in any case of letters, for where git tells cases apart.
  for (const std::string_view pattern : {"*.[Rr][Bb][Xx][LlMm]", "*.[Rr][Bb][Xx][LlMm][Xx]"}) {
    lines.append(pattern).append(attributes).append("\n");
  }
  return lines;
}

std::string GlobalAttributesPath() {
  std::string path =
      GitLine({"config", "--global", "--includes", "--path", "--default=", "core.attributesFile"});
  if (!path.empty()) return path;
  const std::string config_home = EnvironmentVariable("XDG_CONFIG_HOME");
  if (!config_home.empty()) return config_home + "/git/attributes";
  const std::string home = HomeFolder();
  if (home.empty()) throw Failure("HOME is not set");
  return home + "/.config/git/attributes";
}

std::vector<AttributeFile> AttributeFiles(bool global) {
  // A repository's attributes outrank the global ones. The global macro gives the committed word
  // `goldendiff` a meaning that outranks the `-merge` before it.
  if (global) {
    return {{GlobalAttributesPath(),
             "[attr]goldendiff" + std::string(kDrivers) + "\n" + ForEachPattern(kDrivers)}};
  }
  const ProgramResult top = RunProgram({"git", "rev-parse", "--show-toplevel"});
  if (top.status != 0) {
    throw Failure(top.errors + "Run this in a git repository's working tree, or use --global.");
  }
  const std::string committed = top.output.substr(0, top.output.size() - 1) + "/.gitattributes";
  // It came with the clone, and could lead to any of the user's files.
  if (fs::is_symlink(ToPath(committed))) {
    throw Failure(committed + " is a symbolic link, which git ignores. Make it a file.");
  }
  return {{GitPath("info/attributes"), ForEachPattern(kDrivers)},
          {committed,
           "# Never merge these by line. `goldendiff git install` lets a clone merge them.\n" +
               ForEachPattern(" -merge goldendiff")}};
}

// Returns whether the file changed.
bool UpdateAttributes(const std::string& path, const std::string& block) {
  std::error_code ignored;
  const std::string before = Exists(path) ? ReadFile(path) : "";
  if (before.find('\0') != std::string::npos) {
    throw Failure(path + " is not UTF-8, so git cannot read it. Save it as UTF-8.");
  }
  const std::string after = ReplaceBlock(before, block, path);
  if (after == before) return false;
  if (after.empty() && !fs::is_symlink(ToPath(path), ignored)) return fs::remove(ToPath(path));
  WriteWithFolders(path, after);
  return true;
}

// As where Git LFS has set `diff=lfs merge=lfs`.
void WarnIfOutranked() {
  std::vector<std::string> question{"git", "check-attr", "diff", "merge", "--"};
  for (const std::string_view pattern : kRobloxPatterns) question.emplace_back(pattern);
  const ProgramResult answer = RunProgram(question);
  for (const std::string_view line : Split(answer.output, '\n')) {
    if (!line.ends_with(": goldendiff")) {
      return PrintWarning(
          "this repository's own attributes outrank the global ones. Run `goldendiff git install` "
          "here too.");
    }
  }
}

void OfferPreCommitCheck(bool wanted) {
  if (wanted || HasPreCommitCheck()) {
    Print("The hook " + Printable(AddPreCommitCheck()) +
          " stops a commit of a file with unsettled conflicts.\n");
  } else {
    Print(
        "To stop commits of files with unsettled conflicts, run: goldendiff git install "
        "--pre-commit\n");
  }
}

ExitStatus RunInstall(const Arguments& arguments) {
  const bool global = arguments.Has("global");
  if (global && arguments.Has("pre-commit")) {
    throw UsageError("hooks belong to one clone, so --pre-commit and --global exclude each other");
  }
  const std::vector<AttributeFile> files = AttributeFiles(global);
  // The drivers come first, so that no attribute ever names a missing one.
  WriteGitSettings(global ? "--global" : "--local");
  bool last_changed = false;
  for (const auto& [path, block] : files) last_changed = UpdateAttributes(path, block);
  Print(std::string("Git now diffs and merges Roblox files with goldendiff in ") +
        (global ? "your repositories.\n" : "this clone.\n"));
  if (global) {
    WarnIfOutranked();
  } else if (last_changed) {
    Print("Commit .gitattributes, so that a clone without goldendiff never merges them by line.\n");
  }
  if (GitAnswer({"config", "merge.tool"}) != kMergeToolName) {
    Print("Your merge tool stays. For Roblox files, use `git mergetool --tool=goldendiff`.\n");
  }
  if (!global) OfferPreCommitCheck(arguments.Has("pre-commit"));
  return kSuccess;
}

ExitStatus RunUninstall(const Arguments& arguments) {
  const bool global = arguments.Has("global");
  bool changed = false;
  for (const AttributeFile& file : AttributeFiles(global)) {
    if (!UpdateAttributes(file.path, "")) continue;
    Print("Removed goldendiff's lines from " + Printable(file.path) + ".\n");
    changed = true;
  }
  if (RemoveGitSettings(global ? "--global" : "--local")) {
    Print("Removed goldendiff from git's configuration.\n");
    changed = true;
  }
  if (!global && RemovePreCommitCheck()) {
    Print("Removed goldendiff's pre-commit check.\n");
    changed = true;
  }
  if (!changed) Print("There is nothing to remove.\n");
  return kSuccess;
}

}  // namespace

Command GitInstallCommand() {
  return {.name = "git install",
          .summary = "Make git diff and merge Roblox files with goldendiff",
          .details =
              "Afterwards `git diff` shows the report, `git log -p` and `git show` show goldens, "
              "and `git merge`, `rebase` and `cherry-pick` merge by instance and property. Other "
              "attributes are kept, those of Git LFS too. Commit the lines added to "
              ".gitattributes: they give a clone without goldendiff a conflict in place of a merge "
              "by line. Run this once in each clone.",
          .flags = {{"global", "", "Set up all of your repositories, in your own git settings"},
                    {"pre-commit", "",
                     "Also refuse to commit unsettled conflicts. Other hooks are kept"}},
          .run = RunInstall};
}

Command GitUninstallCommand() {
  return {.name = "git uninstall",
          .summary = "Undo `git install`",
          .flags = {{"global", "", "Undo `git install --global`"}},
          .run = RunUninstall};
}

}  // namespace gd::cli
