// One report for every Roblox file that differs between two revisions.

#include <algorithm>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "apps/cli/command.h"
#include "apps/cli/console.h"
#include "apps/cli/diff_command.h"
#include "apps/cli/files.h"
#include "apps/cli/git.h"
#include "apps/cli/git_changes.h"
#include "apps/cli/git_commands.h"
#include "apps/cli/git_objects.h"
#include "apps/cli/git_renames.h"
#include "apps/cli/process.h"
#include "lib/goldendiff.hpp"

namespace gd::cli {
namespace {

struct Comparison {
  std::vector<std::string> revisions, pathspecs;
};

Comparison ComparisonOf(const Arguments& arguments) {
  Comparison comparison{arguments.operands(), arguments.separated()};
  // A script may write `-- "$revision"`, so that it is never taken for a flag.
  const auto is_revision = [](const std::string& word) {
    return !word.starts_with('-') && !word.starts_with(':') && !Exists(word) &&
           !GitAnswer({"rev-parse", "--revs-only", word, "--"}).empty();
  };
  if (comparison.revisions.empty() && std::ranges::all_of(comparison.pathspecs, is_revision)) {
    std::swap(comparison.revisions, comparison.pathspecs);
  }
  return comparison;
}

std::vector<ChangedFile> ListChanges(const Arguments& arguments) {
  const auto [revisions, pathspecs] = ComparisonOf(arguments);
  std::vector<std::string> compared;
  if (arguments.Has("staged")) {
    compared.emplace_back("--staged");
  } else if (revisions.empty()) {
    compared.emplace_back("--ours");  // Or a file in conflict has a record with three sides.
  }
  compared.emplace_back("--end-of-options");
  compared.insert(compared.end(), revisions.begin(), revisions.end());
  std::vector<ChangedFile> files = ListChangedFiles(compared, pathspecs);
  for (const std::string& pathspec : pathspecs) {
    if (files.empty() && Git({"ls-files", "--", pathspec}).empty()) {
      PrintWarning("git tracks no file at " + pathspec);
    }
  }
  return files;
}

goldendiff::DiffList DiffChanges(std::vector<ChangedFile> files, const Arguments& arguments,
                                 const goldendiff::Options& given_options) {
  // As for git's drivers, a file's config does not depend on where the user stands.
  const InTopFolder in_top_folder;
  GitObjects objects;
  files = PairRenamedFiles(std::move(files), objects, given_options);
  goldendiff::DiffList diffs;
  for (const auto& [old_side, new_side, unmerged] : files) {
    const std::string& path = new_side.path.empty() ? old_side.path : new_side.path;
    if (unmerged) {
      // Against the working tree, a second record has the content.
      if (arguments.Has("staged")) diffs.AddUnreadable(path, path + ": it has a merge conflict");
      continue;
    }
    const goldendiff::Options options =
        arguments.Has("config") ? given_options : arguments.Options(path).Set("reuse");
    const auto load = [&](const PathAndObject& revision) {
      return DecodeRevision(ReadRevision(revision, objects), revision.path, options);
    };
    try {
      const goldendiff::Document old_document = load(old_side);
      diffs.Add(old_side.path, new_side.path,
                goldendiff::Diff(old_document, load(new_side), options));
    } catch (const std::runtime_error& error) {
      diffs.AddUnreadable(path, error.what());
    }
  }
  return diffs;
}

ExitStatus RunGitDiff(const Arguments& arguments) {
  const std::string top = TopFolder();
  const goldendiff::Options options = DiffOptions(arguments, ".");
  CheckNotAnInput(arguments.Value("output", "-"), {top});
  const auto& diffs = KeepUntilExit(DiffChanges(ListChanges(arguments), arguments, options));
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
          "  goldendiff git diff HEAD~ HEAD -- maps/lobby.rbxl\n"
          "  goldendiff git diff origin/main...HEAD --format markdown",
      .operands = {{"OLD", "A revision, or a range such as main...HEAD", Operand::kOptional},
                   {"NEW", "A revision", Operand::kOptional}},
      .flags = JoinFlags({{{"staged", "", "Compare HEAD, or OLD, with the index"}}, DiffFlags()}),
      .run = RunGitDiff,
      .separated = {"PATH", "Only these files or folders, as git names them", Operand::kAny}};
}

}  // namespace gd::cli
