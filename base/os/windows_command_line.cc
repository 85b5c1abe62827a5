#include "base/os/windows_command_line.h"

#include <cerrno>
#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "base/os/folders.h"
#include "base/os/this_process.h"
#include "base/os/windows_api.h"
#include "base/text.h"

namespace gd::inline base {
namespace {

namespace fs = std::filesystem;

// The functions that find a file return an empty path if there is none.
fs::path FirstFile(const std::vector<fs::path>& folders, const std::string& name) {
  for (const fs::path& folder : folders) {
    const fs::path file = folder / ToPath(name);
    const DWORD attributes = GetFileAttributesW(file.c_str());
    if (attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY) == 0) {
      return file;
    }
  }
  return {};
}

fs::path FindOnPath(const std::string& name) {
  return FirstFile(ToPath(name).has_parent_path() ? std::vector<fs::path>(1) : FoldersOnPath(),
                   name);
}

// Git's installer puts only Git/cmd on the PATH. Git/bin/sh.exe adds the folders of Unix tools.
fs::path FindShell() {
  if (fs::path shell = FindOnPath("sh.exe"); !shell.empty()) return shell;
  const fs::path git = FindOnPath("git.exe");
  if (git.empty()) return {};
  const fs::path top = git.parent_path().parent_path();
  return FirstFile({top / "bin", top / "usr/bin", top.parent_path() / "usr/bin"}, "sh.exe");
}

// For Microsoft's C library, a backslash is special only in a run that ends at a quote.
std::string QuotedForProgram(std::string_view word) {
  if (!word.empty() && word.find_first_of(" \t\n\v\"*?") == std::string_view::npos) {
    return std::string(word);
  }
  std::string quoted = "\"";
  size_t backslash_count = 0;
  for (const char c : word) {
    if (c == '"') quoted.append(backslash_count + 1, '\\');
    backslash_count = c == '\\' ? backslash_count + 1 : 0;
    quoted += c;
  }
  return quoted.append(backslash_count, '\\') + '"';
}

// The shell expands patterns outside quotes, and takes every backslash inside them for an escape.
std::string QuotedForShell(std::string_view word) {
  return Concat("\"", absl::StrReplaceAll(ToAbsl(word), {{"\\", "\\\\"}, {"\"", "\\\""}}), "\"");
}

}  // namespace

absl::StatusOr<CommandLine> CommandLineFor(std::vector<std::string> arguments) {
  const std::string name = arguments[0];
  bool is_shell = name == "sh" || name == "/bin/sh";
  fs::path program;
  if (!is_shell) {
    program = FindOnPath(absl::EndsWithIgnoreCase(name, ".exe") ? name : name + ".exe");
  }
  if (!is_shell && program.empty()) {
    const fs::path script = FindOnPath(name);
    if (script.empty()) return absl::ErrnoToStatus(ENOENT, Concat("cannot run ", name));
    arguments.insert(arguments.begin() + 1, FromPath(script));
    is_shell = true;
  }
  if (is_shell) program = FindShell();
  if (program.empty()) {
    return absl::NotFoundError("cannot run sh, which comes with Git for Windows: it was not found");
  }
  program.make_preferred();
  std::wstring line = L'"' + program.native() + L'"';
  for (size_t index = 1; index < arguments.size(); ++index) {
    line += L' ' + ToWide((is_shell ? QuotedForShell : QuotedForProgram)(arguments[index]));
  }
  return CommandLine{program.native(), line};
}

}  // namespace gd::inline base
