#include "apps/cli/file_history.h"

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <iterator>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <system_error>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "apps/cli/command.h"
#include "apps/cli/console.h"
#include "apps/cli/file_renames.h"
#include "apps/cli/git.h"
#include "base/os/folders.h"
#include "lib/goldendiff.hpp"

// `git log --follow` loses the parents of what it lists, and follows a rename along one branch
// only. So we list all commits, ask what each holds at the file's path, and reduce that graph
// ourselves.
namespace gd::cli {
namespace {

struct ListedCommit {
  Commit commit;
  std::vector<size_t> parents;
  bool in_range = true;
  bool is_tip = false;
};

// Returns the path from the top of the repository. The file's folder may have been deleted.
std::string EnterRepositoryOf(const std::string& path) {
  namespace fs = std::filesystem;
  const fs::path file = fs::absolute(ToPath(path)).lexically_normal();
  fs::path folder = file.parent_path();
  for (std::error_code ignored; folder.has_relative_path() && !fs::is_directory(folder, ignored);) {
    folder = folder.parent_path();
  }
  fs::current_path(folder);
  const std::u8string below = file.lexically_relative(folder).generic_u8string();
  std::string from_top = GitLine({"rev-parse", "--show-prefix"}).append(below.begin(), below.end());
  fs::current_path(ToPath(TopFolder()));
  return from_top;
}

// Newest first, and each before its parents. It goes on past the start of the range, since what the
// range's oldest commits changed depends on those before them.
std::vector<ListedCommit> ListCommits(const std::string& range, const std::string& tip) {
  const std::string members = Git({"rev-list", "--parents", "--end-of-options", range, "--"});
  std::unordered_set<std::string_view> in_range, with_child;
  std::string starts;
  for (const std::string_view line : Split(members, '\n')) {
    const std::vector<std::string_view> ids = Split(line, ' ');
    in_range.insert(ids.at(0));
    with_child.insert(ids.begin() + 1, ids.end());
    starts.append(ids[0]).push_back('\n');
  }
  if (starts.empty()) return {};
  if (!tip.empty()) starts = ObjectId(tip) + "\n";

  // Each commit has a line "commit ID PARENT...", and a line of fields.
  const std::string listing = Git({"rev-list", "--stdin", "--date-order", "--parents",
                                   "--encoding=UTF-8", "--format=%h%x00%aN%x00%aE%x00%aI%x00%s"},
                                  starts);
  const std::vector<std::string_view> lines = Split(listing, '\n');
  std::vector<ListedCommit> commits(lines.size() / 2);
  std::unordered_map<std::string_view, size_t> indexes;
  for (size_t index = commits.size(); index-- > 0;) {
    const std::vector<std::string_view> ids = Split(lines[2 * index], ' ');
    const std::vector<std::string_view> parts = Split(lines[2 * index + 1], '\0');
    std::vector<std::string> fields(parts.begin(), parts.end());
    fields.resize(5);  // The subject may be empty.
    const std::string_view id = ids.at(1);
    ListedCommit& listed = commits[index];
    listed.commit = {std::string(id), fields[0], fields[1], fields[2], fields[3], fields[4]};
    listed.in_range = in_range.contains(id);
    listed.is_tip = tip.empty() ? listed.in_range && !with_child.contains(id) : index == 0;
    for (size_t word = 2; word < ids.size(); ++word)
      listed.parents.push_back(indexes.at(ids[word]));
    indexes.emplace(id, index);
  }
  return commits;
}

class HistoryBuilder {
 public:
  HistoryBuilder(std::vector<ListedCommit> commits, const goldendiff::Options& options)
      : commits_(std::move(commits)), options_(options), visits_(commits_.size()) {}

  FileHistory Build(const std::string& path) && {
    for (size_t commit = 0; commit < commits_.size(); ++commit) {
      if (commits_[commit].is_tip) visits_[commit].try_emplace(path);
      for (auto& [name, visit] : visits_[commit]) FindPathsInParents(commit, name, visit);
    }
    for (size_t commit = commits_.size(); commit-- > 0;) {
      for (auto& [name, visit] : visits_[commit]) visit.revision = Reduce(commit, name, visit);
      if (!commits_[commit].is_tip) continue;
      if (const auto tip = visits_[commit].at(path).revision) history_.tips.push_back(*tip);
    }
    return std::move(history_);
  }

 private:
  // One commit, with one name that the file may have in it.
  struct Visit {
    std::vector<std::string> parent_paths;
    std::optional<size_t> revision;  // The last to change the file. None if it has never existed.
  };

  // Empty if the commit has no file at this path.
  const std::string& ObjectAt(size_t commit, const std::string& path) {
    const auto [entry, is_new] = objects_.try_emplace(path);
    if (is_new) {
      if (path.find('\n') != std::string::npos) {
        throw Failure(goldendiff::Printable(path) +
                      ": git cannot look up a name with a line break");
      }
      std::string names;
      for (const ListedCommit& each : commits_) names += each.commit.id + ":" + path + "\n";
      const std::string found =
          Git({"cat-file", "--batch-check=%(objecttype) %(objectname)"}, names);
      constexpr std::string_view kBlob = "blob ";
      for (const std::string_view line : Split(found, '\n')) {
        entry->second.emplace_back(line.starts_with(kBlob) ? line.substr(kBlob.size()) : "");
      }
    }
    return entry->second.at(commit);
  }

  void FindPathsInParents(size_t commit, const std::string& path, Visit& visit) {
    for (const size_t parent : commits_[commit].parents) {
      const bool appears = !ObjectAt(commit, path).empty() && ObjectAt(parent, path).empty();
      visit.parent_paths.push_back(appears ? NameBefore(commits_[parent].commit.id,
                                                        commits_[commit].commit.id, path, options_)
                                           : path);
      visits_[parent].try_emplace(visit.parent_paths.back());
    }
  }

  std::optional<size_t> Reduce(size_t commit, const std::string& path, const Visit& visit) {
    const ListedCommit& listed = commits_[commit];
    std::vector<size_t> parents;
    for (size_t index = 0; index < listed.parents.size(); ++index) {
      const auto parent = visits_[listed.parents[index]].at(visit.parent_paths[index]).revision;
      if (parent && std::ranges::count(parents, *parent) == 0) parents.push_back(*parent);
    }
    const std::string& object = ObjectAt(commit, path);
    if (parents.empty() && object.empty()) return std::nullopt;
    for (const size_t kept : parents) {
      const FileRevision& revision = history_.revisions[kept];
      if (revision.object != object || revision.path != path) continue;
      if (std::ranges::all_of(parents, [&](size_t other) {
            return history_.CommonAncestor(kept, other) == other;
          })) {
        return kept;
      }
    }
    history_.revisions.push_back({listed.commit, path, object, parents, listed.in_range});
    return history_.revisions.size() - 1;
  }

  std::vector<ListedCommit> commits_;
  const goldendiff::Options& options_;
  std::vector<std::map<std::string, Visit>> visits_;         // By commit, then by path.
  std::map<std::string, std::vector<std::string>> objects_;  // By path, then by commit.
  FileHistory history_;
};

}  // namespace

std::optional<size_t> FileHistory::CommonAncestor(size_t a, size_t b) const {
  std::set<size_t> from_a{a}, from_b{b};
  while (!from_a.empty() && !from_b.empty()) {
    if (*from_a.rbegin() == *from_b.rbegin()) return *from_a.rbegin();
    std::set<size_t>& newer = *from_a.rbegin() > *from_b.rbegin() ? from_a : from_b;
    const std::vector<size_t>& parents = revisions[*newer.rbegin()].parents;
    newer.erase(std::prev(newer.end()));
    newer.insert(parents.begin(), parents.end());
  }
  return std::nullopt;
}

FileHistory ReadFileHistory(const std::string& path, const std::string& range,
                            const goldendiff::Options& options, const std::string& tip) {
  const std::string from_top = EnterRepositoryOf(path);
  std::vector<ListedCommit> commits = ListCommits(range, tip);
  if (commits.empty()) return {};
  FileHistory history = HistoryBuilder(std::move(commits), options).Build(from_top);
  if (history.tips.empty())
    throw NotInHistory(from_top + ": no commit of " + range + " has such a file");
  if (GitLine({"rev-parse", "--is-shallow-repository"}) == "true") {
    PrintWarning(
        "this clone is shallow, so its oldest commits seem to have added all that they "
        "hold. For the whole history, run: git fetch --unshallow");
  }
  return history;
}

}  // namespace gd::cli
