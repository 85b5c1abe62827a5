#include "apps/cli/git_ancestors.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "apps/cli/command.h"
#include "apps/cli/git.h"
#include "apps/cli/git_changes.h"
#include "lib/goldendiff.hpp"

namespace gd::cli {
namespace {

bool IsAbsent(const goldendiff::Document& version) {
  return version.encoding() == GD_ENCODING_NONE;
}

// The latest ancestors that `commit` shares with a merge of `others`, oldest first, as git takes
// them.
std::vector<std::string> CommonAncestors(const std::string& commit,
                                         std::span<const std::string> others) {
  std::vector<std::string> question{"merge-base", "--all", commit};
  question.insert(question.end(), others.begin(), others.end());
  const std::string answer = GitAnswer(question);
  const std::vector<std::string_view> lines = Split(answer, '\n');
  return {lines.rbegin(), lines.rend()};
}

// The file's object in an ancestor, where it may have had another name. Empty if it was not there.
std::string ObjectIn(const std::string& ancestor, const std::string& path,
                     const std::string& other) {
  std::string object = ObjectId(ancestor + ":" + path);
  if (!object.empty()) return object;
  for (const std::string& head : {std::string("HEAD"), other}) {
    for (const ChangedFile& file : ListChangedFiles({"--diff-filter=R", ancestor, head})) {
      if (file.new_side.path == path) return file.old_side.object;
    }
  }
  return "";
}

// Ancestors that are being merged, one after another.
struct AncestorMerge {
  std::vector<std::string> commits, objects;
  size_t merged_count;
  goldendiff::Document merged;
};

}  // namespace

bool AreUnrelated(const goldendiff::Document& base, const goldendiff::Document& ours,
                  const goldendiff::Document& theirs) {
  return IsAbsent(base) && !goldendiff::Diff(ours, theirs).equal();
}

goldendiff::Document MergeAncestors(const goldendiff::Document& base,
                                    const goldendiff::Document& first,
                                    const goldendiff::Document& second,
                                    const goldendiff::Options& options) {
  if (IsAbsent(first) || IsAbsent(second)) {
    // One added the file, or else one removed it. In that case git also keeps the base.
    if (!IsAbsent(base)) return base;
    return IsAbsent(first) ? second : first;
  }
  if (AreUnrelated(base, first, second)) return base;
  return goldendiff::Merge(base, first, second, goldendiff::Options(options).Set("make-base"))
      .document();
}

std::optional<goldendiff::Document> CrissCrossBase(const std::string& other,
                                                   const std::string& path, GitObjects& objects,
                                                   const goldendiff::Options& options) {
  std::vector<std::string> ancestors = CommonAncestors("HEAD", std::span(&other, 1));
  if (ancestors.size() < 2) return std::nullopt;
  // Two ancestors may again have several of their own. Each entry makes the base for the one
  // before.
  std::vector<AncestorMerge> stack;
  const auto push = [&](std::vector<std::string> commits) {
    std::vector<std::string> ids;
    ids.reserve(commits.size());
    for (const std::string& commit : commits) ids.push_back(ObjectIn(commit, path, other));
    const std::string first = ids.empty() ? "" : ids[0];
    const size_t merged_count = std::ranges::count(ids, first) == std::ssize(ids) ? ids.size() : 1;
    stack.push_back(
        {std::move(commits), std::move(ids), merged_count, objects.Decode(first, path, options)});
  };
  push(std::move(ancestors));
  while (true) {
    if (const AncestorMerge& last = stack.back(); last.merged_count < last.commits.size()) {
      push(CommonAncestors(last.commits[last.merged_count],
                           std::span(last.commits).first(last.merged_count)));
      continue;
    }
    goldendiff::Document base = stack.back().merged;
    stack.pop_back();
    if (stack.empty()) return base;
    AncestorMerge& waiting = stack.back();
    const auto next = objects.Decode(waiting.objects[waiting.merged_count++], path, options);
    waiting.merged = MergeAncestors(base, waiting.merged, next, options);
  }
}

}  // namespace gd::cli
