#include "apps/cli/merge_commands.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "apps/cli/command.h"
#include "apps/cli/console.h"
#include "apps/cli/files.h"
#include "apps/cli/git.h"
#include "apps/cli/process.h"
#include "lib/goldendiff.hpp"

namespace gd::cli {
namespace {

enum MergeOperand : uint8_t { kBase, kOurs, kTheirs, kMergedPath };
constexpr std::array<std::string_view, 3> kSideNames{"base", "ours", "theirs"};

const goldendiff::Merge& Merge(std::vector<goldendiff::Document> sides,
                               const goldendiff::Options& options) {
  const auto& kept = KeepUntilExit(std::move(sides));
  const auto& merge =
      KeepUntilExit(goldendiff::Merge(kept[kBase], kept[kOurs], kept[kTheirs], options));
  for (const std::string_view warning : merge.Warnings()) PrintWarning(warning);
  return merge;
}

std::string ConflictAdvice(size_t count, const std::string& path) {
  return goldendiff::Printable(path) + ": " + std::to_string(count) +
         (count == 1 ? " conflict" : " conflicts") +
         ". The file has every clean change, and ours at each conflict.\n"
         "In Studio, the folder GoldendiffConflicts points to each. Settle them, and delete it.\n";
}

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
  std::vector<goldendiff::Document> sides;
  sides.reserve(paths.size());
  for (const std::string& path : paths) sides.push_back(OpenDocument(path, options));
  const goldendiff::Merge& merge = Merge(std::move(sides), options);
  const goldendiff::Document merged = merge.document();
  if (arguments.Value("encoding", "auto") == "auto" && !HasModelExtension(output)) {
    options.Set("encoding", merged.encoding() == GD_ENCODING_XML ? "xml" : "binary");
  }
  watch.CheckUnchanged();
  SaveDocument(merged, output, options);
  Print(merge.Report(options));
  if (merge.clean()) return kSuccess;
  if (arguments.Value("format") != "json") {
    Print(ConflictAdvice(merge.conflict_count(), output) +
          "Or merge again with --ours or --theirs, for all of them or with a path.\n");
  }
  return kDifferent;
}

// Git takes any failure for a conflict, and then leaves ours in the working tree.
ExitStatus RunMergeDriver(const Arguments& arguments) {
  const std::vector<std::string>& operands = arguments.operands();
  const std::string& path = operands[kMergedPath];
  const goldendiff::Options options = arguments.Options(path);
  std::vector<goldendiff::Document> sides;
  std::array<bool, 3> in_lfs{};
  for (const MergeOperand side : {kBase, kOurs, kTheirs}) {
    std::string bytes = ReadFile(operands[side]);
    in_lfs[side] = IsLfsPointer(bytes);
    try {
      sides.push_back(DecodeRevision(std::move(bytes), path, options));
    } catch (const std::runtime_error& error) {
      throw Failure("cannot read " + std::string(kSideNames[side]) + ": " + error.what());
    }
  }
  // With no base, nothing says that the two files are versions of one model.
  const bool unrelated = sides[kBase].encoding() == GD_ENCODING_NONE &&
                         !goldendiff::Diff(sides[kOurs], sides[kTheirs]).equal();
  const goldendiff::Merge& merge = Merge(std::move(sides), options);
  std::string bytes = merge.document().Encode(options);
  // Git stores the result with no filter. Whether it belongs in LFS merges like any other change.
  if (in_lfs[kOurs] != in_lfs[kBase] ? in_lfs[kOurs] : in_lfs[kTheirs]) {
    bytes = Git({"lfs", "clean"}, bytes);
  }
  WriteOutput(operands[kOurs], bytes);
  if (!merge.clean()) Print(merge.Report(options) + ConflictAdvice(merge.conflict_count(), path));
  if (unrelated) {
    Print(
        goldendiff::Printable(path) +
        ": both sides added this file, and they differ. It now has the instances of both.\n"
        "Remove those that you do not want, or choose with `git checkout --ours` or `--theirs`.\n");
  }
  return merge.clean() && !unrelated ? kSuccess : kDifferent;
}

Flag WinnerFlag(std::string_view side, std::string_view help) {
  return {.name = side,
          .value_name = "PATH",
          .help = help,
          .repeats = true,
          .sets_option = true,
          .bare_value = "*"};
}

std::vector<Flag> WinnerFlags() {
  return {WinnerFlag("ours", "Ours wins every conflict, or those at and below PATH"),
          WinnerFlag("theirs", "Theirs wins every conflict, or those at and below PATH")};
}

}  // namespace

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
               EncodingFlags(),
               ConfigFlags(),
               LimitFlags()}),
          .run = RunMerge};
}

Command GitMergeDriverCommand() {
  return {.name = "git merge-driver",
          .details = "Git calls this to merge one file. The result replaces OURS.",
          .operands = {{"BASE", "%O"}, {"OURS", "%A"}, {"THEIRS", "%B"}, {"PATH", "%P"}},
          .flags = JoinFlags({WinnerFlags(), ConfigFlags(), LimitFlags()}),
          .run = RunMergeDriver};
}

}  // namespace gd::cli
