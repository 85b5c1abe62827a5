#include "apps/cli/diff_command.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "apps/cli/command.h"
#include "apps/cli/console.h"
#include "apps/cli/files.h"
#include "apps/cli/process.h"
#include "apps/cli/revision_file.h"
#include "lib/goldendiff.hpp"

namespace gd::cli {
namespace {

// The library opens two files at once, but knows nothing of git.
goldendiff::Diff DiffOperands(const std::vector<std::string>& paths,
                              const goldendiff::Options& options) {
  const std::optional<RevisionFile> old_file = AsRevisionFile(paths[GD_OLD]),
                                    new_file = AsRevisionFile(paths[GD_NEW]);
  if (!old_file && !new_file) return {paths[GD_OLD], paths[GD_NEW], options};
  const auto open = [&](const std::optional<RevisionFile>& file, const std::string& path) {
    return file ? OpenRevisionFile(*file, options) : goldendiff::Document::Open(path, options);
  };
  return {open(old_file, paths[GD_OLD]), open(new_file, paths[GD_NEW]), options};
}

// Call it before printing, so that a wrong kind gives no report.
template <typename Diffs>
ExitStatus StatusOf(const Diffs& diffs, bool differs, const Arguments& arguments) {
  if (!arguments.Has("fail-on")) return differs ? kDifferent : kSuccess;
  size_t count = 0;
  try {
    for (const std::string& kinds : arguments.Values("fail-on")) {
      // An empty value, as from an unset variable in a workflow, must not pass every change.
      if (kinds.empty()) count += diffs.CountArrivals(kinds);
      for (const std::string_view kind : Split(kinds, ',')) count += diffs.CountArrivals(kind);
    }
  } catch (const goldendiff::Error& error) {
    if (error.status() != GD_ERROR_ARGUMENT) throw;
    throw UsageError(std::string("--fail-on: ") + error.what());
  }
  return count > 0 ? kDifferent : kSuccess;
}

ExitStatus DiffFiles(const Arguments& arguments, const goldendiff::Options& options) {
  const std::vector<std::string>& paths = arguments.operands();
  const auto& diff = KeepUntilExit(DiffOperands(paths, options));
  const ExitStatus status = StatusOf(diff, !diff.equal(), arguments);
  for (const std::string_view warning : diff.Warnings()) PrintWarning(warning);
  if (!arguments.Has("quiet")) {
    for (const gd_side side : {GD_OLD, GD_NEW}) PrintWarnings(diff.document(side), paths[side]);
    WriteOutput(arguments.Value("output", "-"), diff.Report(options));
  }
  return status;
}

ExitStatus RunDiff(const Arguments& arguments) {
  const std::string &old_path = arguments.operands()[0], &new_path = arguments.operands()[1];
  const goldendiff::Options options = DiffOptions(arguments, new_path);
  CheckNotAnInput(arguments.Value("output", "-"), arguments.operands());
  const bool old_is_folder = IsFolder(old_path), new_is_folder = IsFolder(new_path);
  if (!old_is_folder && !new_is_folder) return DiffFiles(arguments, options);
  if (old_is_folder != new_is_folder) {
    throw Failure((old_is_folder ? old_path : new_path) + " is a folder, but " +
                  (old_is_folder ? new_path : old_path) +
                  " is not. Give two files or two folders.");
  }
  return ReportDiffs(KeepUntilExit(goldendiff::DiffList(old_path, new_path, options)), arguments,
                     options);
}

}  // namespace

std::vector<Flag> DiffFlags() {
  return JoinFlags({{OptionFlag("format", "text|json|markdown|html|stat|summary",
                                "The report (default text)", 'f'),
                     {"stat", "", "Only count the changes in each service: --format stat"},
                     {"no-hunks", "", "Only count the changed lines of scripts"},
                     {.name = "fail-on",
                      .value_name = "KINDS",
                      .help = "Exit with 1 only if one of these came in: script, asset, require, "
                              "loadstring, getfenv, remote, setting",
                      .repeats = true},
                     {"quiet", "", "Print no report; the exit status tells", 'q'},
                     {"output", "FILE", "Write the report to FILE", 'o'}},
                    ReportFlags(),
                    CompareFlags(),
                    ConfigFlags(),
                    LimitFlags()});
}

goldendiff::Options DiffOptions(const Arguments& arguments, std::string_view path) {
  goldendiff::Options options = arguments.Options(path);
  options.Set("reuse");
  if (arguments.Has("no-hunks")) options.Set("hunks", "false");
  if (arguments.Has("stat")) {
    const std::string format = arguments.Value("format", "stat");
    if (format != "stat" && format != "text") {
      throw UsageError("--stat and --format " + format + " exclude each other");
    }
    options.Set("format", "stat");
  }
  return options;
}

ExitStatus ReportDiffs(const goldendiff::DiffList& diffs, const Arguments& arguments,
                       const goldendiff::Options& options) {
  const ExitStatus status = StatusOf(diffs, diffs.different_count() > 0, arguments);
  if (!arguments.Has("quiet")) WriteOutput(arguments.Value("output", "-"), diffs.Report(options));
  const std::vector<std::string> errors = diffs.Errors();
  for (const std::string_view error : errors) PrintError(error);
  return errors.empty() ? status : kError;
}

Command DiffCommand() {
  return {
      .name = "diff",
      .summary = "Show what changed between two files or two folders",
      .details =
          "Each file is a model, a place or a golden, binary or XML. Two folders are compared file "
          "by file. What Studio rewrites without an edit is noise: it is hidden, and counted in "
          "the summary. The exit status is 0 for equal, 1 for different and 2 for an error. The "
          "word `diff` may be left out.\n"
          "  goldendiff old.rbxl new.rbxlx\n"
          "  goldendiff main:lobby.rbxl lobby.rbxl\n"
          "  goldendiff old.rbxl new.rbxl --only Workspace.Car --tolerance 0.001",
      .operands = {{"OLD", "The earlier file, REV:FILE or folder; - is standard input"},
                   {"NEW", "The later one"}},
      .flags = DiffFlags(),
      .run = RunDiff};
}

}  // namespace gd::cli
