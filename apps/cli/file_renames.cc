#include "apps/cli/file_renames.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "apps/cli/command.h"
#include "apps/cli/files.h"
#include "apps/cli/git.h"
#include "apps/cli/git_objects.h"
#include "base/os/folders.h"
#include "base/text.h"
#include "lib/goldendiff.hpp"

namespace gd::cli {
namespace {

// A commit may delete thousands of models, and each candidate costs a diff.
constexpr size_t kMaxRenameCandidateCount = 8;

// How much of the larger file is instances that the other has too, under the same name.
double SharedPart(const goldendiff::Diff& diff) {
  const goldendiff::Document old_file = diff.document(GD_OLD), new_file = diff.document(GD_NEW);
  double count = 0;
  for (gd_instance id = 0; id < old_file.instance_count(); ++id) {
    const goldendiff::Instance partner = new_file.instance(diff.Partner(GD_OLD, id));
    if (partner && partner.name() == old_file.instance(id).name()) ++count;
  }
  return count / std::max({old_file.instance_count(), new_file.instance_count(), 1U});
}

}  // namespace

std::string NameBefore(const std::string& parent, const std::string& commit,
                       const std::string& path, const goldendiff::Options& options) {
  // Each record is "D" and a path, or "R" with a score and two paths.
  const std::string listing = Git({"diff-tree", "-r", "-z", "--find-renames", "--diff-filter=DR",
                                   "--name-status", parent, commit});
  const std::vector<std::string_view> fields = Split(listing, '\0');
  std::vector<std::string> deleted;
  for (size_t index = 0; index < fields.size(); index += 2) {
    std::string old_path(fields.at(index + 1));
    if (fields[index] == "D") {
      if (HasModelExtension(old_path)) deleted.push_back(old_path);
    } else if (fields.at(++index + 1) == path) {
      return old_path;
    }
  }
  if (deleted.empty()) return path;
  std::ranges::stable_partition(deleted, [&](const std::string& old_path) {
    return ToPath(old_path).stem() == ToPath(path).stem();
  });
  deleted.resize(std::min(deleted.size(), kMaxRenameCandidateCount));

  GitObjects objects;
  std::optional<goldendiff::Document> renamed;
  std::string best_path = path;
  double best_part = 0.5;
  for (const std::string& old_path : deleted) {
    try {
      if (!renamed) renamed = objects.Decode(Concat(commit, ":", path), path, options);
      const double part = SharedPart(
          {objects.Decode(Concat(parent, ":", old_path), old_path, options), *renamed, options});
      if (part <= best_part) continue;
      best_part = part;
      best_path = old_path;
    } catch (const std::runtime_error&) {
      // Only its name speaks for a file that cannot be read. The log will say why it cannot.
      if (ToPath(old_path).stem() == ToPath(path).stem()) return old_path;
    }
  }
  return best_path;
}

}  // namespace gd::cli
