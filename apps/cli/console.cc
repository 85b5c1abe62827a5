#include "apps/cli/console.h"

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

#include "apps/cli/command.h"
#include "base/os/this_process.h"
#include "lib/goldendiff.hpp"

namespace gd::cli {
namespace {

constexpr size_t kShownWarningCount = 5;

void PrintLabelled(std::string_view label, std::string_view message) {
  const std::string line = std::string(label) + Printable(message) + "\n";
  std::fwrite(line.data(), 1, line.size(), stderr);
}

}  // namespace

bool PrintIfWanted(std::string_view text) {
  if (text.empty()) return true;
  if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0) {
    return true;
  }
  if (IsBrokenPipe()) return false;
  throw Failure(std::string("cannot write to standard output: ") + std::strerror(errno));
}

void Print(std::string_view text) {
  // The reader has seen enough. SIGPIPE would have ended us as quietly, had it not been ignored.
  if (!PrintIfWanted(text)) std::_Exit(kError);
}

void PrintError(std::string_view message) { PrintLabelled("error: ", message); }

void PrintWarning(std::string_view message) { PrintLabelled("warning: ", message); }

void PrintWarnings(const goldendiff::Document& document, std::string_view name) {
  const std::vector<std::string> warnings = document.Warnings();
  const std::string prefix = std::string(name == "-" ? "standard input" : name) + ": ";
  for (size_t index = 0; index < std::min(warnings.size(), kShownWarningCount); ++index) {
    PrintWarning(prefix + warnings[index]);
  }
  if (warnings.size() > kShownWarningCount) {
    PrintWarning(prefix + "and " + std::to_string(warnings.size() - kShownWarningCount) + " more");
  }
}

std::string Printable(std::string_view text) {
  std::string printable;
  for (const std::string_view line : Split(text, '\n')) {
    printable += goldendiff::Printable(line) + "\n";
  }
  if (!text.empty() && !text.ends_with('\n')) printable.pop_back();
  return printable;
}

bool AllowsColor() {
  return EnvironmentVariable("NO_COLOR").empty() && EnvironmentVariable("TERM") != "dumb";
}

bool WantsColor() { return AllowsColor() && IsTerminal(stdout); }

}  // namespace gd::cli
