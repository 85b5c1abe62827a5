// The command that git calls to merge one file. Git takes any failure for a conflict, and then
// leaves ours in the working tree.

#include <array>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "apps/cli/command.h"
#include "apps/cli/console.h"
#include "apps/cli/files.h"
#include "apps/cli/git.h"
#include "apps/cli/git_ancestors.h"
#include "apps/cli/git_commands.h"
#include "apps/cli/git_objects.h"
#include "apps/cli/git_settings.h"
#include "apps/cli/merge_commands.h"
#include "apps/cli/process.h"
#include "apps/cli/resolve_answers.h"
#include "base/os/this_process.h"
#include "lib/goldendiff.hpp"

namespace gd::cli {
namespace {

struct DriverInput {
  std::vector<goldendiff::Document> sides;
  bool belongs_in_lfs;
};

DriverInput ReadDriverInput(const std::vector<std::string>& files, const std::string& path,
                            goldendiff::Options options) {
  options.Set("reuse");
  std::vector<goldendiff::Document> sides;
  std::array<bool, 3> in_lfs{};
  for (const MergeSide side : {kBase, kOurs, kTheirs}) {
    std::string bytes = ReadFile(files[side]);
    in_lfs[side] = IsLfsPointer(bytes);
    try {
      sides.push_back(DecodeRevision(std::move(bytes), path, options));
    } catch (const std::runtime_error& error) {
      throw Failure("cannot read " + std::string(kMergeSideNames[side]) + ": " + error.what());
    }
  }
  // Whether the file belongs in LFS merges like any other change.
  return {std::move(sides), in_lfs[kOurs] != in_lfs[kBase] ? in_lfs[kOurs] : in_lfs[kTheirs]};
}

// Git stores the result with no filter.
std::string StoredForm(const goldendiff::Document& document, const DriverInput& input,
                       const goldendiff::Options& options) {
  std::string bytes = document.Encode(options);
  return input.belongs_in_lfs ? Git({"lfs", "clean"}, bytes) : bytes;
}

ExitStatus MakeBase(const Arguments& arguments, const std::string& path) {
  const std::vector<std::string>& files = arguments.operands();
  std::string bytes;
  try {
    const goldendiff::Options options = arguments.Options(path);
    const DriverInput input = ReadDriverInput(files, path, options);
    const goldendiff::Document base =
        MergeAncestors(input.sides[kBase], input.sides[kOurs], input.sides[kTheirs], options);
    if (base.encoding() != GD_ENCODING_NONE) bytes = StoredForm(base, input, options);
  } catch (const std::runtime_error& error) {
    // Git uses the file even after a failure. On an empty base, only equal sides merge cleanly.
    PrintWarning(std::string("cannot merge the common ancestors: ") + error.what());
  }
  WriteOutput(files[kOurs], bytes);
  return kSuccess;
}

// `git merge` names the other commit in the environment, and a rebase in MERGE_HEAD. Commands that
// name none, such as cherry-pick, have only one base.
std::string CommitBeingMerged() {
  constexpr std::string_view kPrefix = "GITHEAD_";
  for (const std::string& name : EnvironmentVariableNames()) {
    if (name.starts_with(kPrefix)) return name.substr(kPrefix.size());
  }
  return ObjectId("MERGE_HEAD");
}

// For settings from the first release or by hand. Git has already read them for this merge.
void CorrectBase(goldendiff::Document& base, const std::string& path,
                 const goldendiff::Options& options) {
  MendFirstReleaseSettings();
  const std::string other = CommitBeingMerged();
  if (other.empty()) return;
  GitObjects objects;
  base = CrissCrossBase(other, path, objects, options).value_or(base);
}

ExitStatus RunMergeDriver(const Arguments& arguments) {
  const std::string& path = arguments.operands().back();
  if (arguments.Has("make-base")) return MakeBase(arguments, path);
  const goldendiff::Options options = arguments.Options(path);
  DriverInput input = ReadDriverInput(arguments.operands(), path, options);
  if (!arguments.Has("trust-base")) CorrectBase(input.sides[kBase], path, options);
  const bool unrelated = AreUnrelated(input.sides[kBase], input.sides[kOurs], input.sides[kTheirs]);
  const goldendiff::Merge& merge = MergeAndWarn(input.sides, options);
  const std::string bytes = StoredForm(merge.document(), input, options);
  const std::string guesses = merge.document().SaveWarnings({}, options);
  for (const std::string_view line : Split(guesses, '\n')) PrintWarning(line);
  const bool clean = merge.clean() && !unrelated;
  if (!clean) {
    ForgetAnswers(path);  // They are from an earlier try at this merge.
    PrintBeforeWriting(
        (unrelated ? goldendiff::Printable(path) +
                         ": both sides added this file, and they differ. It now has the instances "
                         "of both.\n"
                   : merge.Report(options) + ConflictSummary(merge, path)) +
        "To choose what to keep, run: goldendiff git resolve\n"
        "To see the versions side by side as you choose, add --browser.\n");
  }
  WriteOutput(arguments.operands()[kOurs], bytes);
  return clean ? kSuccess : kDifferent;
}

}  // namespace

Command GitMergeDriverCommand() {
  return {.name = "git merge-driver",
          .details = "Git calls this to merge one file. The result replaces OURS.",
          .operands = {{"BASE", "%O"}, {"OURS", "%A"}, {"THEIRS", "%B"}, {"PATH", "%P"}},
          .flags = JoinFlags(
              {{{"make-base", "", "Merge two common ancestors into the base of another merge"},
                {"trust-base", "", "Git is set up to call --make-base, so BASE needs no check"}},
               WinnerFlags(),
               YieldingFlags(),
               ConfigFlags(),
               LimitFlags()}),
          .run = RunMergeDriver};
}

}  // namespace gd::cli
