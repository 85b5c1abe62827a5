#include "apps/cli/script_editor.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "absl/strings/str_replace.h"
#include "apps/cli/command.h"
#include "apps/cli/console.h"
#include "apps/cli/files.h"
#include "apps/cli/git.h"
#include "apps/cli/process.h"
#include "apps/cli/terminal.h"
#include "base/os/folders.h"
#include "base/os/process.h"
#include "base/text.h"

namespace gd::cli {
namespace {

// Some editors add a byte order mark, or end every line in CR LF. Neither is the user's edit.
std::string WithoutEditorHabits(std::string edited, std::string_view original) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (edited.starts_with(kByteOrderMark) && !original.starts_with(kByteOrderMark)) {
    edited.erase(0, kByteOrderMark.size());
  }
  if (original.find('\r') == std::string_view::npos) absl::StrReplaceAll({{"\r\n", "\n"}}, &edited);
  return edited;
}

}  // namespace

std::string UnfinishedSign(std::string_view source) {
  if (source.empty()) return "The script is now empty.";
  if (source.starts_with("\xFF\xFE") || source.starts_with("\xFE\xFF")) {
    return "The script was saved as UTF-16, and Studio needs UTF-8.";
  }
  size_t number = 0;
  for (const std::string_view line : Split(source, '\n')) {
    ++number;
    const std::string_view word = line.substr(0, line.find_first_of(" \r"));
    if (std::ranges::count(std::array{"<<<<<<<", "|||||||", "=======", ">>>>>>>"}, word) != 0) {
      return Concat("Line ", number, " still has the conflict marker ", word, ".");
    }
  }
  return "";
}

std::optional<std::string> EditMarkedSource(std::string_view marked_source) {
  const std::string editor = GitAnswer({"var", "GIT_EDITOR"});
  if (editor.empty()) {
    Print("There is no editor to start. Set the variable EDITOR, or git's core.editor.\n");
    return std::nullopt;
  }
  const TemporaryFolder folder = Checked(TemporaryFolder::Make());
  const std::string path = Checked(folder.Write("conflict.luau", marked_source));
  Print("Keep the lines that you want, delete the markers, save, and close the editor.\n");
  while (true) {
    // As for git, the editor is a line of shell, such as `code --wait`.
    const ProgramResult result =
        Checked(RunOnTerminal({"sh", "-c", editor + " \"$@\"", editor, path}));
    std::string source = WithoutEditorHabits(Exists(path) ? ReadFile(path) : "", marked_source);
    const std::string sign = result.status != 0
                                 ? Printable("The editor " + editor + " " + result.ending + ".")
                                 : UnfinishedSign(source);
    if (sign.empty()) return source;
    const std::optional<char> key =
        AskForKey(sign + "\n[e]dit again, [u]se it as it is, or [c]ancel? ", "euc");
    if (key == 'u') return source;
    if (key != 'e') return std::nullopt;
  }
}

}  // namespace gd::cli
