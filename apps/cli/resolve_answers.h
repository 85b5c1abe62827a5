#ifndef GOLDENDIFF_APPS_CLI_RESOLVE_ANSWERS_H_
#define GOLDENDIFF_APPS_CLI_RESOLVE_ANSWERS_H_

#include <map>
#include <optional>
#include <string>
#include <utility>

#include "apps/cli/git_operation.h"
#include "lib/goldendiff.h"

// What the user has decided about one file so far. It is kept in git's folder between runs, so
// that the file itself is written only once, when nothing is left to decide.
//
//   Answers answers = LoadAnswers(file);
//   answers.by_path["Car.Seat"] = GD_CHOICE_THEIRS;
//   SaveAnswers(file, answers);
namespace gd::cli {

struct Answers {
  std::optional<gd_choice> whole_file;
  std::map<std::string, gd_choice> by_path;  // As --ours and --theirs take them.
  std::map<std::string, std::pair<gd_choice, std::string>> by_key;  // With an edited source.

  bool empty() const { return !whole_file && by_path.empty() && by_key.empty(); }
};

// Gives none if they were for other versions of the file.
Answers LoadAnswers(const UnmergedFile& file);
void SaveAnswers(const UnmergedFile& file, const Answers& answers);
void ForgetAnswers(const std::string& path);

}  // namespace gd::cli

#endif  // GOLDENDIFF_APPS_CLI_RESOLVE_ANSWERS_H_
