#include "apps/cli/command.h"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <initializer_list>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "apps/cli/console.h"
#include "apps/cli/revision_file.h"
#include "apps/cli/terminal.h"
#include "base/os/this_process.h"
#include "lib/goldendiff.hpp"

namespace gd::cli {
namespace {

bool Takes(const Command& command, std::string_view flag) {
  return std::ranges::find(command.flags, flag, &Flag::name) != command.flags.end();
}

// A minimal diff of two long, unrelated scripts is the one step that can take seconds.
bool ShowProgressOfLines(std::string_view stage, uint64_t done, uint64_t total) {
  static std::mutex mutex;
  if (stage != "comparing lines") return true;
  const std::lock_guard lock(mutex);
  static ProgressBar bar;
  done < total ? bar.Show(done, total) : bar.Clear();
  return true;
}

}  // namespace

Arguments::Arguments(const Command& command, std::vector<std::string> operands, FlagValues flags,
                     std::vector<std::string> separated)
    : command_(&command),
      operands_(std::move(operands)),
      flags_(std::move(flags)),
      separated_(std::move(separated)) {}

bool Arguments::Has(std::string_view flag) const { return flags_.contains(flag); }

std::string Arguments::Value(std::string_view flag, std::string_view fallback) const {
  return Has(flag) ? flags_.find(flag)->second.back() : std::string(fallback);
}

std::vector<std::string> Arguments::Values(std::string_view flag) const {
  return Has(flag) ? flags_.find(flag)->second : std::vector<std::string>();
}

uint64_t Arguments::Number(std::string_view flag, uint64_t fallback, uint64_t max) const {
  if (!Has(flag)) return fallback;
  const std::string text = Value(flag);
  uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size() || number > max) {
    throw UsageError("--" + std::string(flag) + ": expected a whole number up to " +
                     std::to_string(max) + ", not \"" + text + "\"");
  }
  return number;
}

goldendiff::Options Arguments::Options(std::string_view path) const {
  goldendiff::Options options;
  if (Has("config")) {
    if (Has("no-config")) throw UsageError("--config and --no-config exclude each other");
    options.ReadConfig(Value("config"));
  } else if (Takes(*command_, "config") && !Has("no-config")) {
    const std::optional<RevisionFile> file = AsRevisionFile(std::string(path));
    options.FindConfig(file ? file->path : path);
  }
  for (const Flag& flag : command_->flags) {
    if (!flag.sets_option) continue;
    try {
      for (const std::string& value : Values(flag.name)) options.Set(flag.name, value);
    } catch (const goldendiff::Error& error) {
      if (error.status() != GD_ERROR_ARGUMENT) throw;
      throw UsageError(std::string("--") + error.what());  // It starts with the option's name.
    }
  }
  const std::string color = Value("color", "auto");
  if (color == "always" || (color == "auto" && !Has("output") && WantsColor())) {
    options.Set("color");
  }
  if (IsTerminal(stderr)) options.SetProgress(ShowProgressOfLines);
  return options;
}

Flag OptionFlag(std::string_view name, std::string_view value_name, std::string_view help,
                char letter) {
  return {name, value_name, help, letter, /*repeats=*/false, /*sets_option=*/true};
}

std::vector<Flag> ViewFlags() {
  return {OptionFlag("raw", "", "Hide no noise"),
          OptionFlag("ordered", "", "Count the order of siblings"),
          {.name = "ignore",
           .value_name = "PATTERN",
           .help = "Hide a property, Class.Property, @Attribute, path or [class=Name]",
           .repeats = true,
           .sets_option = true},
          {.name = "only",
           .value_name = "PATTERN",
           .help = "Hide all that is outside this path or [class=Name]",
           .repeats = true,
           .sets_option = true}};
}

std::vector<Flag> CompareFlags() {
  return JoinFlags(
      {ViewFlags(), {OptionFlag("tolerance", "X", "Count floats at most X apart as equal")}});
}

std::vector<Flag> ReportFlags() {
  return {OptionFlag("verbose", "", "Group nothing and shorten nothing", 'v'),
          OptionFlag("context", "N", "Show N lines around a change in a script (default 3)", 'U'),
          {"color", "auto|always|never", "When to use colour (default: on a terminal)"}};
}

std::vector<Flag> ConfigFlags() {
  return {{"config", "FILE", "Read this instead of the nearest .goldendiff.toml"},
          {"no-config", "", "Read no config file"}};
}

std::vector<Flag> LimitFlags() {
  return {OptionFlag("max-bytes", "SIZE", "Refuse a file that decodes to more (default 4G)"),
          OptionFlag("max-instances", "N", "Refuse more instances (default 20000000)"),
          OptionFlag("max-depth", "N", "Refuse deeper nesting (default 2000)"),
          OptionFlag("threads", "N", "Use at most N threads (default: one for each core)", 'j')};
}

std::vector<Flag> JoinFlags(std::initializer_list<std::vector<Flag>> groups) {
  std::vector<Flag> flags;
  for (const auto& group : groups) flags.insert(flags.end(), group.begin(), group.end());
  return flags;
}

std::vector<std::string_view> Choices(std::string_view value_name) {
  if (value_name.find('|') == std::string_view::npos) return {};
  return Split(value_name, '|');
}

std::vector<std::string_view> Split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  while (!text.empty()) {
    parts.push_back(text.substr(0, text.find(separator)));
    text.remove_prefix(std::min(text.size(), parts.back().size() + 1));
  }
  return parts;
}

}  // namespace gd::cli
