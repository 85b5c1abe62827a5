// Setting up git's drivers, and taking them away.
//
// Git merges by line when an attribute names a driver that the clone lacks. So the attributes that
// are committed only say `-merge`, and those that name the drivers stay out of the history.

#include <cstddef>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "apps/cli/command.h"
#include "apps/cli/console.h"
#include "apps/cli/files.h"
#include "apps/cli/git.h"
#include "apps/cli/git_commands.h"
#include "apps/cli/process.h"

namespace gd::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kBlockStart = "# goldendiff: begin";
constexpr std::string_view kBlockEnd = "# goldendiff: end";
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
  const char* config_home = std::getenv("XDG_CONFIG_HOME");
  if (config_home != nullptr && *config_home != 0)
    return config_home + std::string("/git/attributes");
  const char* home = std::getenv("HOME");
  if (home == nullptr) throw Failure("HOME is not set");
  return home + std::string("/.config/git/attributes");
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
  if (fs::is_symlink(committed)) {
    throw Failure(committed + " is a symbolic link, which git ignores. Make it a file.");
  }
  return {{GitLine({"rev-parse", "--git-path", "info/attributes"}), ForEachPattern(kDrivers)},
          {committed,
           "# Never merge these by line. `goldendiff git install` lets a clone merge them.\n" +
               ForEachPattern(" -merge goldendiff")}};
}

// Puts `block` in the place of ours, or at the end, and keeps every other byte.
std::string ReplaceBlock(std::string text, const std::string& block, const std::string& path) {
  std::string marked;
  if (!block.empty()) {
    const std::string_view ending = text.find("\r\n") != std::string::npos ? "\r\n" : "\n";
    marked.append(kBlockStart).append(ending);
    for (const std::string_view line : Split(block, '\n')) marked.append(line).append(ending);
    marked.append(kBlockEnd).append(ending);
  }
  const size_t start = text.find(kBlockStart);
  if (start == std::string::npos) {
    if (!marked.empty() && !text.empty() && !text.ends_with('\n')) text += '\n';
    return text + marked;
  }
  const size_t end = text.find(kBlockEnd, start);
  if (end == std::string::npos) {
    throw Failure(path + ": the line `" + std::string(kBlockEnd) +
                  "` is missing. Put it back after goldendiff's lines.");
  }
  const size_t line_feed = text.find('\n', end);
  return text.replace(start, line_feed == std::string::npos ? line_feed : line_feed + 1 - start,
                      marked);
}

// Returns whether the file changed.
bool UpdateAttributes(const std::string& path, const std::string& block) {
  std::error_code ignored;
  const std::string before = fs::exists(path, ignored) ? ReadFile(path) : "";
  if (before.find('\0') != std::string::npos) {
    throw Failure(path + " is not UTF-8, so git cannot read it. Save it as UTF-8.");
  }
  const std::string after = ReplaceBlock(before, block, path);
  if (after == before) return false;
  if (after.empty() && !fs::is_symlink(path, ignored)) return fs::remove(path);
  fs::create_directories(fs::path(path).parent_path(), ignored);
  WriteOutput(path, after);
  return true;
}

std::string ReplaceAll(std::string_view text, char letter, std::string_view replacement) {
  std::string result;
  for (const char& current : text) {
    result += current == letter ? replacement : std::string_view(&current, 1);
  }
  return result;
}

std::vector<std::pair<std::string, std::string>> DriverSettings() {
  // Git hands these to a shell. The full path also serves clients that start with another PATH.
  const std::string program = "'" + ReplaceAll(OwnPath(), '\'', "'\\''") + "'";
  return {{"diff.goldendiff.command", program + " git external-diff --"},
          {"diff.goldendiff.textconv", program + " git textconv --"},
          {"merge.goldendiff.name", "goldendiff: merge Roblox files by instance and property"},
          {"merge.goldendiff.driver",
           ReplaceAll(program, '%', "%%") + " git merge-driver -- %O %A %B %P"},
          // A base made from two ancestors would hold one side of their conflicts as if agreed.
          {"merge.goldendiff.recursive", "binary"}};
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

ExitStatus RunInstall(const Arguments& arguments) {
  const bool global = arguments.Has("global");
  const std::vector<AttributeFile> files = AttributeFiles(global);
  // The drivers come first, so that no attribute ever names a missing one.
  for (const auto& [key, value] : DriverSettings()) {
    Git({"config", global ? "--global" : "--local", "--replace-all", key, value});
  }
  bool last_changed = false;
  for (const auto& [path, block] : files) last_changed = UpdateAttributes(path, block);
  Print(std::string("Git now diffs and merges Roblox files with goldendiff in ") +
        (global ? "your repositories.\n" : "this clone.\n"));
  if (global) {
    WarnIfOutranked();
  } else if (last_changed) {
    Print("Commit .gitattributes, so that a clone without goldendiff never merges them by line.\n");
  }
  return kSuccess;
}

ExitStatus RunUninstall(const Arguments& arguments) {
  const bool global = arguments.Has("global");
  const std::string scope = global ? "--global" : "--local";
  bool changed = false;
  for (const AttributeFile& file : AttributeFiles(global)) {
    if (!UpdateAttributes(file.path, "")) continue;
    Print("Removed goldendiff's lines from " + Printable(file.path) + ".\n");
    changed = true;
  }
  for (const std::string section : {"diff.goldendiff", "merge.goldendiff"}) {
    if (RunProgram({"git", "config", scope, "--get-regexp", "^" + section + "[.]"}).status != 0) {
      continue;
    }
    Git({"config", scope, "--remove-section", section});
    Print("Removed " + section + " from git's configuration.\n");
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
              "by line. Run this once in each clone, and again if the goldendiff command moves.",
          .flags = {{"global", "", "Set up all of your repositories, in your own git settings"}},
          .run = RunInstall};
}

Command GitUninstallCommand() {
  return {.name = "git uninstall",
          .summary = "Undo `git install`",
          .flags = {{"global", "", "Undo `git install --global`"}},
          .run = RunUninstall};
}

}  // namespace gd::cli
