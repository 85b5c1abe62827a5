// Three-way merges.

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/status.h"
#include "diff/merge/conflict_report.h"
#include "diff/merge/merge.h"
#include "lib/call.h"
#include "lib/documents.h"
#include "lib/goldendiff.h"
#include "lib/json_reports.h"
#include "lib/options.h"

struct gd_merge {
  std::shared_ptr<const gd::Merged> merged;
};

namespace gd {
namespace {

constexpr std::string_view kEverywhere = "*";

absl::StatusOr<MergeOptions> MergeOptionsOf(const gd_options& options) {
  MergeOptions merge{
      .ours = options.ours, .theirs = options.theirs, .execution = ExecutionOf(options)};
  if (std::erase(merge.ours, kEverywhere) != 0) merge.elsewhere = ConflictWinner::kOurs;
  if (std::erase(merge.theirs, kEverywhere) != 0) {
    if (merge.elsewhere) {
      return absl::InvalidArgumentError(
          "ours and theirs cannot both win everywhere. Give one of them a path.");
    }
    merge.elsewhere = ConflictWinner::kTheirs;
  }
  return merge;
}

}  // namespace
}  // namespace gd

gd_status gd_merge_documents(const gd_document* base, const gd_document* ours,
                             const gd_document* theirs, const gd_options* options, gd_merge** merge,
                             gd_error** error) {
  return gd::CreateHandle(merge, error, [&]() -> absl::StatusOr<gd_merge> {
    GD_RETURN_IF_ERROR(gd::Require(base, ours, theirs));
    GD_ASSIGN_OR_RETURN(const auto settings, gd::MergeOptionsOf(gd::OrDefaults(options)));
    GD_ASSIGN_OR_RETURN(gd::Merged merged, gd::MergeDocuments(base->shared(), ours->shared(),
                                                              theirs->shared(), settings));
    // Ours may be an empty file, which has no encoding to keep.
    const gd::Encoding encoding = ours->content().encoding;
    merged.document.encoding =
        encoding != gd::Encoding::kNone ? encoding : theirs->content().encoding;
    return gd_merge{std::make_shared<gd::Merged>(std::move(merged))};
  });
}

void gd_merge_free(gd_merge* merge) { delete merge; }

gd_status gd_merge_document(const gd_merge* merge, gd_document** document, gd_error** error) {
  return gd::CreateHandle(document, error, [&]() -> absl::StatusOr<gd_document> {
    GD_RETURN_IF_ERROR(gd::Require(merge));
    return gd_document(
        std::shared_ptr<const gd::Document>(merge->merged, &merge->merged->document));
  });
}

size_t gd_merge_conflict_count(const gd_merge* merge) {
  return merge != nullptr ? merge->merged->conflicts.size() : 0;
}

size_t gd_merge_warning_count(const gd_merge* merge) {
  return merge != nullptr ? merge->merged->warnings.size() : 0;
}

const char* gd_merge_warning(const gd_merge* merge, size_t index, size_t* size) {
  if (index >= gd_merge_warning_count(merge)) return gd::StringResult({}, size);
  return gd::StringResult(merge->merged->warnings[index], size);
}

gd_status gd_merge_report(const gd_merge* merge, const gd_options* options, gd_write_fn write,
                          void* user, gd_error** error) {
  return gd::RunCall(error, [&]() -> absl::Status {
    GD_RETURN_IF_ERROR(gd::Require(merge));
    switch (gd::OrDefaults(options).report.format) {
      case gd::ReportFormat::kText:
        return gd::Write(write, user, gd::ConflictsToText(merge->merged->conflicts));
      case gd::ReportFormat::kJson:
        return gd::Write(write, user, gd::JsonReport(*merge->merged));
      default:
        return absl::InvalidArgumentError("the format of a merge's report is text or json");
    }
  });
}
