#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "apps/cli/command.h"
#include "apps/cli/console.h"
#include "apps/cli/manual_commands.h"

namespace gd::cli {
namespace {

// Each shell hands the words so far to `goldendiff complete`, and adds the names of files.
constexpr std::string_view kBashScript = R"script(_goldendiff() {
  mapfile -t COMPREPLY < <("$1" complete -- "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
  if ((COMP_CWORD == 1)); then
    compopt -o filenames 2>/dev/null
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$2")
  fi
}
complete -o default -F _goldendiff goldendiff
)script";

constexpr std::string_view kZshScript = R"script(#compdef goldendiff
local -a candidates
candidates=(${(f)"$(${words[1]} complete -- "${(@)words[2,CURRENT]}" 2>/dev/null)"})
compadd -a candidates
if ((CURRENT == 2 || ! $#candidates)); then _files; fi
)script";

constexpr std::string_view kFishScript = R"script(function __goldendiff_complete
    set -l words (commandline -opc)
    set -l current (commandline -ct)
    $words[1] complete -- $words[2..-1] "$current" 2>/dev/null
end
complete -c goldendiff -a '(__goldendiff_complete)'
)script";

ExitStatus RunCompletions(const Arguments& arguments) {
  const std::string& shell = arguments.operands()[0];
  Print(shell == "bash" ? kBashScript : shell == "zsh" ? kZshScript : kFishScript);
  return kSuccess;
}

// What may follow `typed`, which holds the words after the command's name.
void AddCandidates(const Command& command, std::span<const std::string> typed, bool wants_flag,
                   std::vector<std::string>& candidates) {
  const auto add_choices = [&](std::string_view value_name) {
    for (const std::string_view choice : Choices(value_name)) candidates.emplace_back(choice);
  };
  for (const Flag& flag : command.flags) {
    const std::string name = "--" + std::string(flag.name);
    if (wants_flag) candidates.push_back(name);
    if (!typed.empty() && (typed.back() == name || typed.back() == std::string{'-', flag.letter})) {
      add_choices(flag.value_name);
    }
  }
  if (wants_flag) candidates.emplace_back("--help");
  if (typed.empty() && !command.operands.empty()) add_choices(command.operands[0].name);
}

std::vector<std::string> Candidates(std::span<const std::string> typed, bool wants_flag) {
  const std::vector<Command> commands = ListedCommands();
  std::vector<std::string> candidates;
  for (const Command& command : commands) {
    const std::vector<std::string_view> name = Split(command.name, ' ');
    const auto [unmatched, rest] = std::ranges::mismatch(name, typed);
    if (unmatched == name.end()) {
      AddCandidates(command, {rest, typed.end()}, wants_flag, candidates);
      return candidates;
    }
    if (rest == typed.end()) candidates.emplace_back(*unmatched);
  }
  AddCandidates(*std::ranges::find(commands, "diff", &Command::name), typed, wants_flag,
                candidates);
  return candidates;
}

ExitStatus RunComplete(const Arguments& arguments) {
  const std::span<const std::string> words = arguments.operands();
  std::vector<std::string> candidates =
      Candidates(words.first(words.size() - 1), words.back().starts_with('-'));
  std::ranges::sort(candidates);
  candidates.erase(std::ranges::unique(candidates).begin(), candidates.end());
  for (const std::string& candidate : candidates) {
    if (candidate.starts_with(words.back())) Print(candidate + "\n");
  }
  return kSuccess;
}

}  // namespace

Command CompletionsCommand() {
  return {.name = "completions",
          .summary = "Print a shell's completion script",
          .details = "  source <(goldendiff completions bash)",
          .operands = {{"bash|zsh|fish", "The shell"}},
          .run = RunCompletions};
}

Command CompleteCommand() {
  return {.name = "complete",
          .details = "The completion scripts call this. It lists the ways to end the last word.",
          .operands = {{"WORD", "The words after `goldendiff`", Operand::kOneOrMore}},
          .run = RunComplete};
}

}  // namespace gd::cli
