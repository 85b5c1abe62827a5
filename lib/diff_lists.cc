// Diffs of many files: of two folders, or gathered by the caller.

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "base/os/files.h"
#include "base/status.h"
#include "diff/report/html/html_report.h"
#include "diff/report/report.h"
#include "golden/load/load.h"
#include "lib/call.h"
#include "lib/diffs.h"
#include "lib/documents.h"
#include "lib/goldendiff.h"
#include "lib/options.h"
#include "lib/suite/results.h"

struct gd_diff_list {
  std::vector<gd::FileDiff> files;
  std::vector<std::string> errors;  // Of the unreadable files, and safe to show.
};

namespace gd {
namespace {

namespace fs = std::filesystem;

// By gd_side. A side that lacks the file has an empty path.
using PathPair = std::array<std::string, 2>;
using PathPairs = std::map<std::string, PathPair>;  // By the path below the folders.

bool IsComparedFile(const std::string& name) {
  return std::ranges::any_of(
      std::array{".rbxm", ".rbxl", ".rbxmx", ".rbxlx", ".golden"},
      [&](const char* extension) { return absl::EndsWithIgnoreCase(name, extension); });
}

absl::Status ListFolder(const std::string& folder, gd_side side, PathPairs& pairs, size_t& size) {
  std::error_code error, ignored;
  fs::path current = folder;
  for (fs::recursive_directory_iterator walk(folder, error), end; !error && walk != end;
       walk.increment(error)) {
    current = walk->path();
    const std::string name = current.filename().string();
    if (name.starts_with('.')) {
      walk.disable_recursion_pending();
    } else if (IsComparedFile(name) && (walk->is_regular_file(ignored) || !walk->exists(ignored))) {
      // A broken link is listed, so that it is reported and does not pass for a removed file.
      pairs[current.lexically_relative(folder).generic_string()][side] = current.string();
      if (const uintmax_t file_size = walk->file_size(ignored); !ignored) size += file_size;
    }
  }
  if (!error) return absl::OkStatus();
  return SystemError(absl::ErrnoToStatus(error.value(), "cannot list the folder"),
                     current.string());
}

// Null if the files are the same in every respect.
absl::StatusOr<std::shared_ptr<const Diff>> DiffPair(const PathPair& paths,
                                                     const gd_options& options,
                                                     const Execution& execution) {
  std::array<Input, 2> inputs;
  for (const gd_side side : {GD_OLD, GD_NEW}) {
    if (paths[side].empty()) continue;
    absl::StatusOr<Input> input = ReadInput(paths[side], options.limits.max_bytes);
    GD_RETURN_IF_ERROR(InFile(input.status(), paths[side]));
    inputs[side] = *std::move(input);
  }
  if (inputs[GD_OLD].bytes == inputs[GD_NEW].bytes) return nullptr;
  std::vector<gd_document> documents;
  for (const gd_side side : {GD_OLD, GD_NEW}) {
    GD_ASSIGN_OR_RETURN(auto document,
                        LoadDocumentFromBytes(inputs[side].bytes, std::move(inputs[side].owner),
                                              paths[side], {options.limits, execution}));
    documents.emplace_back(std::move(document));
  }
  GD_ASSIGN_OR_RETURN(const gd_diff result,
                      DiffDocuments(documents[GD_OLD], documents[GD_NEW], options, execution));
  return result.diff;
}

FileDiff::State StateOf(std::string_view old_name, std::string_view new_name) {
  if (old_name.empty()) return FileDiff::State::kAdded;
  return new_name.empty() ? FileDiff::State::kRemoved : FileDiff::State::kCompared;
}

absl::StatusOr<gd_diff_list> DiffFolders(const PathPair& folders, const gd_options& options) {
  PathPairs pairs;
  size_t size = 0;
  for (const gd_side side : {GD_OLD, GD_NEW}) {
    GD_RETURN_IF_ERROR(ListFolder(folders[side], side, pairs, size));
  }
  gd_diff_list list;
  for (const auto& [name, paths] : pairs) {
    list.files.push_back({.name = name, .state = StateOf(paths[GD_OLD], paths[GD_NEW])});
  }
  const Execution execution = ExecutionOf(options);
  const unsigned worker_count = execution.WorkersFor(pairs.size(), size);
  Execution share = execution;
  if (worker_count > 1) share.threads = 1;
  GD_RETURN_IF_ERROR(ParallelFor(pairs.size(), worker_count, [&](size_t index, unsigned) {
    FileDiff& file = list.files[index];
    const auto diff = DiffPair(pairs.at(file.name), options, share);
    if (diff.ok()) {
      file.diff = *diff;
    } else {
      file.state = FileDiff::State::kUnreadable;
      file.error = std::string(diff.status().message());
    }
    return execution.Report("comparing files", index, pairs.size());
  }));
  for (const FileDiff& file : list.files) {
    if (file.state == FileDiff::State::kUnreadable)
      list.errors.push_back(PrintableMessage(file.error, file.name));
  }
  return list;
}

}  // namespace
}  // namespace gd

gd_status gd_diff_list_new(gd_diff_list** list, gd_error** error) {
  return gd::CreateHandle(list, error, [] { return gd_diff_list(); });
}

gd_status gd_diff_folders(const char* old_path, size_t old_path_size, const char* new_path,
                          size_t new_path_size, const gd_options* options, gd_diff_list** list,
                          gd_error** error) {
  return gd::CreateHandle(list, error, [&]() -> absl::StatusOr<gd_diff_list> {
    gd::PathPair folders;
    GD_ASSIGN_OR_RETURN(folders[GD_OLD], gd::PathArgument(old_path, old_path_size));
    GD_ASSIGN_OR_RETURN(folders[GD_NEW], gd::PathArgument(new_path, new_path_size));
    return gd::DiffFolders(folders, gd::OrDefaults(options));
  });
}

void gd_diff_list_free(gd_diff_list* list) { delete list; }

gd_status gd_diff_list_add(gd_diff_list* list, const char* old_name, size_t old_name_size,
                           const char* new_name, size_t new_name_size, const gd_diff* diff,
                           gd_error** error) {
  return gd::RunCall(error, [&]() -> absl::Status {
    GD_RETURN_IF_ERROR(gd::Require(list, diff, old_name_size != 0 || new_name_size != 0));
    GD_ASSIGN_OR_RETURN(const auto old_text, gd::StringArgument(old_name, old_name_size));
    GD_ASSIGN_OR_RETURN(const auto new_text, gd::StringArgument(new_name, new_name_size));
    gd::FileDiff file{.name = std::string(new_text.empty() ? old_text : new_text),
                      .state = gd::StateOf(old_text, new_text),
                      .diff = diff->diff};
    if (old_text != file.name) file.old_name = old_text;
    list->files.push_back(std::move(file));
    return absl::OkStatus();
  });
}

gd_status gd_diff_list_add_unreadable(gd_diff_list* list, const char* name, size_t name_size,
                                      const char* message, size_t message_size, gd_error** error) {
  return gd::RunCall(error, [&]() -> absl::Status {
    GD_RETURN_IF_ERROR(gd::Require(list));
    GD_ASSIGN_OR_RETURN(const auto name_text, gd::StringArgument(name, name_size));
    GD_ASSIGN_OR_RETURN(const auto message_text, gd::StringArgument(message, message_size));
    // Whatever can fail comes before the list changes, or changes nothing.
    std::string printable = gd::PrintableMessage(message_text, std::string(name_text));
    list->errors.reserve(std::bit_ceil(list->errors.size() + 1));
    list->files.push_back({.name = std::string(name_text),
                           .state = gd::FileDiff::State::kUnreadable,
                           .error = std::string(message_text)});
    list->errors.push_back(std::move(printable));
    return absl::OkStatus();
  });
}

size_t gd_diff_list_different_count(const gd_diff_list* list) {
  if (list == nullptr) return 0;
  return std::ranges::count(list->files, false, &gd::FileDiff::equal) -
         gd_diff_list_unreadable_count(list);
}

size_t gd_diff_list_unreadable_count(const gd_diff_list* list) {
  return list != nullptr ? list->errors.size() : 0;
}

const char* gd_diff_list_error(const gd_diff_list* list, size_t index, size_t* size) {
  if (index >= gd_diff_list_unreadable_count(list)) return gd::StringResult({}, size);
  return gd::StringResult(list->errors[index], size);
}

gd_status gd_diff_list_report(const gd_diff_list* list, const gd_options* options,
                              gd_write_fn write, void* user, gd_error** error) {
  return gd::RunCall(error, [&]() -> absl::Status {
    GD_RETURN_IF_ERROR(gd::Require(list, write));
    const gd_options& settings = gd::OrDefaults(options);
    const gd::ReportOptions wanted = gd::ReportOptionsOf(settings);
    GD_ASSIGN_OR_RETURN(std::string report, settings.html ? gd::HtmlReport(list->files, wanted)
                                                          : gd::MakeReport(list->files, wanted));
    // The summary is the last line of the counts.
    if (settings.summary) report.erase(0, report.rfind('\n', report.size() - 2) + 1);
    return gd::Write(write, user, report);
  });
}
