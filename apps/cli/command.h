#ifndef GOLDENDIFF_APPS_CLI_COMMAND_H_
#define GOLDENDIFF_APPS_CLI_COMMAND_H_

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <map>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "lib/goldendiff.hpp"

// A command is described once. The parser, --help, the man page and the completions all read that.
namespace gd::cli {

enum ExitStatus : uint8_t { kSuccess = 0, kDifferent = 1, kError = 2 };

// Ends the program with kError, as a goldendiff::Error does. The message starts in lower case.
class Failure : public std::runtime_error {
  using std::runtime_error::runtime_error;
};
// The same, with a pointer to the command's --help.
class UsageError : public Failure {
  using Failure::Failure;
};

struct Operand {
  enum Count : uint8_t { kOne, kOptional, kAny, kOneOrMore };  // Only the last may be many.

  std::string_view name;  // "FILE"
  std::string_view help;
  Count count = kOne;
};

struct Flag {
  std::string_view name;        // "max-depth", for --max-depth.
  std::string_view value_name;  // "N", or empty for a switch. "a|b" allows only those words.
  std::string_view help;
  char letter = 0;              // 'o', for -o.
  bool repeats = false;         // Otherwise the last one counts.
  bool sets_option = false;     // Arguments::Options() sets the library's option of this name.
  std::string_view bare_value;  // If not empty, the value may be left out, and is then this.
};

class Arguments;

struct Command {
  std::string_view name;     // "dump", or two words: "git install".
  std::string_view summary;  // One short line, with no full stop. Empty hides it from --help.
  std::string_view
      details;  // Paragraphs, one a line. A line that starts with a space is an example.
  std::vector<Operand> operands;
  std::vector<Flag> flags;
  ExitStatus (*run)(const Arguments& arguments);
  Operand separated;  // If it has a name, the words after `--` are these, and not `operands`.
};

// What the user typed, after the parser has checked it against the command.
class Arguments {
 public:
  using FlagValues = std::map<std::string, std::vector<std::string>, std::less<>>;

  Arguments(const Command& command, std::vector<std::string> operands, FlagValues flags,
            std::vector<std::string> separated = {});

  const std::vector<std::string>& operands() const { return operands_; }
  const std::vector<std::string>& separated() const { return separated_; }
  bool Has(std::string_view flag) const;
  std::string Value(std::string_view flag, std::string_view fallback = {}) const;
  std::vector<std::string> Values(std::string_view flag) const;
  uint64_t Number(std::string_view flag, uint64_t fallback, uint64_t max = UINT32_MAX) const;

  // The library's options: for a command with ConfigFlags(), those of the config file nearest to
  // `path`; then the flags that set options; and `color`, from --color and the terminal.
  goldendiff::Options Options(std::string_view path = {}) const;

 private:
  const Command* command_;
  std::vector<std::string> operands_;
  FlagValues flags_;
  std::vector<std::string> separated_;
};

Flag OptionFlag(std::string_view name, std::string_view value_name, std::string_view help,
                char letter = 0);

// Flags that commands share.
std::vector<Flag> ViewFlags();     // --raw, --ordered, --ignore, --only
std::vector<Flag> CompareFlags();  // Those, and --tolerance
std::vector<Flag> ReportFlags();   // --verbose, --context, --color
std::vector<Flag> ConfigFlags();   // --config, --no-config
std::vector<Flag> LimitFlags();    // --max-bytes, --max-instances, --max-depth, --threads
std::vector<Flag> JoinFlags(std::initializer_list<std::vector<Flag>> groups);

// The words of "a|b", and none for any other name of a value.
std::vector<std::string_view> Choices(std::string_view value_name);
// A separator at the end starts no part.
std::vector<std::string_view> Split(std::string_view text, char separator);

// Every command, in the order of --help.
std::vector<Command> AllCommands();

}  // namespace gd::cli

#endif  // GOLDENDIFF_APPS_CLI_COMMAND_H_
