#include "apps/cli/git_hook.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>

#include "apps/cli/command.h"
#include "apps/cli/console.h"
#include "apps/cli/files.h"
#include "apps/cli/git.h"
#include "apps/cli/git_changes.h"
#include "apps/cli/git_commands.h"
#include "apps/cli/git_objects.h"
#include "apps/cli/git_settings.h"
#include "apps/cli/marked_block.h"
#include "base/os/folders.h"

namespace gd::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kShellLine = "#!/bin/sh\n";
// A hook that cannot take our lines moves to this name, and a script of ours then starts it.
constexpr std::string_view kEarlierHookSuffix = ".before-goldendiff";
constexpr std::string_view kChainingScript =
    "#!/bin/sh\n"
    "test ! -x \"$0.before-goldendiff\" || exec \"$0.before-goldendiff\" \"$@\"\n";

std::string HookPath() { return GitPath("hooks") + "/pre-commit"; }

bool HookExists(const std::string& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(ToPath(path), ignored));
}

// The hook's text, if it is a shell script that git runs and that is ours to edit. A link may lead
// to a file that other hooks or repositories share.
std::string EditableHook(const std::string& path) {
  std::error_code ignored;
  const fs::file_status status = fs::symlink_status(ToPath(path), ignored);
  constexpr fs::perms kNeeded = fs::perms::owner_exec | fs::perms::owner_write;
  if (!fs::is_regular_file(status) || (status.permissions() & kNeeded) != kNeeded) return "";
  std::string text = ReadFile(path);
  if (!text.starts_with("#!") || text.find('\n') == std::string::npos) return "";
  for (std::string_view word : Split(Split(text, '\n')[0], ' ')) {
    word.remove_prefix(word.rfind('/') + 1);
    if (std::ranges::count(std::array{"sh", "bash", "dash", "zsh"}, word) != 0) return text;
  }
  return "";
}

ExitStatus RunPreCommit(const Arguments& arguments) {
  const InTopFolder in_top_folder;
  GitObjects objects;
  ExitStatus status = kSuccess;
  for (const ChangedFile& file : ListChangedFiles({"--staged"})) {
    const auto& [path, object] = file.new_side;
    if (path.empty() || file.unmerged) continue;
    try {
      if (!objects.Decode(object, path, arguments.Options(path)).has_conflicts()) continue;
    } catch (const std::runtime_error& error) {
      // A file from a newer Studio must not keep anyone from committing.
      PrintWarning(std::string("cannot check for unsettled conflicts: ") + error.what());
      continue;
    }
    Print(goldendiff::Printable(path) + " has unsettled merge conflicts.\n");
    status = kDifferent;
  }
  if (status == kDifferent) {
    Print(
        "Run `goldendiff git resolve`. Or settle them in Studio, delete the folder "
        "GoldendiffConflicts,\nsave, and `git add` the file.\n");
  }
  return status;
}

}  // namespace

bool HasPreCommitCheck() {
  const std::string path = HookPath(), text = EditableHook(path);
  return ReplaceBlock(text, "", path) != text;
}

std::string AddPreCommitCheck() {
  std::string path = HookPath(), text = EditableHook(path);
  if (text.empty() && HookExists(path)) {
    const std::string moved = path + std::string(kEarlierHookSuffix);
    if (HookExists(moved)) throw Failure(moved + " is in the way. Delete or rename it.");
    fs::rename(ToPath(path), ToPath(moved));
    text = kChainingScript;
  }
  if (text.empty()) text = kShellLine;
  // Ours goes first, since the rest may end in `exit` or `exec`.
  const std::string check = "(" + ShellLauncher("pre-commit", "exit 0") + ") || exit 1\n";
  WriteWithFolders(path, ReplaceBlock(text, check, path, text.find('\n') + 1));
  fs::permissions(ToPath(path), fs::perms::owner_exec, fs::perm_options::add);
  return path;
}

bool RemovePreCommitCheck() {
  if (!HasPreCommitCheck()) return false;
  const std::string path = HookPath(), moved = path + std::string(kEarlierHookSuffix);
  const std::string rest = ReplaceBlock(ReadFile(path), "", path);
  if (rest == kChainingScript && HookExists(moved)) {
    fs::rename(ToPath(moved), ToPath(path));
  } else if (rest == kShellLine) {
    fs::remove(ToPath(path));
  } else {
    WriteOutput(path, rest);
  }
  return true;
}

Command GitPreCommitCommand() {
  return {.name = "git pre-commit",
          .summary = "Fail if a staged file has unsettled merge conflicts",
          .details =
              "`goldendiff git install --pre-commit` makes git run this before each commit. If a "
              "tool manages your hooks, give it this command instead.",
          .flags = JoinFlags({ConfigFlags(), LimitFlags()}),
          .run = RunPreCommit};
}

}  // namespace gd::cli
