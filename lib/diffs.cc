#include "lib/diffs.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "base/status.h"
#include "golden/load/two_saves.h"
#include "golden/text/first_line.h"
#include "golden/view/view.h"
#include "lib/call.h"
#include "lib/goldendiff.h"
#include "lib/options.h"
#include "lib/values.h"

namespace gd::inline lib {
namespace {

const Change* ChangeAt(const gd_diff* diff, size_t index) {
  return index < gd_diff_change_count(diff) ? &diff->diff->changes[index] : nullptr;
}

}  // namespace

absl::StatusOr<gd_diff> DiffDocuments(const gd_document& old_document,
                                      const gd_document& new_document, const gd_options& options,
                                      const Execution& execution) {
  gd_diff result{{old_document, new_document}};
  const Document &old_content = old_document.content(), &new_content = new_document.content();
  GD_ASSIGN_OR_RETURN(const ViewOptions resolved,
                      ResolveViewOptions(options.view, {&old_content, &new_content}));
  std::array views = {old_document.KeptView(resolved), new_document.KeptView(resolved)};
  for (const gd_side side : {GD_OLD, GD_NEW}) {
    if (views[side] != nullptr) continue;
    const gd_document& document = result.documents[side];
    const View* const similar = views[side == GD_OLD ? GD_NEW : GD_OLD].get();
    GD_ASSIGN_OR_RETURN(views[side], View::Create(document.shared(), resolved, execution, similar));
    if (options.recent_chunks != nullptr) document.KeepView(views[side]);
  }
  if (views[GD_OLD]->scope_is_empty() && views[GD_NEW]->scope_is_empty()) {
    result.warnings.emplace_back("no pattern of --only matches in either file, so all is hidden");
  }
  GD_ASSIGN_OR_RETURN(Diff diff,
                      DiffViews(views[GD_OLD], views[GD_NEW], {options.tolerance, execution}));
  result.diff = std::make_shared<Diff>(std::move(diff));
  return result;
}

ReportOptions ReportOptionsOf(const gd_options& options) {
  ReportOptions report = options.report;
  report.execution = ExecutionOf(options);
  return report;
}

}  // namespace gd::inline lib

gd_status gd_diff_documents(const gd_document* old_document, const gd_document* new_document,
                            const gd_options* options, gd_diff** diff, gd_error** error) {
  return gd::CreateHandle(diff, error, [&]() -> absl::StatusOr<gd_diff> {
    GD_RETURN_IF_ERROR(gd::Require(old_document, new_document));
    const gd_options& settings = gd::OrDefaults(options);
    return gd::DiffDocuments(*old_document, *new_document, settings, gd::ExecutionOf(settings));
  });
}

gd_status gd_diff_files(const char* old_path, size_t old_path_size, const char* new_path,
                        size_t new_path_size, const gd_options* options, gd_diff** diff,
                        gd_error** error) {
  return gd::CreateHandle(diff, error, [&]() -> absl::StatusOr<gd_diff> {
    std::array<std::string, 2> paths;
    GD_ASSIGN_OR_RETURN(paths[GD_OLD], gd::PathArgument(old_path, old_path_size));
    GD_ASSIGN_OR_RETURN(paths[GD_NEW], gd::PathArgument(new_path, new_path_size));
    if (paths[GD_OLD] == "-" && paths[GD_NEW] == "-") {
      return absl::InvalidArgumentError("only one of the files can be standard input");
    }
    const gd_options& settings = gd::OrDefaults(options);
    const gd::Execution execution = gd::ExecutionOf(settings);
    GD_ASSIGN_OR_RETURN(const auto documents,
                        gd::LoadTwoSaves(paths, {settings.limits, execution}));
    return gd::DiffDocuments(gd_document(documents[GD_OLD], paths[GD_OLD]),
                             gd_document(documents[GD_NEW], paths[GD_NEW]), settings, execution);
  });
}

void gd_diff_free(gd_diff* diff) { delete diff; }

gd_status gd_diff_document(const gd_diff* diff, gd_side side, gd_document** document,
                           gd_error** error) {
  return gd::CreateHandle(document, error, [&]() -> absl::StatusOr<gd_document> {
    GD_RETURN_IF_ERROR(gd::Require(diff, side == GD_OLD || side == GD_NEW));
    return diff->documents[side];
  });
}

size_t gd_diff_change_count(const gd_diff* diff) { return diff ? diff->diff->changes.size() : 0; }

uint64_t gd_diff_hidden_count(const gd_diff* diff) { return diff ? diff->diff->hidden_count : 0; }

uint64_t gd_diff_unchecked_count(const gd_diff* diff, gd_side side) {
  if (diff == nullptr || (side != GD_OLD && side != GD_NEW)) return 0;
  return (side == GD_OLD ? diff->diff->old_view : diff->diff->new_view)->unchecked_count();
}

size_t gd_diff_warning_count(const gd_diff* diff) { return diff ? diff->warnings.size() : 0; }

const char* gd_diff_warning(const gd_diff* diff, size_t index, size_t* size) {
  return gd::StringResult(index < gd_diff_warning_count(diff) ? diff->warnings[index] : "", size);
}

gd_status gd_diff_report(const gd_diff* diff, const gd_options* options, gd_write_fn write,
                         void* user, gd_error** error) {
  return gd::RunCall(error, [&]() -> absl::Status {
    GD_RETURN_IF_ERROR(gd::Require(diff, write));
    gd::ReportOptions wanted = gd::ReportOptionsOf(gd::OrDefaults(options));
    wanted.is_narrowed = diff->is_narrowed;
    wanted.old_name = diff->documents[GD_OLD].name();
    wanted.new_name = diff->documents[GD_NEW].name();
    GD_ASSIGN_OR_RETURN(const std::string report, gd::MakeReport(*diff->diff, wanted));
    return gd::Write(write, user, report);
  });
}

gd_operation gd_change_operation(const gd_diff* diff, size_t index) {
  const gd::Change* change = gd::ChangeAt(diff, index);
  if (change == nullptr) return 0;
  switch (change->operation) {
    case gd::Operation::kAdd:
      return GD_OPERATION_ADD;
    case gd::Operation::kRemove:
      return GD_OPERATION_REMOVE;
    case gd::Operation::kMove:
      return GD_OPERATION_MOVE;
    case gd::Operation::kRename:
      return GD_OPERATION_RENAME;
    case gd::Operation::kSet:
      return GD_OPERATION_SET;
    case gd::Operation::kReorder:
      return GD_OPERATION_REORDER;
  }
  return 0;
}

gd_instance gd_change_instance(const gd_diff* diff, size_t index, gd_side side) {
  const gd::Change* change = gd::ChangeAt(diff, index);
  if (change == nullptr || (side != GD_OLD && side != GD_NEW)) return GD_NO_INSTANCE;
  return side == GD_OLD ? change->old_id : change->new_id;
}

uint32_t gd_change_descendant_count(const gd_diff* diff, size_t index) {
  const gd::Change* change = gd::ChangeAt(diff, index);
  return change ? change->descendant_count : 0;
}

const char* gd_change_property(const gd_diff* diff, size_t index, size_t* size) {
  const gd::Change* change = gd::ChangeAt(diff, index);
  return gd::StringResult(change ? change->property : "", size);
}

gd_status gd_change_values(const gd_diff* diff, size_t index, gd_values** values,
                           gd_error** error) {
  return gd::CreateHandle(values, error, [&]() -> absl::StatusOr<gd_values> {
    const gd::Change* change = gd::ChangeAt(diff, index);
    if (change == nullptr) return gd::NullArgumentError();
    gd_values result{.owner = diff->diff};
    result.values.reserve(2);
    for (const gd_side side : {GD_OLD, GD_NEW}) {
      const gd::Value value = side == GD_OLD ? change->old_value : change->new_value;
      result.values.emplace_back(diff->documents[side].content(),
                                 gd_change_instance(diff, index, side),
                                 gd::Property{change->property, value, change->enum_name});
    }
    return result;
  });
}
