// `git resolve`, and the form of it that `git mergetool` starts.

#include <algorithm>
#include <cstdio>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "apps/cli/command.h"
#include "apps/cli/console.h"
#include "apps/cli/files.h"
#include "apps/cli/git.h"
#include "apps/cli/git_commands.h"
#include "apps/cli/git_objects.h"
#include "apps/cli/git_operation.h"
#include "apps/cli/git_settings.h"
#include "apps/cli/merge_commands.h"
#include "apps/cli/process.h"
#include "apps/cli/resolve_answers.h"
#include "apps/cli/resolve_board.h"
#include "apps/cli/resolve_dialogue.h"
#include "apps/cli/resolve_finish.h"
#include "apps/cli/resolve_server.h"
#include "apps/cli/resolve_session.h"
#include "apps/http/server.h"
#include "base/os/process.h"
#include "base/os/this_process.h"
#include "lib/goldendiff.hpp"

namespace gd::cli {
namespace {

// What --ours and --theirs say.
struct Winners {
  std::map<std::string, gd_choice> by_path;
  std::optional<gd_choice> elsewhere;

  bool empty() const { return by_path.empty() && !elsewhere; }
};

Winners WinnersOf(const Arguments& arguments) {
  Winners winners;
  for (const auto& [flag, choice] :
       {std::pair("ours", GD_CHOICE_OURS), std::pair("theirs", GD_CHOICE_THEIRS)}) {
    for (const std::string& path : arguments.Values(flag)) {
      if (winners.by_path.emplace(path, choice).first->second != choice) {
        throw UsageError("--ours and --theirs cannot both win " +
                         (path == "*" ? "everywhere. Give one of them a path." : "at " + path));
      }
    }
  }
  if (const auto everywhere = winners.by_path.extract("*")) winners.elsewhere = everywhere.mapped();
  return winners;
}

// One run of the command, over all of its files.
class ResolveRun {
 public:
  explicit ResolveRun(const Arguments& arguments)
      : server_(arguments.Has("browser") ? http::Listen(0) : nullptr),
        arguments_(arguments),
        winners_(WinnersOf(arguments)),
        can_ask_(IsTerminal(stdin) && IsTerminal(stdout)),
        given_options_(arguments.Has("config") ? std::optional(arguments.Options())
                                               : std::nullopt) {}

  ExitStatus Run(const std::vector<UnmergedFile>& files) {
    const InTopFolder in_top_folder;
    if (arguments_.Has("restart")) {
      for (const UnmergedFile& file : files) ForgetAnswers(file.path);
    }
    MatchPaths(files);
    if (!arguments_.Has("list")) {
      for (const UnmergedFile& file : files) PutBackInConflict(file);
    }
    Print(DescribeSides(operation_));
    if (server_) return RunInBrowser(files);
    ExitStatus status = kSuccess;
    for (const UnmergedFile& file : files) {
      try {
        if (quit_ || !Resolve(file)) status = std::max(status, kDifferent);
      } catch (const std::runtime_error& error) {
        PrintError(error.what());
        status = kError;
      }
    }
    Announce(NextStep(status));
    return status;
  }

 private:
  bool asks() const { return can_ask_ && winners_.empty() && !arguments_.Has("list"); }

  ResolveSession Open(const UnmergedFile& file) {
    return {file, operation_, objects_,
            given_options_ ? *given_options_ : arguments_.Options(file.path)};
  }

  ExitStatus RunInBrowser(const std::vector<UnmergedFile>& files) {
    ResolveBoard board(files, operation_, [&](const UnmergedFile& file) { return Open(file); });
    ServeResolvePage(*server_, board, !arguments_.Has("no-open"));
    Announce(board.Farewell());
    return board.finished() ? kSuccess : kDifferent;
  }

  // Refuses a mistyped path before anything is written, since the other side could win there.
  void MatchPaths(const std::vector<UnmergedFile>& files) {
    if (winners_.by_path.empty()) return;
    std::map<std::string, gd_choice> unmatched = winners_.by_path;
    for (const UnmergedFile& file : files) {
      ResolveSession session = Open(file);
      for (const auto& [path, choice] : winners_.by_path) {
        if (!session.HasConflictAt(path)) continue;
        paths_by_file_[file.path].emplace(path, choice);
        unmatched.erase(path);
      }
    }
    if (unmatched.empty()) return;
    throw Failure("there is no conflict at or below " + unmatched.begin()->first +
                  ". Spell the path as `goldendiff git resolve --list` does.");
  }

  // Returns whether nothing is left to do in the file.
  bool Resolve(const UnmergedFile& file) {
    std::optional<ResolveSession> session(Open(file));
    if (!session->answers().empty()) {
      Print(goldendiff::Printable(file.path) +
            ": your earlier answers still count. To forget them, add --restart.\n");
    }
    for (const auto& [path, choice] : paths_by_file_[file.path]) session->DecideAt(path, choice);
    if (winners_.elsewhere) session->DecideRest(*winners_.elsewhere);
    if (arguments_.Has("list")) {
      Print("\n" + DescribeConflicts(*session));
      return session->settled();
    }
    const auto ask = [&] {
      return asks() && !session->settled() ? AskAboutConflicts(*session) : Reply::kGoOn;
    };
    Reply reply = ask();
    if (reply == Reply::kFollowRename) {
      session.emplace(Open(session->FollowRename(session->FindNewName())));
      reply = ask();
    }
    if (reply == Reply::kGoOn && !session->settled()) {
      session->SaveAnswers();
      if (!asks()) Print("\n" + DescribeConflicts(*session));
      return false;
    }
    return Finish(*session, reply == Reply::kGoOn ? PermissionToWrite(*session) : reply);
  }

  Reply PermissionToWrite(ResolveSession& session) const {
    if (arguments_.Has("force") || session.working_file() == WorkingFile::kUntouched) {
      return Reply::kDropEdits;
    }
    session.SaveAnswers();
    if (can_ask_) return AskAboutEdits(session);
    Print(goldendiff::Printable(session.path()) +
          " has been changed since the merge, so it is left as it is:\n" + session.DescribeEdits() +
          "If you settled it in Studio, `git add` it. Otherwise run this on a terminal, to keep "
          "those changes,\nor add --force, to drop them.\n");
    return Reply::kSkipFile;
  }

  bool Finish(ResolveSession& session, Reply reply) {
    quit_ = reply == Reply::kQuit;
    if (quit_ || reply == Reply::kSkipFile) return false;
    Announce(FinishFile(session, reply));
    return true;
  }

  std::string NextStep(ExitStatus status) const {
    if (status == kError || (status == kSuccess && arguments_.Has("list"))) return "";
    if (status == kDifferent && asks()) {
      return "\nConflicts are left, and your answers are kept. To go on, run `goldendiff git "
             "resolve`.\nAdd --browser to see the versions side by side.\n";
    }
    if (status == kDifferent) {
      return "\nConflicts are left. To see them side by side, run `goldendiff git resolve "
             "--browser`.\nOr run it on a terminal with no flag, or add --ours or --theirs, for "
             "all or as --theirs=PATH.\n";
    }
    return DescribeNextStep(operation_);
  }

  const std::unique_ptr<http::Server> server_;  // Only with --browser.
  const Arguments& arguments_;
  const Winners winners_;
  const bool can_ask_;
  const std::optional<goldendiff::Options> given_options_;  // Read before the folder changes.
  const GitOperation operation_ = CurrentOperation();
  GitObjects objects_;
  std::map<std::string, std::map<std::string, gd_choice>> paths_by_file_;
  bool quit_ = false;
};

void CheckResolveFlags(const Arguments& arguments) {
  if (arguments.Has("list") && arguments.Has("restart")) {
    throw UsageError("--list changes nothing, so it and --restart exclude each other");
  }
  for (const std::string flag : {"list", "ours", "theirs", "force"}) {
    if (arguments.Has("browser") && arguments.Has(flag)) {
      throw UsageError("--browser asks you, so it and --" + flag + " exclude each other");
    }
  }
  if (arguments.Has("no-open") && !arguments.Has("browser")) {
    throw UsageError("--no-open needs --browser");
  }
}

// `git add` ends a conflict for git, also in a file that still holds the folder of conflicts.
std::vector<UnmergedFile> ListUnsettledFiles(const std::vector<std::string>& paths,
                                             const Arguments& arguments) {
  std::vector<UnmergedFile> files = ListUnmergedFiles(paths);
  const std::vector<UnmergedFile> added = ListAddedConflicts(paths);
  if (added.empty()) return files;
  GitObjects objects;
  for (const UnmergedFile& file : added) {
    const std::string object = ObjectId(":0:" + file.path);
    // Git's record of a conflict outlasts the commit, but what git was doing is then unknown.
    if (object.empty() || object == ObjectId("HEAD:" + file.path)) continue;
    const goldendiff::Options options = arguments.Options(TopFolder() + file.path);
    if (objects.Decode(object, file.path, options).has_conflicts()) files.push_back(file);
  }
  return files;
}

ExitStatus RunResolve(const Arguments& arguments) {
  CheckResolveFlags(arguments);
  for (const std::string& operand : arguments.operands()) {
    if (!ListUnsettledFiles({operand}, arguments).empty()) continue;
    const bool may_be_instance = !Exists(operand) && !WinnersOf(arguments).empty();
    throw Failure(operand + ": git has no Roblox file in conflict here." +
                  (may_be_instance ? " For an instance, write --ours=PATH or --theirs=PATH." : ""));
  }
  const std::vector<UnmergedFile> files = ListUnsettledFiles(arguments.operands(), arguments);
  if (files.empty()) {
    Print("No Roblox file is in conflict.\n");
    return kSuccess;
  }
  IgnoreBrokenPipes();
  return ResolveRun(arguments).Run(files);
}

// Git has one merge tool for all files, so any other file goes to the tool that git would have
// used.
ExitStatus RunMergeTool(const Arguments& arguments) {
  const std::string& path = arguments.operands()[0];
  if (HasModelExtension(path)) return RunResolve(arguments);
  const std::string tools = GitAnswer({"config", "--get-all", "merge.tool"});
  std::string tool;
  for (const std::string_view name : Split(tools, '\n')) {
    if (name != kMergeToolName) tool = name;
  }
  const ProgramResult result = Checked(
      RunOnTerminal({"git", "-c", "merge.tool=" + tool, "-c", "merge.guitool=", "-c",
                     "mergetool.keepBackup=false", "mergetool", "--", LiteralPathspec(path)}));
  return result.status == 0 ? kSuccess : kDifferent;
}

std::vector<Flag> DecidingFlags() {
  std::vector<Flag> flags = WinnerFlags();
  for (Flag& flag : flags) flag.sets_option = false;  // The session sets them, file by file.
  return flags;
}

}  // namespace

Command GitResolveCommand() {
  return {
      .name = "git resolve",
      .summary = "Settle the conflicts of a merge, rebase, cherry-pick or stash pop",
      .details =
          "It shows each conflict and asks: ours, theirs, both, or edit the script. With --browser "
          "it shows the versions side by side, in 3D where it can. It first says whose work ours "
          "and theirs are. Answers are kept between runs. When a file has no conflict left, it is "
          "written and staged. Work done in Studio since the merge is never replaced without "
          "asking. The exit status is 1 while conflicts are left.\n"
          "  goldendiff git resolve --browser\n"
          "  goldendiff git resolve lobby.rbxl --ours --theirs=Workspace.Car",
      .operands = {{"FILE", "A file in conflict, or a folder (default: all)", Operand::kAny}},
      .flags = JoinFlags({{{"browser", "", "Show the conflicts in your web browser, and ask there"},
                           {"no-open", "", "With --browser, only print the link"},
                           {"list", "", "Print the conflicts that are left, and change nothing"}},
                          DecidingFlags(),
                          {{"restart", "", "Forget the answers of earlier runs"},
                           {"force", "", "Drop work done since the merge, and keep a copy"}},
                          ConfigFlags(),
                          LimitFlags()}),
      .run = RunResolve};
}

Command GitMergeToolCommand() {
  return {.name = "git merge-tool",
          .details = "`git mergetool` calls this for each file in conflict.",
          .operands = {{"FILE", "$MERGED"}},
          .flags = JoinFlags({ConfigFlags(), LimitFlags()}),
          .run = RunMergeTool};
}

}  // namespace gd::cli
