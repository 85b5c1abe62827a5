#include "apps/cli/resolve_board.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "apps/cli/command.h"
#include "apps/cli/resolve_answers.h"
#include "apps/cli/resolve_finish.h"
#include "apps/cli/script_editor.h"
#include "base/utf8.h"
#include "lib/goldendiff.hpp"

namespace gd::cli {
namespace {

// Each list is in the order of its enum.
constexpr std::array<std::string_view, 4> kChoiceWords{"ours", "theirs", "both", "source"};
constexpr std::array<std::string_view, 4> kFileConflictWords{"", "both-added", "ours-removed",
                                                             "theirs-removed"};
constexpr std::array<std::string_view, 3> kWorkingFileWords{"untouched", "edited", "finished"};

template <size_t kSize>
int IndexOfWord(const std::array<std::string_view, kSize>& words, const nlohmann::json& word) {
  const auto found = std::ranges::find(words, word.get<std::string>());
  if (found == words.end()) throw Failure("the page sent an unknown word: " + word.dump());
  return static_cast<int>(found - words.begin());
}

bool IsWholeUtf8(std::string_view bytes) {
  while (!bytes.empty() && FirstCharacter(bytes).size != 0) {
    bytes.remove_prefix(FirstCharacter(bytes).size);
  }
  return bytes.empty();
}

// Each conflict as the last round that has it shows it, so with the most answers applied.
std::map<std::string, goldendiff::Conflict> ConflictsByKey(ResolveSession& session) {
  std::map<std::string, goldendiff::Conflict> conflicts;
  for (const goldendiff::Merge& round : session.Rounds()) {
    for (const goldendiff::Conflict& conflict : round.Conflicts()) {
      conflicts.insert_or_assign(std::string(conflict.key()), conflict);
    }
  }
  return conflicts;
}

// The conflicts that are open or answered, in groups. One that an answer made needless is left out.
nlohmann::json ListQuestions(ResolveSession& session) {
  const std::vector<goldendiff::Merge>& rounds = session.Rounds();
  std::set<std::string, std::less<>> unlisted;
  for (const goldendiff::Conflict& conflict : session.Conflicts()) unlisted.emplace(conflict.key());
  const auto& answers = session.answers().by_key;
  for (const auto& [key, answer] : answers) unlisted.insert(key);

  nlohmann::json questions = nlohmann::json::array();
  for (const goldendiff::Merge& round : rounds) {
    nlohmann::json report =
        nlohmann::json::parse(round.Report(goldendiff::Options().Set("format", "json")));
    auto facts = report.at("conflicts").begin();
    std::optional<uint32_t> group;
    for (const goldendiff::Conflict& conflict : round.Conflicts()) {
      nlohmann::json listed = std::move(*facts++);
      const std::string key(conflict.key());
      if (unlisted.erase(key) == 0) continue;
      listed["path"] = conflict.path();
      const auto answer = answers.find(key);
      listed["answer"] = answer != answers.end() ? kChoiceWords.at(answer->second.first) : "";
      if (std::exchange(group, conflict.group()) != conflict.group()) {
        questions.push_back(nlohmann::json::array());
      }
      questions.back().push_back(std::move(listed));
    }
  }
  return questions;
}

}  // namespace

ResolveBoard::ResolveBoard(const std::vector<UnmergedFile>& files, GitOperation operation,
                           Opener open)
    : operation_(std::move(operation)), open_(std::move(open)) {
  for (const UnmergedFile& file : files) entries_.push_back({file});
}

bool ResolveBoard::finished() const {
  return std::ranges::none_of(entries_, [](const Entry& entry) { return entry.outcome.empty(); });
}

std::string ResolveBoard::Farewell() const {
  if (!finished()) {
    return "Conflicts are left, and your answers are kept. To go on, run `goldendiff git resolve "
           "--browser`.\n";
  }
  return git_moved_on_ ? "`git status` says what to do next.\n" : DescribeNextStep(operation_);
}

void ResolveBoard::Close() {
  views_.reset();
  session_.reset();
}

// The page may stay open for long, while the user works with Studio or git.
void ResolveBoard::NoticeOutsideChanges(size_t file) {
  Entry& entry = entries_.at(file);
  if (!entry.outcome.empty()) return;
  if (!Session(file).IsStillInConflict()) {
    entry.outcome = goldendiff::Printable(entry.file.path) +
                    ": git no longer has this conflict, so the file is left as it is.\n";
    Announce(entry.outcome);
    git_moved_on_ = true;
    Close();
  } else if (Session(file).WasSavedMeanwhile()) {
    Close();
  }
}

ResolveSession& ResolveBoard::Session(size_t file) {
  const Entry& entry = entries_.at(file);
  if (!entry.outcome.empty()) throw Failure(entry.outcome);
  if (!session_ || open_file_ != file) {
    Close();
    session_.emplace(open_(entry.file));
    open_file_ = file;
    ++opening_;
  }
  return *session_;
}

const SideViews& ResolveBoard::Views(size_t file) {
  const ResolveSession& session = Session(file);
  if (!views_) views_.emplace(session);
  return *views_;
}

nlohmann::json ResolveBoard::DescribeFile(size_t file) {
  ResolveSession& session = Session(file);
  const Answers& answers = session.answers();
  const WorkingFile working = session.working_file();
  const nlohmann::json questions = ListQuestions(session);
  return {{"opening", opening_},
          {"questions", questions},
          {"fileConflict", kFileConflictWords.at(static_cast<size_t>(session.file_question()))},
          {"fileAnswer", answers.whole_file ? kChoiceWords.at(*answers.whole_file) : ""},
          {"newName", working == WorkingFile::kUntouched ? session.FindNewName() : ""},
          {"hasAnswers", !answers.empty()},
          {"pathAnswers", answers.by_path.size()},
          {"settled", session.settled()},
          {"warnings", session.settled() ? session.Warnings() : std::vector<std::string>()},
          {"working", kWorkingFileWords.at(static_cast<size_t>(working))},
          {"edits", working == WorkingFile::kUntouched ? "" : session.DescribeEdits()},
          {"canKeepEdits", session.settled() && session.CanKeepEdits()}};
}

nlohmann::json ResolveBoard::State(size_t file) {
  nlohmann::json state{{"index", file}, {"file", nullptr}, {"error", ""}};
  try {
    NoticeOutsideChanges(file);
    if (entries_.at(file).outcome.empty()) state["file"] = DescribeFile(file);
  } catch (const std::runtime_error& error) {
    state["error"] = error.what();
  }
  for (const auto& [side, name] :
       {std::pair("ours", operation_.ours), std::pair("theirs", operation_.theirs)}) {
    state[side] = {{"label", name.label}, {"description", name.description}};
  }
  for (const Entry& entry : entries_) {
    state["files"].push_back({{"path", entry.file.path}, {"outcome", entry.outcome}});
  }
  state["farewell"] = finished() ? Farewell() : "";
  return state;
}

std::string ResolveBoard::Report(size_t file, MergeSide side) { return Views(file).Report(side); }

nlohmann::json ResolveBoard::Locate(const nlohmann::json& request) {
  const SideViews& views = Views(request.at("file"));
  const auto version = static_cast<MergeSide>(IndexOfWord(kMergeSideNames, request.at("side")));
  const gd_instance id = request.at("instance");
  if (id >= Session(request.at("file")).version(version).instance_count()) {
    throw Failure("the page asked for an instance that the file lacks");
  }
  return {{"ours", views.PathIn(kOurs, version, id)},
          {"theirs", views.PathIn(kTheirs, version, id)}};
}

nlohmann::json ResolveBoard::Source(const nlohmann::json& request) {
  ResolveSession& session = Session(request.at("file"));
  const auto conflicts = ConflictsByKey(session);
  const std::string key = request.at("key");
  const auto answer = session.answers().by_key.find(key);
  const bool is_edited =
      answer != session.answers().by_key.end() && answer->second.first == GD_CHOICE_SOURCE;
  const std::string_view source =
      is_edited ? std::string_view(answer->second.second) : conflicts.at(key).marked_source();
  if (!IsWholeUtf8(source)) {
    throw Failure(
        "This script has bytes that are not UTF-8, which a browser would change. Choose a side, or "
        "run `goldendiff git resolve` on a terminal to edit it.");
  }
  return source;
}

void ResolveBoard::Decide(const nlohmann::json& request) {
  ResolveSession& session = Session(request.at("file"));
  std::optional<gd_choice> choice;
  if (const std::string word = request.at("choice"); !word.empty()) {
    choice = IndexOfWord(kChoiceWords, word);
  }
  if (!request.contains("keys")) {
    const FileConflict question = session.file_question();
    if (question == FileConflict::kNone || choice == GD_CHOICE_SOURCE ||
        (choice == GD_CHOICE_BOTH && question != FileConflict::kBothAdded)) {
      throw Failure("That choice is not on offer for this file.");
    }
    session.DecideFile(choice);
    return session.SaveAnswers();
  }
  const std::string source = request.value("source", "");
  if (choice == GD_CHOICE_SOURCE && !request.value("insists", false)) {
    if (const std::string sign = UnfinishedSign(source); !sign.empty()) throw Failure(sign);
  }
  const auto conflicts = ConflictsByKey(session);
  const std::vector<std::string> keys = request.at("keys");
  for (const std::string& key : keys) {
    if (!conflicts.contains(key) || (choice && !conflicts.at(key).Offers(*choice))) {
      throw Failure("That choice is not on offer for this conflict. Reload the page.");
    }
  }
  for (const std::string& key : keys) {
    if (choice) {
      session.Decide(conflicts.at(key), *choice, source);
    } else {
      session.Undecide(conflicts.at(key));
    }
  }
  session.SaveAnswers();
}

void ResolveBoard::Restart(size_t file) {
  ForgetAnswers(entries_.at(file).file.path);
  Close();
}

void ResolveBoard::Save(const nlohmann::json& request) {
  constexpr std::array<std::string_view, 4> kWays{"write", "keep-edits", "stage", "rename"};
  constexpr std::array kReplies{Reply::kDropEdits, Reply::kKeepEdits, Reply::kStageWorkingFile,
                                Reply::kFollowRename};
  const Reply reply = kReplies.at(IndexOfWord(kWays, request.at("way")));
  const size_t file = request.at("file");
  NoticeOutsideChanges(file);
  Entry& entry = entries_[file];
  if (!entry.outcome.empty()) return;
  ResolveSession& session = Session(file);
  if (request.at("opening") != opening_) {
    throw Failure("The file has changed since this page showed it, so nothing was saved.");
  }
  const std::string new_name = reply == Reply::kFollowRename ? session.FindNewName() : "";
  if (!new_name.empty()) {
    entry.file = session.FollowRename(new_name);
  } else if (reply == Reply::kStageWorkingFile
                 ? session.working_file() == WorkingFile::kFinished
                 : reply != Reply::kFollowRename && session.settled()) {
    entry.outcome = FinishFile(session, reply);
    Announce(entry.outcome);
  } else {
    throw Failure("Conflicts are left in this file, so nothing was saved.");
  }
  Close();
}

}  // namespace gd::cli
