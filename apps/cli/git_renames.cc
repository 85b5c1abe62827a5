#include "apps/cli/git_renames.h"

#include <algorithm>
#include <cstddef>
#include <functional>
#include <iterator>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "apps/cli/command.h"
#include "apps/cli/git.h"
#include "lib/goldendiff.hpp"

namespace gd::cli {
namespace {

constexpr size_t kMaxRenameCandidates = 200;

struct RenameCandidate {
  size_t file;
  std::vector<size_t> lines;  // The sorted hashes of its golden's lines.
};

struct RenamePair {
  double likeness;
  size_t removed, added;
};

std::vector<RenameCandidate> ReadCandidates(const std::vector<ChangedFile>& files,
                                            const std::vector<size_t>& indices,
                                            PathAndObject ChangedFile::* side, GitObjects& objects,
                                            const goldendiff::Options& options) {
  std::vector<RenameCandidate> candidates;
  for (const size_t index : indices) {
    const PathAndObject& revision = files[index].*side;
    std::string golden;
    try {
      golden =
          DecodeRevision(ReadRevision(revision, objects), revision.path, options).Dump(options);
    } catch (const std::runtime_error&) {
      continue;  // Whoever reads the file next reports this.
    }
    RenameCandidate& candidate = candidates.emplace_back(index);
    for (const std::string_view line : Split(golden, '\n')) {
      if (line.empty() || line.starts_with('#')) continue;  // Every golden has these.
      candidate.lines.push_back(std::hash<std::string_view>()(line));
    }
    std::ranges::sort(candidate.lines);
  }
  return candidates;
}

// The share of the longer golden's lines that the other has too.
double Likeness(const std::vector<size_t>& first, const std::vector<size_t>& second) {
  std::vector<size_t> shared;
  std::ranges::set_intersection(first, second, std::back_inserter(shared));
  return static_cast<double>(shared.size()) /
         static_cast<double>(std::max({first.size(), second.size(), size_t{1}}));
}

}  // namespace

std::vector<ChangedFile> PairRenamedFiles(std::vector<ChangedFile> files, GitObjects& objects,
                                          const goldendiff::Options& options) {
  std::vector<size_t> removed, added;
  for (size_t index = 0; index < files.size(); ++index) {
    if (files[index].unmerged) continue;
    if (files[index].new_side.path.empty()) removed.push_back(index);
    if (files[index].old_side.path.empty()) added.push_back(index);
  }
  if (removed.empty() || added.empty() ||
      std::max(removed.size(), added.size()) > kMaxRenameCandidates) {
    return files;
  }
  const auto old_files = ReadCandidates(files, removed, &ChangedFile::old_side, objects, options);
  const auto new_files = ReadCandidates(files, added, &ChangedFile::new_side, objects, options);
  std::vector<RenamePair> pairs;
  for (const RenameCandidate& old_file : old_files) {
    for (const RenameCandidate& new_file : new_files) {
      const double likeness = Likeness(old_file.lines, new_file.lines);
      if (likeness >= 0.5) pairs.push_back({likeness, old_file.file, new_file.file});
    }
  }
  std::ranges::stable_sort(pairs, std::greater(), &RenamePair::likeness);
  for (const RenamePair& pair : pairs) {
    PathAndObject &from = files[pair.removed].old_side, &to = files[pair.added].old_side;
    if (!from.path.empty() && to.path.empty()) to = std::exchange(from, {});
  }
  std::erase_if(files, [](const ChangedFile& file) {
    return file.old_side.path.empty() && file.new_side.path.empty();
  });
  return files;
}

}  // namespace gd::cli
