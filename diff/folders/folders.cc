#include "diff/folders/folders.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "base/os/files.h"
#include "base/os/folders.h"
#include "base/status.h"
#include "codec/binary/recent_chunks.h"
#include "codec/extensions/extensions.h"
#include "golden/load/load.h"

namespace gd::inline diff {
namespace {

using PathPairs = std::map<std::string, PathPair>;  // By the path below the folders.

absl::Status ListFolder(const std::string& folder, size_t side, PathPairs& pairs, size_t& size) {
  const std::filesystem::path root = ToPath(folder);
  const auto visit = [&](const std::filesystem::directory_entry& entry) {
    if (IsHidden(entry)) return false;
    const std::string path = FromPath(entry);
    std::error_code error;
    // A broken link is listed, so that it is reported and does not pass for a removed file.
    if ((HasModelExtension(path) || absl::EndsWithIgnoreCase(path, ".golden")) &&
        (entry.is_regular_file(error) || !entry.exists(error))) {
      pairs[FromPath(entry.path().lexically_relative(root).generic_u8string())][side] = path;
      if (const uintmax_t file_size = entry.file_size(error); !error) size += file_size;
    }
    return true;
  };
  const std::vector<absl::Status> failures = WalkFolder(root, visit);
  return failures.empty() ? absl::OkStatus() : failures[0];
}

// Null if the files have the same bytes.
SharedDiffOrError DiffPair(const PathPair& paths, ReadOptions options, CompareDocuments compare) {
  std::array<Input, 2> inputs;
  for (const size_t side : {0, 1}) {
    if (paths[side].empty()) continue;
    absl::StatusOr<Input> input = ReadInput(paths[side], options.limits.max_bytes);
    GD_RETURN_IF_ERROR(InFile(input.status(), paths[side]));
    inputs[side] = *std::move(input);
  }
  if (inputs[0].bytes == inputs[1].bytes) return nullptr;
  RecentChunks chunks;
  options.recent_chunks = &chunks;
  const auto load = [&](size_t side) {
    return LoadDocumentFromBytes(inputs[side].bytes, std::move(inputs[side].owner), paths[side],
                                 options);
  };
  GD_ASSIGN_OR_RETURN(auto old_document, load(0));
  GD_ASSIGN_OR_RETURN(auto new_document, load(1));
  return compare(std::move(old_document), std::move(new_document), options.execution);
}

}  // namespace

FileDiff::State StateOf(std::string_view old_name, std::string_view new_name) {
  if (old_name.empty()) return FileDiff::State::kAdded;
  return new_name.empty() ? FileDiff::State::kRemoved : FileDiff::State::kCompared;
}

absl::StatusOr<std::vector<FileDiff>> DiffFolders(const PathPair& folders,
                                                  const ReadOptions& options,
                                                  CompareDocuments compare) {
  PathPairs pairs;
  size_t size = 0;
  for (const size_t side : {0, 1}) GD_RETURN_IF_ERROR(ListFolder(folders[side], side, pairs, size));
  std::vector<FileDiff> files;
  for (const auto& [name, paths] : pairs)
    files.push_back({.name = name, .state = StateOf(paths[0], paths[1])});
  const unsigned worker_count = options.execution.WorkersFor(pairs.size(), size);
  ReadOptions share = options;
  if (worker_count > 1) share.execution.threads = 1;
  GD_RETURN_IF_ERROR(ParallelFor(pairs.size(), worker_count, [&](size_t index, unsigned) {
    FileDiff& file = files[index];
    const SharedDiffOrError diff = DiffPair(pairs.at(file.name), share, compare);
    if (diff.ok()) {
      file.diff = *diff;
    } else {
      file.state = FileDiff::State::kUnreadable;
      file.error = std::string(diff.status().message());
    }
    return options.execution.Report("comparing files", index, pairs.size());
  }));
  return files;
}

}  // namespace gd::inline diff
