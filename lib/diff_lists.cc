// Diffs of many files: of two folders, or gathered by the caller.

#include <algorithm>
#include <bit>
#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/status.h"
#include "diff/folders/folders.h"
#include "diff/report/report.h"
#include "golden/path/printable_message.h"
#include "lib/call.h"
#include "lib/diffs.h"
#include "lib/documents.h"
#include "lib/goldendiff.h"
#include "lib/options.h"

namespace gd::inline lib {
namespace {

absl::StatusOr<gd_diff_list> ListOfFolders(const PathPair& folders, const gd_options& options) {
  const auto compare = [&](std::shared_ptr<const Document> old_document,
                           std::shared_ptr<const Document> new_document,
                           const Execution& execution) -> SharedDiffOrError {
    GD_ASSIGN_OR_RETURN(const gd_diff result,
                        DiffDocuments(gd_document(std::move(old_document)),
                                      gd_document(std::move(new_document)), options, execution));
    return result.diff;
  };
  gd_diff_list list;
  GD_ASSIGN_OR_RETURN(list.files,
                      DiffFolders(folders, {options.limits, ExecutionOf(options)}, compare));
  for (const FileDiff& file : list.files) {
    if (file.state == FileDiff::State::kUnreadable)
      list.errors.push_back(PrintableMessage(file.error, file.name));
  }
  return list;
}

}  // namespace
}  // namespace gd::inline lib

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
    return gd::ListOfFolders(folders, gd::OrDefaults(options));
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
    GD_ASSIGN_OR_RETURN(const std::string report,
                        gd::MakeReport(list->files, gd::ReportOptionsOf(gd::OrDefaults(options))));
    return gd::Write(write, user, report);
  });
}
