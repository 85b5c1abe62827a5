#include "apps/cli/revision_file.h"

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "apps/cli/command.h"
#include "apps/cli/files.h"
#include "apps/cli/git.h"
#include "apps/cli/git_objects.h"
#include "base/os/folders.h"
#include "lib/goldendiff.hpp"

namespace gd::cli {
namespace {

// A revision may hold colons too: `:2` is a stage of the index, and `main@{10:30}` a time.
size_t FindRevisionEnd(std::string_view operand) {
  if (operand.size() > 3 && operand[0] == ':' && operand[2] == ':') return 2;
  bool in_braces = false;
  for (size_t index = 0; index < operand.size(); ++index) {
    if (operand[index] == '{' || operand[index] == '}') in_braces = operand[index] == '{';
    if (operand[index] == ':' && !in_braces) return index;
  }
  return std::string_view::npos;
}

bool StartsWithDrive(const std::string& operand) {
  return ToPath(operand).has_root_name() || operand.substr(1, 2) == ":\\" ||
         operand.substr(1, 2) == ":/";
}

[[noreturn]] void FailForMissing(const RevisionFile& file) {
  const std::string start = file.operand + ": no such file, and ";
  try {
    Git({"rev-parse", "--git-dir"});
  } catch (const Failure& failure) {
    throw Failure(start + "it cannot be REV:FILE here.\n" + failure.what());
  }
  if (file.revision.empty() || file.revision.starts_with(':')) {
    throw Failure(start + "the index has no " + file.path);
  }
  if (ObjectId(file.revision).empty()) {
    throw Failure(start + "git knows no revision " + file.revision);
  }
  throw Failure(start + "the revision " + file.revision + " has no " + file.path +
                ". If the file had another name then, `goldendiff log` shows it.");
}

}  // namespace

std::optional<RevisionFile> AsRevisionFile(const std::string& operand) {
  const size_t colon = FindRevisionEnd(operand);
  if (colon == std::string::npos || colon + 1 == operand.size()) return std::nullopt;
  if (StartsWithDrive(operand) || Exists(operand)) return std::nullopt;
  const std::u8string with_slashes = ToPath(operand.substr(colon + 1)).generic_u8string();
  RevisionFile file{operand, operand.substr(0, colon), {with_slashes.begin(), with_slashes.end()}};
  file.object = ObjectId(file.revision + ":" + file.path);
  if (file.path.starts_with("./") || file.path.starts_with("../")) return file;
  if (file.object.empty()) {
    file.object = ObjectId(file.revision + ":./" + file.path);
  } else {
    file.path.insert(0, GitLine({"rev-parse", "--show-cdup"}));
  }
  return file;
}

goldendiff::Document OpenRevisionFile(const RevisionFile& file,
                                      const goldendiff::Options& options) {
  if (file.object.empty()) FailForMissing(file);
  std::optional<std::string> bytes = GitObjects().Find(file.object);
  if (!bytes) {
    throw Failure(file.operand + " is a folder. To compare all the files of a revision, run: " +
                  "goldendiff git diff " + file.revision);
  }
  return DecodeRevision(*std::move(bytes), file.operand, options);
}

}  // namespace gd::cli
