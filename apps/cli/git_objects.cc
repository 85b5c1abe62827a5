#include "apps/cli/git_objects.h"

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "apps/cli/command.h"
#include "apps/cli/git.h"
#include "apps/cli/process.h"
#include "lib/goldendiff.hpp"

namespace gd::cli {

GitObjects::GitObjects() : batch_(Checked(Coprocess::Start({"git", "cat-file", "--batch"}))) {}

std::optional<std::string> GitObjects::Find(const std::string& name) {
  // A request is one line, so a path with a line break is asked for by its id.
  const bool is_one_line = name.find_first_of("\r\n") == std::string::npos;
  Check(batch_.Write((is_one_line ? name : ObjectId(name)) + "\n"));
  // The answer is "id type size" and the content, or the request and why it has no content.
  const std::string header = Checked(batch_.ReadLine());
  const std::vector<std::string_view> words = Split(header, ' ');
  if (words.size() != 3 || words[2].find_first_not_of("0123456789") != std::string_view::npos) {
    return std::nullopt;
  }
  std::string bytes = Checked(batch_.Read(std::stoull(std::string(words[2]))));
  Checked(batch_.ReadLine());
  if (words[1] != "blob") return std::nullopt;
  return bytes;
}

std::string GitObjects::Read(const std::string& name) {
  std::optional<std::string> bytes = Find(name);
  if (!bytes) throw Failure(name + ": git has no such file");
  return *std::move(bytes);
}

goldendiff::Document GitObjects::Decode(const std::string& name, const std::string& path,
                                        const goldendiff::Options& options) {
  return DecodeRevision(name.empty() ? "" : Read(name), path, options);
}

}  // namespace gd::cli
