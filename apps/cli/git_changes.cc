#include "apps/cli/git_changes.h"

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "apps/cli/command.h"
#include "apps/cli/files.h"
#include "apps/cli/git.h"
#include "apps/cli/git_objects.h"

namespace gd::cli {
namespace {

// Each record is ":old_mode new_mode old_object new_object status", and one path or two.
std::vector<ChangedFile> ParseChanges(std::string_view listing) {
  const std::vector<std::string_view> fields = Split(listing, '\0');
  std::vector<ChangedFile> files;
  for (size_t index = 0; index < fields.size(); ++index) {
    const std::vector<std::string_view> words = Split(fields[index], ' ');
    if (words.size() != 5) throw Failure("give git at most two revisions to compare");
    const char status = words[4].at(0);
    ChangedFile file{{std::string(fields.at(++index)), std::string(words[2])}};
    if (status == 'R' || status == 'C') ++index;
    file.new_side = {std::string(fields.at(index)), std::string(words[3])};
    file.unmerged = status == 'U';
    // A link or a submodule is no Roblox file, whatever its name.
    if (!words[0].starts_with(":100")) file.old_side.path.clear();
    if (!words[1].starts_with("100") && !file.unmerged) file.new_side.path.clear();
    for (std::string* path : {&file.old_side.path, &file.new_side.path}) {
      if (!HasModelExtension(*path)) path->clear();
    }
    if (!file.old_side.path.empty() || !file.new_side.path.empty()) files.push_back(file);
  }
  return files;
}

}  // namespace

std::vector<ChangedFile> ListChangedFiles(const std::vector<std::string>& arguments,
                                          const std::vector<std::string>& pathspecs) {
  std::vector<std::string> command{"diff",           "--raw",         "-z",        "--no-abbrev",
                                   "--find-renames", "--no-relative", "--no-color"};
  command.insert(command.end(), arguments.begin(), arguments.end());
  command.emplace_back("--");
  command.insert(command.end(), pathspecs.begin(), pathspecs.end());
  if (pathspecs.empty()) {
    for (const std::string_view pattern : kRobloxPatterns) {
      command.push_back(":(top,icase)" + std::string(pattern));
    }
  }
  return ParseChanges(Git(command));
}

std::string ReadRevision(const PathAndObject& revision, GitObjects& objects) {
  if (revision.path.empty()) return "";
  const bool in_working_tree = revision.object.find_first_not_of('0') == std::string::npos;
  return in_working_tree ? ReadFile("./" + revision.path) : objects.Read(revision.object);
}

}  // namespace gd::cli
