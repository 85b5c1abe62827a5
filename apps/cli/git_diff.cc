// One report for every Roblox file that differs between two revisions.

#include <cstddef>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "apps/cli/command.h"
#include "apps/cli/diff_command.h"
#include "apps/cli/files.h"
#include "apps/cli/git.h"
#include "apps/cli/git_commands.h"
#include "apps/cli/process.h"
#include "lib/goldendiff.hpp"

namespace gd::cli {
namespace {

struct Revision {
  std::string path;    // From the top of the repository. Empty if this side lacks the file.
  std::string object;  // All zeros for the working tree.
};

struct ChangedFile {
  Revision old_side, new_side;
  bool unmerged = false;
};

std::string ListChanges(const Arguments& arguments) {
  std::vector<std::string> command{"diff",           "--raw",         "-z",        "--no-abbrev",
                                   "--find-renames", "--no-relative", "--no-color"};
  if (arguments.Has("staged")) {
    command.emplace_back("--staged");
  } else if (arguments.operands().empty()) {
    command.emplace_back("--ours");  // Or a file in conflict has a record with three sides.
  }
  command.emplace_back("--end-of-options");
  command.insert(command.end(), arguments.operands().begin(), arguments.operands().end());
  command.emplace_back("--");
  for (const std::string_view pattern : kRobloxPatterns) {
    command.push_back(":(top,icase)" + std::string(pattern));
  }
  return Git(command);
}

// Each record is ":old_mode new_mode old_object new_object status", and one path or two.
std::vector<ChangedFile> ParseChanges(std::string_view listing) {
  const std::vector<std::string_view> fields = Split(listing, '\0');
  std::vector<ChangedFile> files;
  for (size_t index = 0; index < fields.size(); ++index) {
    const std::vector<std::string_view> words = Split(fields[index], ' ');
    if (words.size() != 5) throw Failure("give git at most two revisions to compare");
    const char status = words[4].at(0);
    ChangedFile file{{std::string(fields.at(++index)), std::string(words[2])}};
    if (status == 'R' || status == 'C') ++index;
    file.new_side = {std::string(fields.at(index)), std::string(words[3])};
    file.unmerged = status == 'U';
    // A link or a submodule is no Roblox file, whatever its name.
    if (!words[0].starts_with(":100")) file.old_side.path.clear();
    if (!words[1].starts_with("100") && !file.unmerged) file.new_side.path.clear();
    if (!file.old_side.path.empty() || !file.new_side.path.empty()) files.push_back(file);
  }
  return files;
}

goldendiff::Document Load(const Revision& revision, const goldendiff::Options& options) {
  if (revision.path.empty()) return goldendiff::Document::Decode({});
  const bool in_working_tree = revision.object.find_first_not_of('0') == std::string::npos;
  return DecodeRevision(
      in_working_tree ? ReadFile(revision.path) : Git({"cat-file", "blob", revision.object}),
      revision.path, options);
}

// The working folder must be the top of the repository.
goldendiff::DiffList DiffChanges(const std::vector<ChangedFile>& files, const Arguments& arguments,
                                 const goldendiff::Options& given_options) {
  goldendiff::DiffList diffs;
  for (const auto& [old_side, new_side, unmerged] : files) {
    const std::string& path = new_side.path.empty() ? old_side.path : new_side.path;
    if (unmerged) {
      // Against the working tree, a second record has the content.
      if (arguments.Has("staged")) diffs.AddUnreadable(path, path + ": it has a merge conflict");
      continue;
    }
    const goldendiff::Options options =
        arguments.Has("config") ? given_options : arguments.Options(path);
    try {
      const goldendiff::Document old_document = Load(old_side, options);
      diffs.Add(old_side.path, new_side.path,
                goldendiff::Diff(old_document, Load(new_side, options), options));
    } catch (const std::runtime_error& error) {
      diffs.AddUnreadable(path, error.what());
    }
  }
  return diffs;
}

ExitStatus RunGitDiff(const Arguments& arguments) {
  const std::string top = "./" + GitLine({"rev-parse", "--show-cdup"});
  const goldendiff::Options options = DiffOptions(arguments, ".");
  CheckNotAnInput(arguments.Value("output", "-"), {top});
  const std::vector<ChangedFile> files = ParseChanges(ListChanges(arguments));
  // As for git's drivers, a file's config does not depend on where the user stands.
  const std::filesystem::path start = std::filesystem::current_path();
  std::filesystem::current_path(top);
  const auto& diffs = KeepUntilExit(DiffChanges(files, arguments, options));
  std::filesystem::current_path(start);
  return ReportDiffs(diffs, arguments, options);
}

}  // namespace

Command GitDiffCommand() {
  return {
      .name = "git diff",
      .summary = "Show what changed in every Roblox file between two revisions",
      .details =
          "Revisions mean what they do to `git diff`: with none, the index is compared with the "
          "working tree, and with one, that revision is. It needs no `git install`.\n"
          "  goldendiff git diff HEAD\n"
          "  goldendiff git diff origin/main...HEAD --format markdown",
      .operands = {{"OLD", "A revision, or a range such as main...HEAD", Operand::kOptional},
                   {"NEW", "A revision", Operand::kOptional}},
      .flags = JoinFlags({{{"staged", "", "Compare HEAD, or OLD, with the index"}}, DiffFlags()}),
      .run = RunGitDiff};
}

}  // namespace gd::cli
