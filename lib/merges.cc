// Three-way merges, and deciding their conflicts one by one.

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/status.h"
#include "diff/merge/conflict_report.h"
#include "diff/merge/merge.h"
#include "diff/merge/unsettled.h"
#include "golden/path/path.h"
#include "lib/call.h"
#include "lib/documents.h"
#include "lib/goldendiff.h"
#include "lib/json_reports.h"
#include "lib/options.h"

struct gd_merge {
  std::shared_ptr<const gd::Merged> merged;
  std::vector<std::string> paths;  // Of each conflict, as Luau spells it.
};

namespace gd::inline lib {
namespace {

constexpr std::string_view kEverywhere = "*";

// In the order of gd_choice.
constexpr std::array kChoices{Choice::kOurs, Choice::kTheirs, Choice::kBoth, Choice::kText};

const Conflict* ConflictAt(const gd_merge* merge, size_t index) {
  return index < gd_merge_conflict_count(merge) ? &merge->merged->conflicts[index] : nullptr;
}

std::string_view ConflictField(const gd_merge* merge, size_t index, gd_conflict_field field) {
  const Conflict* conflict = ConflictAt(merge, index);
  if (conflict == nullptr) return {};
  switch (field) {
    case GD_CONFLICT_KEY:
      return conflict->key;
    case GD_CONFLICT_KIND:
      return ConflictKindName(conflict->kind);
    case GD_CONFLICT_PATH:
      return merge->paths[index];
    case GD_CONFLICT_PROPERTY:
      return conflict->property;
    case GD_CONFLICT_BASE:
      return conflict->base;
    case GD_CONFLICT_OURS:
      return conflict->ours;
    case GD_CONFLICT_THEIRS:
      return conflict->theirs;
    case GD_CONFLICT_MARKED_SOURCE:
      return conflict->marked_source ? *conflict->marked_source : std::string_view();
    default:
      return {};
  }
}

absl::StatusOr<MergeOptions> MergeOptionsOf(const gd_options& options) {
  MergeOptions merge{.ours = options.ours,
                     .theirs = options.theirs,
                     .tolerance = options.tolerance,
                     .either_side = options.either_side,
                     .makes_base = options.make_base,
                     .encoding = options.encoding,
                     .execution = ExecutionOf(options)};
  for (const auto& [key, decision] : options.decisions) {
    merge.decisions[key] = {kChoices[decision.first], decision.second};
  }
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
}  // namespace gd::inline lib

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
    std::vector<std::string> paths;
    paths.reserve(merged.conflicts.size());
    for (const gd::Conflict& conflict : merged.conflicts) {
      paths.push_back(gd::PathText(conflict.path()));
    }
    return gd_merge{std::make_shared<gd::Merged>(std::move(merged)), std::move(paths)};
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

int gd_document_has_conflicts(const gd_document* document) {
  return document != nullptr && gd::HoldsConflicts(document->content()) ? 1 : 0;
}

const char* gd_conflict_text(const gd_merge* merge, size_t index, gd_conflict_field field,
                             size_t* size) {
  return gd::StringResult(gd::ConflictField(merge, index, field), size);
}

uint32_t gd_conflict_group(const gd_merge* merge, size_t index) {
  const gd::Conflict* conflict = gd::ConflictAt(merge, index);
  return conflict != nullptr ? conflict->group : 0;
}

gd_status gd_conflict_report(const gd_merge* merge, size_t index, size_t count, gd_write_fn write,
                             void* user, gd_error** error) {
  return gd::RunCall(error, [&]() -> absl::Status {
    GD_RETURN_IF_ERROR(gd::Require(merge));
    const std::span conflicts(merge->merged->conflicts);
    if (index >= conflicts.size() || count > conflicts.size() - index) {
      return absl::InvalidArgumentError("the merge does not have that many conflicts");
    }
    return gd::Write(write, user, gd::ConflictsToText(conflicts.subspan(index, count)));
  });
}

int gd_conflict_offers(const gd_merge* merge, size_t index, gd_choice choice) {
  const gd::Conflict* conflict = gd::ConflictAt(merge, index);
  if (conflict == nullptr) return 0;
  const bool offered = choice == GD_CHOICE_OURS || choice == GD_CHOICE_THEIRS ||
                       (choice == GD_CHOICE_BOTH && conflict->offers_both) ||
                       (choice == GD_CHOICE_SOURCE && conflict->marked_source != nullptr);
  return offered ? 1 : 0;
}

gd_status gd_options_decide(gd_options* options, const char* key, size_t key_size, gd_choice choice,
                            const char* source, size_t source_size, gd_error** error) {
  return gd::RunCall(error, [&]() -> absl::Status {
    GD_RETURN_IF_ERROR(gd::Require(options));
    GD_ASSIGN_OR_RETURN(const auto key_text, gd::StringArgument(key, key_size));
    GD_ASSIGN_OR_RETURN(const auto source_text, gd::StringArgument(source, source_size));
    if (choice < 0 || choice >= std::ssize(gd::kChoices)) {
      return absl::InvalidArgumentError("there is no such choice");
    }
    options->decisions.insert_or_assign(std::string(key_text),
                                        std::pair(choice, std::string(source_text)));
    return absl::OkStatus();
  });
}
