#include "lib/suite/shell.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "base/os/process.h"
#include "base/text.h"
#include "golden/path/quoting.h"

namespace gd::inline lib {
namespace {

// The command with each {} replaced by the first argument, as one word whatever quotes surround it.
// With no {}, the argument goes last.
std::string ScriptFor(std::string_view command) {
  std::string script;
  std::string open = " ";  // The quotes and parentheses that are open, the innermost last.
  bool has_placeholder = false;
  for (size_t at = 0; at < command.size(); ++at) {
    const char c = command[at], inner = open.back();
    if (command.substr(at, 2) == "{}") {
      script += inner == '\'' ? "'\"$1\"'" : inner == '"' ? "${1}" : "\"$1\"";
      has_placeholder = true;
      ++at;
      continue;
    }
    script.push_back(c);
    if (open.size() > 1 && c == (inner == '(' ? ')' : inner)) {
      open.pop_back();
    } else if (inner == '\'') {
      continue;
    } else if (c == '\\') {
      script.append(command.substr(++at, 1));
    } else if (c == '`' || (inner == '"' ? c == '(' && command[at - 1] == '$'
                                         : c == '(' || c == '"' || c == '\'')) {
      open.push_back(c);
    }
  }
  return has_placeholder ? script : script + " \"$1\"";
}

}  // namespace

std::string ShellWord(std::string_view text) {
  const auto is_plain = [](char c) {
    return absl::ascii_isalnum(static_cast<unsigned char>(c)) ||
           std::string_view("_-+./:@,").find(c) != std::string_view::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) return std::string(text);
  if (IsPrintable(text))
    return Concat("'", absl::StrReplaceAll(ToAbsl(text), {{"'", "'\\''"}}), "'");
  std::string word = "$'";
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    word += is_plain(c) ? std::string(1, c) : Concat("\\x", absl::Hex(byte, absl::kZeroPad2));
  }
  return word + "'";
}

std::string AsOperand(const std::string& path) {
  return path.starts_with('-') ? "./" + path : path;
}

absl::StatusOr<std::string> RunExec(const SuiteSettings& settings, const std::string& path,
                                    const Execution& execution) {
  return RunIsolated({"/bin/sh", "-c", ScriptFor(settings.exec), "sh", AsOperand(path)},
                     {settings.timeout_seconds, settings.limits.max_bytes}, execution);
}

}  // namespace gd::inline lib
