#include "apps/cli/git.h"

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "apps/cli/command.h"
#include "apps/cli/process.h"
#include "base/os/folders.h"
#include "lib/goldendiff.hpp"

namespace gd::cli {
namespace {

std::string WithoutLineFeed(std::string text) {
  if (text.ends_with('\n')) text.pop_back();
  return text;
}

}  // namespace

std::string Git(std::vector<std::string> arguments, std::string_view input) {
  const auto command = std::ranges::find_if(arguments, [](const std::string& word) {
    return !word.starts_with('-') && word.find('=') == std::string::npos;
  });
  const std::string name = command != arguments.end() ? "git " + *command : "git";
  arguments.insert(arguments.begin(), "git");
  ProgramResult result = RunProgram(arguments, input);
  if (result.status != 0) throw Failure(name + " failed: " + WithoutLineFeed(result.errors));
  return std::move(result.output);
}

std::string GitLine(std::vector<std::string> arguments) {
  return WithoutLineFeed(Git(std::move(arguments)));
}

std::string GitAnswer(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), "git");
  ProgramResult result = RunProgram(arguments);
  return result.status == 0 ? WithoutLineFeed(std::move(result.output)) : "";
}

std::string ObjectId(const std::string& name) {
  return GitAnswer({"rev-parse", "--verify", "--quiet", "--end-of-options", name});
}

std::string GitPath(const std::string& name) { return GitLine({"rev-parse", "--git-path", name}); }

std::string LiteralPathspec(const std::string& path) { return ":(literal)" + path; }

std::string TopFolder() { return "./" + GitLine({"rev-parse", "--show-cdup"}); }

InTopFolder::InTopFolder() { std::filesystem::current_path(ToPath(TopFolder())); }

InTopFolder::~InTopFolder() {
  std::error_code ignored;  // Git removes a folder with its last file.
  std::filesystem::current_path(start_, ignored);
}

bool IsLfsPointer(std::string_view bytes) {
  constexpr size_t kMaxPointerSize = 1024;
  return bytes.size() < kMaxPointerSize &&
         bytes.starts_with("version https://git-lfs.github.com/spec/");
}

std::string FollowLfsPointer(std::string bytes, const std::string& path) {
  if (!IsLfsPointer(bytes)) return bytes;
  const std::string advice =
      path +
      ": this revision is in Git LFS, and its content is not here. Run `git lfs fetch --all`.";
  try {
    bytes = Git({"lfs", "smudge", "--", path}, bytes);
  } catch (const Failure& failure) {
    throw Failure(advice + "\n" + failure.what());
  }
  // Git LFS hands the pointer back if it is set to skip downloads.
  if (IsLfsPointer(bytes)) throw Failure(advice);
  return bytes;
}

goldendiff::Document DecodeRevision(std::string bytes, const std::string& path,
                                    const goldendiff::Options& options) {
  return goldendiff::Document::Decode(FollowLfsPointer(std::move(bytes), path), path, options);
}

}  // namespace gd::cli
