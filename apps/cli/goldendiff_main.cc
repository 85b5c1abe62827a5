#include <algorithm>
#include <array>
#include <cstdio>
#include <exception>
#include <filesystem>
#include <new>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "apps/cli/command.h"
#include "apps/cli/console.h"
#include "apps/cli/files.h"
#include "apps/cli/help.h"
#include "apps/cli/parser.h"
#include "base/os/this_process.h"
#include "golden/schema/release.h"
#include "lib/goldendiff.hpp"

namespace gd::cli {
namespace {

using Words = std::vector<std::string>;

bool AsksForHelp(std::string_view word) { return word == "--help" || word == "-h"; }

// Removes the command's name from the words.
const Command* TakeCommand(std::span<const Command> commands, Words& words) {
  for (const Command& command : commands) {
    const std::vector<std::string_view> name = Split(command.name, ' ');
    if (words.size() >= name.size() && std::equal(name.begin(), name.end(), words.begin())) {
      words.erase(words.begin(), words.begin() + std::ssize(name));
      return &command;
    }
  }
  return nullptr;
}

bool IsGroup(std::span<const Command> commands, const std::string& word) {
  return std::ranges::any_of(
      commands, [&](const Command& command) { return command.name.starts_with(word + " "); });
}

bool IsMistypedCommand(const std::string& word) {
  std::error_code ignored;
  return !word.starts_with('-') && word.find_first_of("./\\:") == std::string::npos &&
         !std::filesystem::exists(word, ignored);
}

// Before these were commands, `goldendiff log new.rbxm` compared a file named `log`. It still does
// if that is a model, and so not for the output of `goldendiff log FILE >log`.
bool ComparesFileNamedLikeCommand(const Command& diff, const Words& words) {
  constexpr std::array<std::string_view, 4> kLaterCommands{"blame", "extract", "log", "restore"};
  if (std::ranges::count(kLaterCommands, words[0]) == 0 || !Exists(words[0])) return false;
  try {
    const std::optional<Arguments> arguments = ParseArguments(diff, words);
    if (!arguments) return false;
    if (IsFolder(words[0])) return IsFolder(arguments->operands()[1]);
    std::error_code ignored;
    return !std::filesystem::is_regular_file(words[0], ignored) ||
           goldendiff::Document::Open(words[0]).encoding() != GD_ENCODING_NONE;
  } catch (const std::runtime_error&) {
    return false;
  }
}

ExitStatus ShowOverview(const std::string& overview, bool asked) {
  if (asked) {
    Print(overview);
    return kSuccess;
  }
  std::fputs(overview.c_str(), stderr);
  return kError;
}

ExitStatus RunCommand(const Command& command, const Words& words) {
  try {
    const std::optional<Arguments> arguments = ParseArguments(command, words);
    if (arguments) return command.run(*arguments);
  } catch (const UsageError& error) {
    throw Failure(std::string(error.what()) + "\nUsage: " + Usage(command) +
                  "\nFor more, run: goldendiff " + std::string(command.name) + " --help");
  }
  Print(CommandHelp(command));
  return kSuccess;
}

ExitStatus Run(Words words) {
  const std::vector<Command> commands = AllCommands();
  if (!words.empty() && words[0] == "help") {
    words.erase(words.begin());
    words.emplace_back("--help");
  }
  if (words.empty() || AsksForHelp(words[0])) {
    return ShowOverview(Overview(commands), /*asked=*/!words.empty());
  }
  if (words[0] == "--version") {
    Print(std::string("goldendiff ") + gd_version() + "\nIts schema is of Roblox release " +
          std::to_string(kSchemaRelease) + ".\n");
    return kSuccess;
  }
  const Command& diff = *std::ranges::find(commands, "diff", &Command::name);
  if (ComparesFileNamedLikeCommand(diff, words)) return RunCommand(diff, words);
  if (const Command* command = TakeCommand(commands, words)) {
    return RunCommand(*command, words);
  }
  if (IsGroup(commands, words[0])) {
    const bool asked = words.size() > 1 && AsksForHelp(words[1]);
    if (words.size() > 1 && !asked) PrintError("there is no command " + words[0] + " " + words[1]);
    return ShowOverview(Overview(commands, words[0]), asked);
  }
  if (IsMistypedCommand(words[0])) {
    throw Failure(words[0] + ": no such command or file\nFor the commands, run: goldendiff --help");
  }
  return RunCommand(diff, words);
}

}  // namespace
}  // namespace gd::cli

int main(int argc, char** argv) {
  gd::PrepareProcess();
  try {
    try {
      return gd::cli::Run({argv + std::min(argc, 1), argv + argc});
    } catch (const std::bad_alloc&) {
      throw;
    } catch (const std::exception& error) {
      gd::cli::PrintError(error.what());
    }
  } catch (const std::exception&) {  // Nothing else stops PrintError.
    std::fputs("error: out of memory\n", stderr);
  }
  return gd::cli::kError;
}
