#include <string>
#include <string_view>

#include "apps/cli/command.h"
#include "apps/cli/console.h"
#include "apps/cli/help.h"
#include "apps/cli/manual_commands.h"
#include "lib/goldendiff.h"

namespace gd::cli {
namespace {

// One line of text, which roff takes for neither a request nor an escape.
std::string Roff(std::string_view text) {
  std::string line = "\\&";
  for (const char letter : text) {
    switch (letter) {
      case '\\':
        line += "\\e";
        break;
      case '-':
        line += "\\-";
        break;
      case '\'':
        line += "\\(aq";
        break;
      case '`':
        line += "\\(ga";
        break;
      default:
        line += letter;
    }
  }
  return line + "\n";
}

std::string RoffItem(std::string_view label, std::string_view help) {
  return ".TP\n.B\n" + Roff(label) + Roff(help);
}

std::string RoffCommand(const Command& command) {
  std::string text = ".SS\n" + Roff(Usage(command)) + Roff(std::string(command.summary) + ".");
  for (const std::string_view line : Split(command.details, '\n')) {
    text += line.starts_with(' ') ? ".PP\n.EX\n" + Roff(line) + ".EE\n" : ".PP\n" + Roff(line);
  }
  for (const Operand& operand : command.operands) text += RoffItem(operand.name, operand.help);
  if (!command.separated.name.empty())
    text += RoffItem(command.separated.name, command.separated.help);
  for (const Flag& flag : command.flags) text += RoffItem(FlagSpelling(flag), FlagHelp(flag));
  return text;
}

ExitStatus RunMan(const Arguments& /*arguments*/) {
  std::string page = std::string(".TH GOLDENDIFF 1 \"\" \"goldendiff ") + gd_version() + "\"\n";
  page += ".SH NAME\ngoldendiff \\- " + std::string(kTagline) + "\n";
  page += ".SH SYNOPSIS\n.B goldendiff\n[OPTIONS] OLD NEW\n.br\n.B goldendiff\nCOMMAND ...\n";
  page += ".SH DESCRIPTION\n" + Roff(kConventions) + ".SH COMMANDS\n";
  for (const Command& command : ListedCommands()) page += RoffCommand(command);
  page +=
      ".SH FILES\n" +
      RoffItem(
          ".goldendiff.toml",
          "The nearest one gives defaults for ignore, only, either-side, tolerance, ordered, raw, "
          "context, max-bytes, max-instances and max-depth.");
  page += ".SH ENVIRONMENT\n" + RoffItem("NO_COLOR", "Turns colour off, unless it is empty.");
  Print(page);
  return kSuccess;
}

}  // namespace

Command ManCommand() {
  return {.name = "man",
          .summary = "Print the man page",
          .details = "  goldendiff man | man -l -",
          .run = RunMan};
}

}  // namespace gd::cli
