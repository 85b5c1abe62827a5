#ifndef GOLDENDIFF_LIB_DIFFS_H_
#define GOLDENDIFF_LIB_DIFFS_H_

#include <array>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "base/execution.h"
#include "diff/report/report.h"
#include "diff/script/diff.h"
#include "lib/documents.h"
#include "lib/goldendiff.h"

struct gd_diff {
  std::array<gd_document, 2> documents;  // By gd_side.
  std::shared_ptr<const gd::Diff> diff;
  std::vector<std::string_view> warnings;
  bool is_narrowed = false;
};

struct gd_diff_list {
  std::vector<gd::FileDiff> files;
  std::vector<std::string> errors;  // Of the unreadable files, and safe to show.
};

namespace gd::inline lib {

absl::StatusOr<gd_diff> DiffDocuments(const gd_document& old_document,
                                      const gd_document& new_document, const gd_options& options,
                                      const Execution& execution);

ReportOptions ReportOptionsOf(const gd_options& options);

}  // namespace gd::inline lib

#endif  // GOLDENDIFF_LIB_DIFFS_H_
