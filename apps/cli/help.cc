#include "apps/cli/help.h"

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "apps/cli/command.h"

namespace gd::cli {
namespace {

constexpr size_t kWidth = 80;
constexpr size_t kFlagColumn = 25;
constexpr size_t kCommandColumn = 19;

// Adds words to `line`, which is padded to `indent` like the lines that follow it.
std::string Wrap(std::string line, std::string_view words, size_t indent) {
  std::string text;
  if (!line.empty() && line.size() + 2 > indent) text = std::exchange(line, "") + "\n";
  line.resize(indent, ' ');
  for (const std::string_view word : Split(words, ' ')) {
    if (line.size() > indent && line.size() + 1 + word.size() > kWidth) {
      text += std::exchange(line, std::string(indent, ' ')) + "\n";
    }
    if (line.size() > indent) line += ' ';
    line += word;
  }
  return text + line + "\n";
}

std::string Row(std::string_view label, std::string_view help, size_t column) {
  return Wrap("  " + std::string(label), help, column);
}

std::string Paragraphs(std::string_view details) {
  std::string text;
  bool in_example = false;
  for (const std::string_view line : Split(details, '\n')) {
    if (line.empty()) continue;
    const bool is_example = line.starts_with(' ');
    if (!is_example || !in_example) text += "\n";
    text += is_example ? std::string(line) + "\n" : Wrap("", line, 0);
    in_example = is_example;
  }
  return text;
}

}  // namespace

std::string Usage(const Command& command) {
  std::string usage = "goldendiff " + std::string(command.name);
  if (!command.flags.empty()) usage += " [OPTIONS]";
  for (const Operand& operand : command.operands) {
    const bool optional = operand.count == Operand::kOptional || operand.count == Operand::kAny;
    usage += optional ? " [" : " ";
    usage += operand.name;
    if (operand.count == Operand::kAny || operand.count == Operand::kOneOrMore) usage += "...";
    if (optional) usage += "]";
  }
  if (!command.separated.name.empty())
    usage += " [-- " + std::string(command.separated.name) + "...]";
  return usage;
}

std::string FlagSpelling(const Flag& flag) {
  std::string spelling;
  if (flag.letter != 0) spelling = {'-', flag.letter, ',', ' '};
  spelling.append("--").append(flag.name);
  if (!flag.bare_value.empty()) return spelling.append("[=").append(flag.value_name).append("]");
  if (!flag.value_name.empty()) spelling.append(" ").append(flag.value_name);
  return spelling;
}

std::string FlagHelp(const Flag& flag) {
  return std::string(flag.help) + (flag.repeats ? " (may repeat)" : "");
}

std::string CommandHelp(const Command& command) {
  std::string text = "Usage: " + Usage(command) + "\n";
  if (!command.summary.empty()) text += Paragraphs(std::string(command.summary) + ".");
  text += Paragraphs(command.details);
  if (!command.operands.empty()) text += "\nArguments:\n";
  for (const Operand& operand : command.operands) {
    text += Row(operand.name, operand.help, kFlagColumn);
  }
  if (!command.separated.name.empty()) {
    text += Row(command.separated.name, command.separated.help, kFlagColumn);
  }
  text += "\nOptions:\n";
  for (const Flag& flag : command.flags) {
    text += Row((flag.letter != 0 ? "" : "    ") + FlagSpelling(flag), FlagHelp(flag), kFlagColumn);
  }
  return text + Row("-h, --help", "Show this help", kFlagColumn);
}

std::string Overview(std::span<const Command> commands, std::string_view group) {
  std::string text;
  if (group.empty()) {
    text = "goldendiff: " + std::string(kTagline) +
           "\n\nUsage: goldendiff [OPTIONS] OLD NEW\n       goldendiff COMMAND ...\n"
           "       goldendiff --version\n";
  } else {
    text = "Usage: goldendiff " + std::string(group) + " COMMAND ...\n";
  }
  text += "\nCommands:\n";
  for (const Command& command : commands) {
    if (!command.summary.empty() && (group.empty() || Split(command.name, ' ')[0] == group)) {
      text += Row(command.name, command.summary, kCommandColumn);
    }
  }
  return text + Paragraphs(kConventions) +
         Paragraphs("For a command's options, run `goldendiff COMMAND --help`.");
}

}  // namespace gd::cli
