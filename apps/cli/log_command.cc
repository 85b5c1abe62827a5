// `goldendiff log`.

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "apps/cli/command.h"
#include "apps/cli/console.h"
#include "apps/cli/diff_command.h"
#include "apps/cli/file_history.h"
#include "apps/cli/files.h"
#include "apps/cli/history_commands.h"
#include "apps/cli/log_printer.h"
#include "apps/cli/log_walk.h"
#include "apps/cli/revision_file.h"
#include "apps/cli/terminal.h"
#include "base/os/folders.h"
#include "base/text.h"
#include "lib/goldendiff.hpp"

namespace gd::cli {
namespace {

bool OnlyAddsOrRemoves(const goldendiff::Diff& diff) {
  return std::ranges::all_of(diff.Changes(), [](const goldendiff::Change& change) {
    return change.operation == GD_OPERATION_ADD || change.operation == GD_OPERATION_REMOVE;
  });
}

// Returns how many of the listed revisions cannot be read.
uint64_t WriteLog(const FileHistory& history, const Arguments& arguments, const std::string& output,
                  const goldendiff::Options& options) {
  const std::vector<std::string>& operands = arguments.operands();
  const uint64_t max_count = arguments.Number("max-count", UINT32_MAX);
  LogWalk walk(history, {operands.size() > 1 ? operands[1] : "", arguments.Value("property")},
               options);
  LogPrinter printer(history, arguments.Value("format"), options);
  ProgressBar progress;
  std::string unwritten;
  uint64_t unreadable_count = 0;
  const std::string property = arguments.Value("property");
  bool may_be_misspelled = !property.empty();
  uint64_t count = 0;
  for (; count < max_count; ++count) {
    const std::optional<LogEntry> entry = walk.Next(progress);
    if (!entry) break;
    may_be_misspelled = may_be_misspelled && entry->diff && OnlyAddsOrRemoves(*entry->diff);
    unreadable_count += entry->error.empty() ? 0 : 1;
    unwritten += printer.Add(*entry);
    if (output != "-") continue;
    progress.Clear();
    Print(unwritten);
    unwritten.clear();
  }
  progress.Clear();
  WriteOutput(output, unwritten + printer.Finish());
  if (may_be_misspelled && count < max_count) {
    PrintWarning("none of these commits changed a property named " + property +
                 ". `goldendiff blame` shows the names that an instance has.");
  }
  return unreadable_count;
}

// `git log` takes a range as an operand, so people will try that here.
bool LooksLikeRange(const std::string& operand) {
  return operand.find("..") != std::string::npos &&
         operand.find_first_of("[:\\") == std::string::npos &&
         operand.find("../") == std::string::npos && !HasModelExtension(operand) &&
         !Exists(operand);
}

ExitStatus RunLog(const Arguments& arguments) {
  for (const std::string& each : arguments.operands()) {
    if (!LooksLikeRange(each)) continue;
    throw UsageError(
        Concat(each, " is not a path or a file. For a range of commits, write --range ", each));
  }
  const std::string& operand = arguments.operands()[0];
  const std::optional<RevisionFile> file = AsRevisionFile(operand);
  if (file && arguments.Has("range")) throw UsageError("REV:FILE and --range exclude each other");
  const std::string range = file ? file->revision : arguments.Value("range", "HEAD");
  const goldendiff::Options options = DiffOptions(arguments, operand);
  // Reading the history changes the working folder.
  const auto absolute = [](const std::string& path) {
    return FromPath(std::filesystem::absolute(ToPath(path)));
  };
  const std::string path = absolute(file ? file->path : operand);
  std::string output = arguments.Value("output", "-");
  CheckNotAnInput(output, {path});
  if (output != "-") output = absolute(output);

  uint64_t unreadable_count = 0;
  try {
    unreadable_count = WriteLog(ReadFileHistory(path, range, options), arguments, output, options);
  } catch (const NotInHistory&) {
    if (!arguments.Has("range")) throw;
    // The range may end before the file or the instance got its present name.
    unreadable_count =
        WriteLog(ReadFileHistory(path, range, options, "HEAD"), arguments, output, options);
  }
  if (unreadable_count == 0) return kSuccess;
  throw Failure(operand + ": " + std::to_string(unreadable_count) +
                " of its revisions cannot be read. The log says which, and why.");
}

std::vector<Flag> LogFlags() {
  std::vector<Flag> flags = DiffFlags();
  std::erase_if(flags,
                [](const Flag& flag) { return flag.name == "quiet" || flag.name == "fail-on"; });
  return JoinFlags(
      {{{"range", "REVS", "Look at these commits, such as v1..main (default HEAD)", 'r'},
        {"max-count", "N", "Stop after N commits", 'n'},
        {"property", "NAME", "Only changes of this property or @Attribute", 'p'}},
       flags});
}

}  // namespace

Command LogCommand() {
  return {
      .name = "log",
      .summary = "List the commits that changed a file, or one instance in it",
      .details =
          "The newest comes first, each with a report of just what it changed. The log follows the "
          "instance through renames and moves, and the file through its renames. PATH may name an "
          "instance that no longer exists. Commits that changed only noise are left out.\n"
          "Commits on merged branches are listed. A merge itself is listed if it differs from all "
          "its sides, or dropped the changes of one. A revision that cannot be read is listed with "
          "the cause and stepped over, and the exit status is then 2.\n"
          "  goldendiff log lobby.rbxl Workspace.Door\n"
          "  goldendiff log lobby.rbxl Workspace.Car.Wheel#2 --property Size -n 1\n"
          "  goldendiff log lobby.rbxl --range v1..main --format summary",
      .operands = {{"FILE", "A model or a place in a git repository"},
                   {"PATH", "An instance, with what is below it", Operand::kOptional}},
      .flags = LogFlags(),
      .run = RunLog};
}

}  // namespace gd::cli
