#include "apps/cli/merge_commands.h"

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "apps/cli/command.h"
#include "apps/cli/console.h"
#include "apps/cli/files.h"
#include "apps/cli/process.h"
#include "base/os/this_process.h"
#include "lib/goldendiff.hpp"

namespace gd::cli {
namespace {

ExitStatus RunMerge(const Arguments& arguments) {
  const std::vector<std::string>& paths = arguments.operands();
  const std::string output = arguments.Value("output");
  if (output.empty()) throw UsageError("--output is missing");
  if (output == "-") throw UsageError("--output must be a file, since conflicts are printed");
  if (std::ranges::count(paths, "-") > 1) {
    throw UsageError("only one of the files can be standard input");
  }
  if (std::error_code ignored; !std::filesystem::equivalent(output, paths[kOurs], ignored)) {
    CheckNotAnInput(output, {paths[kBase], paths[kTheirs]});
  }
  const InPlaceWatch watch(output, paths[kOurs]);
  goldendiff::Options options = arguments.Options(paths[kOurs]);
  options.Set("reuse");
  std::vector<goldendiff::Document> sides;
  sides.reserve(paths.size());
  for (const std::string& path : paths) sides.push_back(OpenDocument(path, options));
  const bool chooses_encoding = arguments.Value("encoding", "auto") == "auto";
  if (chooses_encoding && HasModelExtension(output)) {
    options.Set("encoding", output.ends_with('x') || output.ends_with('X') ? "xml" : "binary");
  }
  const goldendiff::Merge& merge = MergeAndWarn(std::move(sides), options);
  const goldendiff::Document merged = merge.document();
  if (chooses_encoding && !HasModelExtension(output)) {
    options.Set("encoding", merged.encoding() == GD_ENCODING_XML ? "xml" : "binary");
  }
  std::string report = merge.Report(options);
  if (!merge.clean() && arguments.Value("format") != "json") {
    report += ConflictSummary(merge, output) +
              "Or merge again with --ours or --theirs, for all of them or with a path.\n";
  }
  // Encoding can fail, and the report must not speak of a file that was never made.
  const std::string bytes = merged.Encode(options), guesses = merged.SaveWarnings({}, options);
  for (const std::string_view line : Split(guesses, '\n')) PrintWarning(line);
  PrintBeforeWriting(report);
  watch.CheckUnchanged();
  WriteOutput(output, bytes);
  return merge.clean() ? kSuccess : kDifferent;
}

Flag WinnerFlag(std::string_view side, std::string_view help) {
  return {.name = side,
          .value_name = "PATH",
          .help = help,
          .repeats = true,
          .sets_option = true,
          .bare_value = "*"};
}

}  // namespace

std::vector<Flag> WinnerFlags() {
  return {WinnerFlag("ours", "Ours wins every conflict, or those at and below PATH"),
          WinnerFlag("theirs", "Theirs wins every conflict, or those at and below PATH")};
}

std::vector<Flag> YieldingFlags() {
  return {
      OptionFlag("tolerance", "X", "A float that changed by at most X yields to the other side"),
      {.name = "either-side",
       .value_name = "NAME",
       .help = "Never conflict over this property, Class.Property or @Attribute",
       .repeats = true,
       .sets_option = true}};
}

const goldendiff::Merge& MergeAndWarn(std::vector<goldendiff::Document> sides,
                                      const goldendiff::Options& options) {
  const auto& kept = KeepUntilExit(std::move(sides));
  const auto& merge =
      KeepUntilExit(goldendiff::Merge(kept[kBase], kept[kOurs], kept[kTheirs], options));
  for (const std::string_view warning : merge.Warnings()) PrintWarning(warning);
  return merge;
}

std::string ConflictSummary(const goldendiff::Merge& merge, const std::string& path) {
  const size_t count = merge.conflict_count();
  return goldendiff::Printable(path) + ": " + std::to_string(count) +
         (count == 1 ? " conflict" : " conflicts") +
         ". The file has every clean change, and ours at each conflict.\n"
         "In Studio, the folder GoldendiffConflicts points to each, and holds theirs' version.\n"
         "You can settle them there, and delete the folder.\n";
}

void PrintBeforeWriting(std::string_view text) {
  IgnoreBrokenPipes();
  PrintIfWanted(text);
}

Command MergeCommand() {
  return {.name = "merge",
          .summary = "Combine two edits of one file",
          .details =
              "Merges by instance and property, and scripts by line. Conflicts are listed, and the "
              "exit status is 1. OUT then still opens in Studio, with every clean change and ours "
              "at each conflict. After an error OUT is as it was.\n"
              "  goldendiff merge base.rbxl ours.rbxl theirs.rbxl -o merged.rbxl\n"
              "  goldendiff merge base.rbxl a.rbxl b.rbxl -o c.rbxl --theirs=Workspace.Car",
          .operands = {{"BASE", "The file that both sides started from"},
                       {"OURS", "Our edit of it"},
                       {"THEIRS", "Their edit of it"}},
          .flags = JoinFlags(
              {{{"output", "OUT", "The file to write, which may be OURS", 'o'},
                OptionFlag("format", "text|json", "The list of conflicts (default text)", 'f')},
               WinnerFlags(),
               YieldingFlags(),
               EncodingFlags(),
               ConfigFlags(),
               LimitFlags()}),
          .run = RunMerge};
}

}  // namespace gd::cli
