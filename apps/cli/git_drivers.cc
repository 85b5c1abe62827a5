// The commands that git calls. It stops a whole log or diff at a driver that fails, so the two that
// show things print their errors as their output.

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "apps/cli/command.h"
#include "apps/cli/console.h"
#include "apps/cli/files.h"
#include "apps/cli/git.h"
#include "apps/cli/git_commands.h"
#include "apps/cli/process.h"
#include "lib/goldendiff.hpp"

namespace gd::cli {
namespace {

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

bool GitWantsColor() {
  const bool on_terminal = IsTerminal(stdout) || std::getenv("GIT_PAGER_IN_USE") != nullptr;
  return AllowsColor() && GitLine({"config", "--get-colorbool", "color.diff",
                                   on_terminal ? "true" : "false"}) == "true";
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
  if (operands.size() == 1) {
    Print("* Unmerged path " + goldendiff::Printable(operands[kPath]) + "\n");
    return kSuccess;
  }
  if (operands.size() <= kNewMode) throw UsageError("git gives 1, 7 or 9 arguments");
  const std::string& new_path = operands[operands.size() > kNewPath ? kNewPath : kPath];
  const bool color = GitWantsColor();
  const std::string heading = Heading(operands, new_path);
  Print(color ? "\x1b[1m" + heading + "\x1b[m\n" : heading + "\n");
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
  Print(report);
  return kSuccess;
}

// Git's temporary copy of `name` is `XXXXXX_name` or `git-blob-XXXXXX/name`.
std::string NameOfCopy(const std::string& path) {
  constexpr size_t kPrefixSize = 7;
  const std::string name = std::filesystem::path(path).filename().string();
  const bool has_prefix = path.starts_with('/') && path.find("/git-blob-") == std::string::npos &&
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
    Print("#unreadable: " + std::to_string(bytes.size()) + " bytes, checksum " +
          std::to_string(std::hash<std::string>()(bytes)) + "\n" + Printable(error.what()) + "\n");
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
