#include "apps/cli/resolve_answers.h"

#include <filesystem>
#include <nlohmann/json.hpp>
#include <string>
#include <system_error>

#include "apps/cli/command.h"
#include "apps/cli/files.h"
#include "apps/cli/git.h"
#include "base/md5.h"
#include "base/os/folders.h"

namespace gd::cli {
namespace {

// Empty outside a repository, where other tools may call the merge driver.
std::string AnswersPath(const std::string& path) {
  const std::string name = "goldendiff/answers-" + Md5Hex(path);
  return GitAnswer({"rev-parse", "--git-path", name});
}

}  // namespace

Answers LoadAnswers(const UnmergedFile& file) {
  Answers answers;
  const std::string path = AnswersPath(file.path);
  if (!Exists(path)) return answers;
  try {
    const nlohmann::json saved = nlohmann::json::from_cbor(ReadFile(path));
    if (saved.at("objects") != nlohmann::json(file.objects)) return answers;
    if (saved.contains("whole_file")) answers.whole_file = saved["whole_file"].get<gd_choice>();
    saved.at("by_path").get_to(answers.by_path);
    saved.at("by_key").get_to(answers.by_key);
  } catch (const nlohmann::json::exception&) {
    throw Failure(path + ": the answers kept here for " + file.path +
                  " are damaged. Run `goldendiff git resolve --restart`.");
  }
  return answers;
}

// As CBOR, since a script need not be UTF-8.
void SaveAnswers(const UnmergedFile& file, const Answers& answers) {
  if (answers.empty()) return ForgetAnswers(file.path);
  nlohmann::json saved{
      {"objects", file.objects}, {"by_path", answers.by_path}, {"by_key", answers.by_key}};
  if (answers.whole_file) saved["whole_file"] = *answers.whole_file;
  std::string bytes;
  nlohmann::json::to_cbor(saved, bytes);
  WriteWithFolders(AnswersPath(file.path), bytes);
}

void ForgetAnswers(const std::string& path) {
  std::error_code ignored;
  std::filesystem::remove(ToPath(AnswersPath(path)), ignored);
}

}  // namespace gd::cli
