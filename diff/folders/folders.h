#ifndef GOLDENDIFF_DIFF_FOLDERS_FOLDERS_H_
#define GOLDENDIFF_DIFF_FOLDERS_FOLDERS_H_

#include <array>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "base/execution.h"
#include "codec/model/document.h"
#include "codec/model/read_options.h"
#include "diff/report/report.h"
#include "diff/script/diff.h"

// Compares two folders file by file. `old/cars/a.rbxm` goes with `new/cars/a.rbxm`, and a file that
// one folder lacks is compared with an empty one.
namespace gd::inline diff {

using PathPair = std::array<std::string, 2>;  // The old, then the new.
using SharedDiffOrError = absl::StatusOr<std::shared_ptr<const Diff>>;
using CompareDocuments = absl::FunctionRef<SharedDiffOrError(
    std::shared_ptr<const Document> old_document, std::shared_ptr<const Document> new_document,
    const Execution&)>;

// The models, places and goldens below the folders, sorted by name, apart from hidden ones. A file
// that cannot be read is listed with its error. `compare` may run on several threads at once, and
// does not run for files with the same bytes.
absl::StatusOr<std::vector<FileDiff>> DiffFolders(const PathPair& folders,
                                                  const ReadOptions& options,
                                                  CompareDocuments compare);

// A side that lacks the file has an empty name.
FileDiff::State StateOf(std::string_view old_name, std::string_view new_name);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_FOLDERS_FOLDERS_H_
