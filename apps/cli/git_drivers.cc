// The commands that git calls. It stops a whole log or diff at a driver that fails, so the two that
// show things print their errors as their output.

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "apps/cli/command.h"
#include "apps/cli/console.h"
#include "apps/cli/files.h"
#include "apps/cli/git.h"
#include "apps/cli/git_commands.h"
#include "apps/cli/git_settings.h"
#include "apps/cli/process.h"
#include "base/md5.h"
#include "base/os/folders.h"
#include "base/os/process.h"
#include "base/os/this_process.h"
#include "lib/goldendiff.hpp"

namespace gd::cli {
namespace {

constexpr std::string_view kDifftoolHelper = "git-difftool--helper";

// Git's external diff takes these, the last two only for a rename. A lone path is in conflict.
enum ExternalDiffOperand : uint8_t {
  kPath,
  kOldFile,
  kOldObject,
  kOldMode,
  kNewFile,
  kNewObject,
  kNewMode,
  kNewPath
};

bool IsReadByAPerson() {
  return IsTerminal(stdout) || !EnvironmentVariable("GIT_PAGER_IN_USE").empty();
}

bool GitWantsColor() {
  return AllowsColor() && GitLine({"config", "--get-colorbool", "color.diff",
                                   IsReadByAPerson() ? "true" : "false"}) == "true";
}

// Git does not tell a driver that a patch is wanted, and `git apply` passes over what it cannot
// read. With git's own lines for a binary file, it refuses the patch and leaves no file out. The
// ids are short because it would take a full id of zeros for an empty file.
std::string PatchRefusal(const std::vector<std::string>& operands) {
  constexpr size_t kShortIdSize = 7;
  const auto id = [&](ExternalDiffOperand object) {
    return operands[object] == "." ? "0000000" : operands[object].substr(0, kShortIdSize);
  };
  const std::string path = goldendiff::Printable(operands[kPath]);
  return "diff --git a/" + path + " b/" + path + "\nindex " + id(kOldObject) + ".." +
         id(kNewObject) + "\nBinary files a/" + path + " and b/" + path + " differ\n";
}

std::string Heading(const std::vector<std::string>& operands, const std::string& new_path) {
  const std::string &old_mode = operands[kOldMode], &new_mode = operands[kNewMode];
  const std::string heading = "diff --goldendiff a/" + goldendiff::Printable(operands[kPath]) +
                              " b/" + goldendiff::Printable(new_path);
  if (old_mode == ".") return heading + " (added)";
  if (new_mode == ".") return heading + " (removed)";
  if (old_mode != new_mode) return heading + " (mode " + old_mode + " -> " + new_mode + ")";
  return new_path != operands[kPath] ? heading + " (renamed)" : heading;
}

ExitStatus RunExternalDiff(const Arguments& arguments) {
  const std::vector<std::string>& operands = arguments.operands();
  // `git difftool` starts the user's tool through this variable, which a driver outranks.
  if (EnvironmentVariable("GIT_EXTERNAL_DIFF") == kDifftoolHelper) {
    std::vector<std::string> command{std::string(kDifftoolHelper)};
    command.insert(command.end(), operands.begin(), operands.end());
    return Checked(RunOnTerminal(command)).status == 0 ? kSuccess : kDifferent;
  }
  // Git may finish a criss-cross merge without calling the merge driver, so this cannot wait for
  // one.
  MendFirstReleaseSettings();
  IgnoreBrokenPipes();  // Or git reports our death after `git diff | head`.
  if (operands.size() == 1) {
    PrintIfWanted("* Unmerged path " + goldendiff::Printable(operands[kPath]) + "\n");
    return kSuccess;
  }
  if (operands.size() <= kNewMode) throw UsageError("git gives 1, 7 or 9 arguments");
  const std::string& new_path = operands[operands.size() > kNewPath ? kNewPath : kPath];
  const bool color = GitWantsColor();
  const std::string heading = Heading(operands, new_path);
  if (!PrintIfWanted((IsReadByAPerson() ? "" : PatchRefusal(operands)) +
                     (color ? "\x1b[1m" + heading + "\x1b[m\n" : heading + "\n")))
    return kSuccess;
  std::string report;
  try {
    const goldendiff::Options options =
        arguments.Options(new_path).Set("color", color ? "true" : "false");
    const auto old_document =
        DecodeRevision(ReadFile(operands[kOldFile]), operands[kPath], options);
    const auto new_document = DecodeRevision(ReadFile(operands[kNewFile]), new_path, options);
    report = KeepUntilExit(goldendiff::Diff(old_document, new_document, options)).Report(options);
  } catch (const std::runtime_error& error) {
    report = "cannot compare: " + Printable(error.what()) + "\n";
  }
  PrintIfWanted(report);
  return kSuccess;
}

// Git's temporary copy of `name` is `XXXXXX_name` or `git-blob-XXXXXX/name`.
std::string NameOfCopy(const std::string& path) {
  constexpr size_t kPrefixSize = 7;
  const std::filesystem::path copy = ToPath(path);
  const std::string name = FromPath(copy.filename());
  const bool has_prefix = copy.is_absolute() &&
                          FromPath(copy).find("/git-blob-") == std::string::npos &&
                          name.size() > kPrefixSize && name[kPrefixSize - 1] == '_';
  return has_prefix ? name.substr(kPrefixSize) : name;
}

ExitStatus RunTextconv(const Arguments& arguments) {
  const std::string& path = arguments.operands()[0];
  const std::string bytes = ReadFile(path);
  try {
    // Git starts us at the top of the repository, and does not say where below it a blob is.
    const goldendiff::Options options = arguments.Options(".");
    KeepUntilExit(DecodeRevision(bytes, NameOfCopy(path), options)).Dump(options, Print);
  } catch (const std::runtime_error& error) {
    // With the checksum, two unreadable revisions still differ.
    Print("#unreadable: " + std::to_string(bytes.size()) + " bytes, checksum " + Md5Hex(bytes) +
          "\n" + Printable(error.what()) + "\n");
  }
  return kSuccess;
}

}  // namespace

Command GitExternalDiffCommand() {
  return {.name = "git external-diff",
          .details = "Git calls this to show one file's report.",
          .operands = {{"ARGUMENT", "As git gives them", Operand::kOneOrMore}},
          .flags = JoinFlags({CompareFlags(), ConfigFlags(), LimitFlags()}),
          .run = RunExternalDiff};
}

Command GitTextconvCommand() {
  return {.name = "git textconv",
          .details = "Git calls this to show one revision as its golden text.",
          .operands = {{"FILE", "The revision's content"}},
          .flags = JoinFlags({ViewFlags(), ConfigFlags(), LimitFlags()}),
          .run = RunTextconv};
}

}  // namespace gd::cli
