#ifndef GOLDENDIFF_APPS_CLI_CONSOLE_H_
#define GOLDENDIFF_APPS_CLI_CONSOLE_H_

#include <string>
#include <string_view>

#include "base/os/this_process.h"
#include "lib/goldendiff.hpp"

namespace gd::cli {

// Writes to standard output at once. Throws Failure if it cannot, as on a full disk.
void Print(std::string_view text);
// The same, but if the reader has closed the pipe, it returns false and the program goes on. Call
// IgnoreBrokenPipes() first.
bool PrintIfWanted(std::string_view text);

// One line on standard error, Printable and after "error: " or "warning: ".
void PrintError(std::string_view message);
void PrintWarning(std::string_view message);
// A document's first few warnings, and how many more it has.
void PrintWarnings(const goldendiff::Document& document, std::string_view name);

// With control characters, other than line feeds, spelled as escapes.
std::string Printable(std::string_view text);

// Whether NO_COLOR and TERM permit colour.
bool AllowsColor();
// Whether standard output is also a terminal.
bool WantsColor();

}  // namespace gd::cli

#endif  // GOLDENDIFF_APPS_CLI_CONSOLE_H_
