#include "apps/cli/git_settings.h"

#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/strings/str_replace.h"
#include "apps/cli/command.h"
#include "apps/cli/console.h"
#include "apps/cli/git.h"
#include "base/os/folders.h"
#include "base/os/this_process.h"

namespace gd::cli {
namespace {

using GitSettings = std::vector<std::pair<std::string, std::string>>;

// A package manager keeps each version in a folder of its own, and a link to the newest on the
// PATH. The link outlasts an upgrade. A full path also serves clients that start with another PATH.
std::string LastingPath() {
  std::string own_path = OwnPath();
  for (const std::filesystem::path& folder : FoldersOnPath()) {
    const std::filesystem::path link = folder / ToPath(own_path).filename();
    std::error_code ignored;
    if (std::filesystem::equivalent(link, ToPath(own_path), ignored)) {
      return FromPath(link);
    }
  }
  return own_path;
}

std::string MergeDriverLine(std::string_view command, std::string_view fallback) {
  return absl::StrReplaceAll(ShellLauncher(command, fallback), {{"%", "%%"}}) + " %O %A %B %P";
}

// When a tool leaves conflicts, git puts its backup in the file's place. That would undo whatever
// was saved in Studio meanwhile, so the backup is brought up to date.
std::string MergeToolLine() {
  return "(" + ShellLauncher("merge-tool", "exit 1") +
         R"( "$MERGED") || { cp -- "$MERGED" "$BACKUP"; exit 1; })";
}

// In this order, no setting names one that is still missing.
GitSettings MergeSettings() {
  return {{"merge.goldendiff-ancestors.name", "goldendiff: make one base of two common ancestors"},
          {"merge.goldendiff-ancestors.driver",
           MergeDriverLine("merge-driver --make-base", R"(: >"$2"; exit 1)")},
          {"merge.goldendiff.name", "goldendiff: merge Roblox files by instance and property"},
          {"merge.goldendiff.recursive", "goldendiff-ancestors"},
          {"merge.goldendiff.driver", MergeDriverLine("merge-driver --trust-base", "exit 1")}};
}

// A diff or a log must go on to its other files if the program is missing.
GitSettings ViewingSettings() {
  return {{"diff.goldendiff.command",
           ShellLauncher("external-diff",
                         R"(printf "Cannot show %s." "$1" | tr -d "[:cntrl:]"; echo)")},
          {"diff.goldendiff.textconv",
           ShellLauncher("textconv", R"(git hash-object --no-filters -- "$1")")},
          {"mergetool.goldendiff.cmd", MergeToolLine()},
          {"mergetool.goldendiff.trustExitCode", "true"}};
}

void WriteEach(const GitSettings& settings, const std::string& scope) {
  for (const auto& [key, value] : settings) Git({"config", scope, "--replace-all", key, value});
}

// Settings that the user has changed are theirs to mend.
void MendScope(const std::string& scope) {
  const std::string driver = GitAnswer({"config", scope, "merge.goldendiff.driver"});
  if (!driver.ends_with("' git merge-driver -- %O %A %B %P")) return;
  try {
    WriteEach(MergeSettings(), scope);
  } catch (const Failure& failure) {
    PrintWarning(failure.what());  // The merge that is running does not depend on this.
  }
}

}  // namespace

std::string ShellLauncher(std::string_view command, std::string_view fallback) {
  return "run() { for program in '" + absl::StrReplaceAll(LastingPath(), {{"'", R"('\'')"}}) +
         R"(' goldendiff; do command -v "$program" >/dev/null && exec "$program" git )" +
         std::string(command) +
         R"( -- "$@"; done; echo "goldendiff is missing. Install it, then run: goldendiff git )"
         R"(install" >&2; )" +
         std::string(fallback) + "; }; run";
}

void WriteGitSettings(const std::string& scope) {
  WriteEach(MergeSettings(), scope);
  WriteEach(ViewingSettings(), scope);
  const std::vector<std::string> question =
      scope == "--global" ? std::vector<std::string>{"config", scope, "--includes", "merge.tool"}
                          : std::vector<std::string>{"config", "merge.tool"};
  if (GitAnswer(question).empty()) WriteEach({{"merge.tool", std::string(kMergeToolName)}}, scope);
}

bool RemoveGitSettings(const std::string& scope) {
  bool removed = GitAnswer({"config", scope, "merge.tool"}) == kMergeToolName;
  if (removed) Git({"config", scope, "--unset-all", "merge.tool", std::string(kMergeToolName)});
  for (const std::string section : {"diff.goldendiff", "merge.goldendiff",
                                    "merge.goldendiff-ancestors", "mergetool.goldendiff"}) {
    if (GitAnswer({"config", scope, "--get-regexp", "^" + section + "[.]"}).empty()) continue;
    Git({"config", scope, "--remove-section", section});
    removed = true;
  }
  return removed;
}

void MendFirstReleaseSettings() {
  const auto is_wrong = [] {
    return GitAnswer({"config", "merge.goldendiff.recursive"}) == "binary";
  };
  if (!is_wrong()) return;
  MendScope("--global");
  MendScope("--local");
  PrintWarning(
      std::string("git had an earlier goldendiff's settings, with which removed instances "
                  "can come back after two branches merge each other. ") +
      (is_wrong() ? "Run `goldendiff git install` to mend them." : "They are now mended."));
}

}  // namespace gd::cli
