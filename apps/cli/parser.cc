#include "apps/cli/parser.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "apps/cli/command.h"

namespace gd::cli {
namespace {

void CheckChoice(const std::string& what, std::string_view value_name, const std::string& value) {
  const std::vector<std::string_view> choices = Choices(value_name);
  if (choices.empty() || std::ranges::find(choices, value) != choices.end()) return;
  throw UsageError(what + "expected " + std::string(value_name) + ", not \"" + value + "\"");
}

// Operands are taken from what CLI11 leaves over. As positionals, it would split `["a,b"]`.
Arguments WithOperands(const Command& command, const CLI::App& app, Arguments::FlagValues flags) {
  std::vector<std::string> operands, separated;
  bool flags_ended = false;
  for (std::string& word : app.remaining()) {
    if (flags_ended && !command.separated.name.empty()) {
      separated.push_back(std::move(word));
    } else if (flags_ended || !word.starts_with('-') || word == "-") {
      operands.push_back(std::move(word));
    } else if (word == "--") {
      flags_ended = true;
    } else {
      throw UsageError("there is no option " + word);
    }
  }
  return {command, std::move(operands), std::move(flags), std::move(separated)};
}

void CheckOperands(const Command& command, const std::vector<std::string>& operands) {
  size_t index = 0;
  for (const Operand& operand : command.operands) {
    if (index < operands.size()) {
      CheckChoice("", operand.name, operands[index]);
    } else if (operand.count == Operand::kOne || operand.count == Operand::kOneOrMore) {
      throw UsageError(std::string(operand.name) + " is missing");
    }
    if (operand.count == Operand::kAny || operand.count == Operand::kOneOrMore) return;
    ++index;
  }
  if (index < operands.size()) throw UsageError("one argument too many: " + operands[index]);
}

CLI::Option* AddFlag(CLI::App& app, const Flag& flag) {
  std::string names = "--" + std::string(flag.name);
  if (flag.letter != 0) names += {',', '-', flag.letter};
  // Only a switch that sets an option takes `=false`, with which it overrides the config file.
  if (flag.value_name.empty()) return app.add_flag(names)->disable_flag_override(!flag.sets_option);
  return app.add_option(names)
      ->type_name(std::string(flag.value_name))
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

// Spells out the value of each flag that leaves it out. If `greedy`, the next word may be the
// value.
std::vector<std::string> WithBareValues(const Command& command, std::vector<std::string> words,
                                        bool greedy) {
  for (size_t index = 0; index < words.size() && words[index] != "--"; ++index) {
    if (greedy && index + 1 < words.size() && !words[index + 1].starts_with('-')) continue;
    for (const Flag& flag : command.flags) {
      if (!flag.bare_value.empty() && words[index] == "--" + std::string(flag.name)) {
        words[index].append("=").append(flag.bare_value);
      }
    }
  }
  return words;
}

std::optional<Arguments> Parse(const Command& command, std::vector<std::string> words) {
  CLI::App app;
  app.allow_extras()->allow_windows_style_options(false);
  std::vector<const CLI::Option*> options;
  options.reserve(command.flags.size());
  for (const Flag& flag : command.flags) options.push_back(AddFlag(app, flag));
  try {
    std::ranges::reverse(words);
    app.parse(words);
  } catch (const CLI::CallForHelp&) {
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw UsageError(error.what());
  }
  Arguments::FlagValues values;
  for (size_t index = 0; index < options.size(); ++index) {
    const Flag& flag = command.flags[index];
    const std::string name(flag.name);
    for (const std::string& value : options[index]->results()) {
      CheckChoice("--" + name + ": ", flag.value_name, value);
      if (!flag.repeats) values[name].clear();
      values[name].push_back(value);
    }
  }
  return WithOperands(command, app, std::move(values));
}

}  // namespace

std::optional<Arguments> ParseArguments(const Command& command,
                                        const std::vector<std::string>& words) {
  // The number of operands tells `--ours BASE OURS THEIRS` from `BASE OURS THEIRS --ours PATH`.
  std::optional<Arguments> arguments = Parse(command, WithBareValues(command, words, false));
  const bool takes_many =
      !command.operands.empty() && command.operands.back().count >= Operand::kAny;
  if (arguments && !takes_many && arguments->operands().size() > command.operands.size()) {
    arguments = Parse(command, WithBareValues(command, words, true));
  }
  if (arguments) CheckOperands(command, arguments->operands());
  return arguments;
}

}  // namespace gd::cli
