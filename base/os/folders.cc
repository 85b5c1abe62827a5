#include "base/os/folders.h"

#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "base/os/files.h"
#include "base/os/open_file.h"
#include "base/status.h"

namespace gd::inline base {

namespace fs = std::filesystem;

bool IsHidden(const fs::path& path) { return path.filename().native().starts_with('.'); }

std::vector<absl::Status> WalkFolder(const fs::path& folder, VisitEntry visit) {
  std::vector<absl::Status> failures;
  for (std::vector<fs::path> waiting = {folder}; !waiting.empty();) {
    const fs::path next = std::move(waiting.back());
    waiting.pop_back();
    std::error_code error, ignored;
    for (fs::directory_iterator entry(next, error), end; !error && entry != end;
         entry.increment(error)) {
      if (visit(*entry) && entry->is_directory(ignored) && !IsLinkToFolder(*entry)) {
        waiting.push_back(entry->path());
      }
    }
    if (!error) continue;
    absl::Status failure =
        absl::ErrnoToStatus(error.default_error_condition().value(), "cannot list the folder");
    // Abseil's codes for some errors of the system are the ones that we keep for limits and
    // options.
    if (absl::IsResourceExhausted(failure) || absl::IsFailedPrecondition(failure)) {
      failure = absl::UnavailableError(failure.message());
    }
    failures.push_back(InFile(failure, FromPath(next)));
  }
  return failures;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  if (!path_.empty()) fs::remove_all(path_, ignored);
}

absl::StatusOr<std::string> TemporaryFolder::Write(std::string_view name,
                                                   std::string_view bytes) const {
  std::string path = PathOf(name);
  std::error_code ignored;  // The write reports it.
  fs::create_directories(ToPath(path).parent_path(), ignored);
  GD_RETURN_IF_ERROR(InFile(WriteFileAtomically(path, bytes), path));
  return path;
}

}  // namespace gd::inline base
