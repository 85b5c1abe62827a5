#include "apps/cli/git.h"

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "apps/cli/command.h"
#include "apps/cli/process.h"
#include "lib/goldendiff.hpp"

namespace gd::cli {
namespace {

std::string WithoutLineFeed(std::string text) {
  if (text.ends_with('\n')) text.pop_back();
  return text;
}

}  // namespace

std::string Git(std::vector<std::string> arguments, std::string_view input) {
  const std::string name = "git " + arguments[0];
  arguments.insert(arguments.begin(), "git");
  ProgramResult result = RunProgram(arguments, input);
  if (result.status != 0) throw Failure(name + " failed: " + WithoutLineFeed(result.errors));
  return std::move(result.output);
}

std::string GitLine(std::vector<std::string> arguments) {
  return WithoutLineFeed(Git(std::move(arguments)));
}

bool IsLfsPointer(std::string_view bytes) {
  constexpr size_t kMaxPointerSize = 1024;
  return bytes.size() < kMaxPointerSize &&
         bytes.starts_with("version https://git-lfs.github.com/spec/");
}

goldendiff::Document DecodeRevision(std::string bytes, const std::string& path,
                                    const goldendiff::Options& options) {
  if (IsLfsPointer(bytes)) {
    try {
      bytes = Git({"lfs", "smudge", "--", path}, bytes);
    } catch (const Failure& failure) {
      throw Failure(path + ": this revision is in Git LFS, and its content is not here. " +
                    "Run `git lfs fetch --all`.\n" + failure.what());
    }
  }
  return goldendiff::Document::Decode(bytes, path, options);
}

}  // namespace gd::cli
