#include "apps/cli/resolve_dialogue.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "apps/cli/console.h"
#include "apps/cli/script_editor.h"
#include "apps/cli/terminal.h"
#include "base/text.h"
#include "lib/goldendiff.hpp"

namespace gd::cli {
namespace {

using ConflictSpan = std::span<const goldendiff::Conflict>;

class Menu {
 public:
  Menu& Add(char key, std::string_view meaning, bool offered = true) {
    if (!offered) return *this;
    keys_ += key;
    Append(lines_, "  [", std::string(1, key), "] ", goldendiff::Printable(meaning), "\n");
    return *this;
  }
  // Every menu can be left. Ctrl-C and the end of the input are 'q'.
  char Ask() {
    Add('s', "skip it for now").Add('q', "quit; your answers so far are kept");
    return AskForKey(lines_ + "Your choice? ", keys_).value_or('q');
  }

 private:
  std::string keys_, lines_;
};

gd_choice ChoiceOfKey(char key) {
  if (key == 'b') return GD_CHOICE_BOTH;
  return key == 'o' ? GD_CHOICE_OURS : GD_CHOICE_THEIRS;
}

std::string ConflictCount(size_t count) {
  return Concat(count, count == 1 ? " conflict" : " conflicts");
}

std::string DescribeFileConflict(const ResolveSession& session, const std::string& new_name) {
  const auto changes = [&](MergeSide from, MergeSide to) {
    return goldendiff::Diff(session.version(from), session.version(to)).Report();
  };
  const std::string path = goldendiff::Printable(session.path());
  if (session.file_conflict() == FileConflict::kBothAdded) {
    return path + ": both sides added this file, and they differ. From ours to theirs:\n" +
           changes(kOurs, kTheirs);
  }
  const bool ours_removed = session.file_conflict() == FileConflict::kOursRemoved;
  const MergeSide removing = ours_removed ? kOurs : kTheirs,
                  keeping = ours_removed ? kTheirs : kOurs;
  if (session.version(kBase).encoding() == GD_ENCODING_NONE) {
    return Concat(path, ": only ", kMergeSideNames[keeping], " has a file of this name.\n");
  }
  std::string text = Concat(path, ": ", kMergeSideNames[removing], " removed this file, and ",
                            kMergeSideNames[keeping], " changed it:\n", changes(kBase, keeping));
  if (!new_name.empty()) {
    Append(text, "It seems that ", kMergeSideNames[removing], " renamed it to ",
           goldendiff::Printable(new_name), ".\n");
  }
  return text;
}

std::string DescribeWorkingFile(ResolveSession& session) {
  if (session.working_file() == WorkingFile::kUntouched) return "";
  return goldendiff::Printable(session.path()) + " has been changed since the merge. " +
         (session.working_file() == WorkingFile::kFinished
              ? "If you settled it in Studio, `git add` it.\n"
              : "Nothing replaces that work unless you say so.\n");
}

Reply AskAboutFile(ResolveSession& session) {
  const FileConflict conflict = session.file_conflict();
  const std::string new_name = session.FindNewName();
  Print("\n" + DescribeFileConflict(session, new_name));
  const auto outcome = [&](FileConflict removal) {
    return conflict == removal ? "): remove the file" : "): take its file whole";
  };
  const GitOperation& operation = session.operation();
  const char key =
      Menu()
          .Add('o', "ours (" + operation.ours.label + outcome(FileConflict::kOursRemoved))
          .Add('t', "theirs (" + operation.theirs.label + outcome(FileConflict::kTheirsRemoved))
          .Add('b', "both: one file with the instances of both",
               conflict == FileConflict::kBothAdded)
          .Add('b', "both: merge the changes into " + new_name,
               !new_name.empty() && session.working_file() == WorkingFile::kUntouched)
          .Ask();
  if (key == 'q') return Reply::kQuit;
  if (key == 's') return Reply::kGoOn;
  if (key == 'b' && !new_name.empty()) return Reply::kFollowRename;
  session.DecideFile(ChoiceOfKey(key));
  session.SaveAnswers();
  return Reply::kGoOn;
}

// Goes through the conflicts of one file. Those with one cause get one question.
class ConflictQuestions {
 public:
  explicit ConflictQuestions(ResolveSession& session) : session_(session) {}

  Reply Run() {
    // Each answer can change the list.
    while (true) {
      const std::vector<goldendiff::Conflict> conflicts = session_.Conflicts();
      const auto is_skipped = [&](const auto& conflict) {
        return skipped_.contains(conflict.key());
      };
      const auto first = std::ranges::find_if_not(conflicts, is_skipped);
      if (first == conflicts.end()) return Reply::kGoOn;
      const auto last = std::find_if(first + 1, conflicts.end(), [&](const auto& conflict) {
        return conflict.group() != first->group() || is_skipped(conflict) ||
               apart_.contains(first->key());
      });
      Print(Concat("\n", goldendiff::Printable(session_.path()), ": ",
                   ConflictCount(conflicts.size()), " left\n"));
      if (!Ask({first, last})) return Reply::kQuit;
    }
  }

 private:
  // Returns false to quit.
  bool Ask(ConflictSpan group) {
    Print(group[0].Report(group.size()));
    const auto all_offer = [&](gd_choice choice) {
      return std::ranges::all_of(group, [&](const auto& each) { return each.Offers(choice); });
    };
    const bool is_script = all_offer(GD_CHOICE_SOURCE);
    const GitOperation& operation = session_.operation();
    const char key =
        Menu()
            .Add('o', "ours (" + operation.ours.label + ")")
            .Add('t', "theirs (" + operation.theirs.label + ")")
            .Add('b', is_script ? "both: ours' lines, then theirs'" : "both",
                 all_offer(GD_CHOICE_BOTH))
            .Add('e', Concat("edit the script ", group[0].path()), is_script)
            .Add('i', Concat("decide these ", group.size(), " individually"), group.size() > 1)
            .Ask();
    if (key == 'q') return false;
    if (key == 'e') {
      if (std::optional<std::string> source = EditMarkedSource(group[0].marked_source())) {
        session_.Decide(group[0], GD_CHOICE_SOURCE, *std::move(source));
      }
    } else if (key == 's' || key == 'i') {
      for (const auto& conflict : group) (key == 's' ? skipped_ : apart_).emplace(conflict.key());
    } else {
      for (const auto& conflict : group) session_.Decide(conflict, ChoiceOfKey(key));
    }
    session_.SaveAnswers();
    return true;
  }

  ResolveSession& session_;
  std::set<std::string, std::less<>> skipped_, apart_;  // By key.
};

void ShowEdits(ResolveSession& session) {
  Print("\n" + goldendiff::Printable(session.path()) + " has been changed since the merge:\n" +
        session.DescribeEdits());
}

constexpr std::string_view kStageMeaning = "add the file as it is: I settled it in Studio";

}  // namespace

std::string DescribeSides(const GitOperation& operation) {
  return "Ours is " + goldendiff::Printable(operation.ours.description) + ".\nTheirs is " +
         goldendiff::Printable(operation.theirs.description) + ".\n";
}

std::string DescribeConflicts(ResolveSession& session) {
  std::string text;
  if (session.file_conflict() != FileConflict::kNone) {
    text = DescribeFileConflict(session, session.FindNewName());
  } else {
    const std::vector<goldendiff::Conflict> conflicts = session.Conflicts();
    text = Concat(goldendiff::Printable(session.path()), ": ", ConflictCount(conflicts.size()),
                  " left\n", conflicts.empty() ? "" : conflicts[0].Report(conflicts.size()));
  }
  return text + DescribeWorkingFile(session);
}

Reply AskAboutConflicts(ResolveSession& session) {
  if (session.working_file() == WorkingFile::kFinished) {
    ShowEdits(session);
    const char key = Menu().Add('a', kStageMeaning).Add('c', "show me the conflicts first").Ask();
    if (key == 'a') return Reply::kStageWorkingFile;
    if (key != 'c') return key == 'q' ? Reply::kQuit : Reply::kGoOn;
  } else {
    Print(DescribeWorkingFile(session));
  }
  if (session.file_conflict() != FileConflict::kNone) {
    if (const Reply reply = AskAboutFile(session); reply != Reply::kGoOn) return reply;
  }
  return ConflictQuestions(session).Run();
}

Reply AskAboutEdits(ResolveSession& session) {
  ShowEdits(session);
  const bool can_keep = session.CanKeepEdits();
  const bool is_finished = session.working_file() == WorkingFile::kFinished;
  if (!can_keep && !is_finished) {
    Print(
        "These changes cannot be combined with your answers. To keep them, settle the conflicts in "
        "Studio,\ndelete the folder GoldendiffConflicts, save, and `git add` the file.\n");
  }
  switch (Menu()
              .Add('k', "keep these changes, and apply my answers too", can_keep)
              .Add('a', kStageMeaning, is_finished)
              .Add('d', "drop these changes; a copy of the file is kept")
              .Ask()) {
    case 'k':
      return Reply::kKeepEdits;
    case 'a':
      return Reply::kStageWorkingFile;
    case 'd':
      return Reply::kDropEdits;
    case 's':
      return Reply::kSkipFile;
    default:
      return Reply::kQuit;
  }
}

}  // namespace gd::cli
