// Why a diff has its changes, and what came in with them.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "base/status.h"
#include "base/text.h"
#include "diff/causes/arrivals.h"
#include "diff/report/entries/report_options.h"
#include "diff/report/json_causes.h"
#include "golden/path/quoting.h"
#include "lib/call.h"
#include "lib/diffs.h"
#include "lib/goldendiff.h"
#include "lib/options.h"

struct gd_causes {
  std::vector<gd::CauseRecord> records;
};

namespace gd::inline lib {
namespace {

const CauseRecord& CauseAt(const gd_causes* causes, size_t index) {
  static const CauseRecord kNoCause;
  return index < gd_causes_count(causes) ? causes->records[index] : kNoCause;
}

absl::StatusOr<size_t> CountArrivals(std::span<const FileDiff> files, const char* kind,
                                     size_t kind_size) {
  GD_ASSIGN_OR_RETURN(const std::string_view name, StringArgument(kind, kind_size));
  const auto known = std::ranges::find(kArrivalKindNames, name);
  if (known == kArrivalKindNames.end()) {
    std::string names;
    for (const std::string_view each : kArrivalKindNames)
      Append(names, names.empty() ? "" : ", ", each);
    return absl::InvalidArgumentError(Concat("expected one of ", names, ", not ", Quoted(name)));
  }
  const auto wanted = static_cast<ArrivalKind>(known - kArrivalKindNames.begin());
  size_t count = 0;
  for (const FileDiff& file : files) {
    if (file.diff != nullptr)
      count += std::ranges::count(FindArrivals(*file.diff), wanted, &Arrival::kind);
  }
  return count;
}

}  // namespace
}  // namespace gd::inline lib

gd_status gd_diff_causes(const gd_diff* diff, const gd_options* options, gd_causes** causes,
                         gd_error** error) {
  return gd::CreateHandle(causes, error, [&]() -> absl::StatusOr<gd_causes> {
    GD_RETURN_IF_ERROR(gd::Require(diff));
    GD_ASSIGN_OR_RETURN(auto records,
                        gd::CauseRecordsOf(*diff->diff, gd::ExecutionOf(gd::OrDefaults(options))));
    return gd_causes{std::move(records)};
  });
}

void gd_causes_free(gd_causes* causes) { delete causes; }

size_t gd_causes_count(const gd_causes* causes) { return causes ? causes->records.size() : 0; }

const char* gd_cause_kind(const gd_causes* causes, size_t index, size_t* size) {
  return gd::StringResult(gd::CauseAt(causes, index).kind, size);
}

const char* gd_cause_text(const gd_causes* causes, size_t index, size_t* size) {
  return gd::StringResult(gd::CauseAt(causes, index).text, size);
}

const char* gd_cause_facts(const gd_causes* causes, size_t index, size_t* size) {
  return gd::StringResult(gd::CauseAt(causes, index).facts, size);
}

const uint32_t* gd_cause_changes(const gd_causes* causes, size_t index, size_t* count) {
  const std::vector<uint32_t>& changes = gd::CauseAt(causes, index).changes;
  if (count != nullptr) *count = changes.size();
  return changes.data();
}

gd_status gd_diff_count_arrivals(const gd_diff* diff, const char* kind, size_t kind_size,
                                 size_t* count, gd_error** error) {
  return gd::RunCall(error, [&]() -> absl::Status {
    GD_RETURN_IF_ERROR(gd::Require(diff, count));
    const gd::FileDiff file{.diff = diff->diff};
    GD_ASSIGN_OR_RETURN(*count, gd::CountArrivals({&file, 1}, kind, kind_size));
    return absl::OkStatus();
  });
}

gd_status gd_diff_list_count_arrivals(const gd_diff_list* list, const char* kind, size_t kind_size,
                                      size_t* count, gd_error** error) {
  return gd::RunCall(error, [&]() -> absl::Status {
    GD_RETURN_IF_ERROR(gd::Require(list, count));
    GD_ASSIGN_OR_RETURN(*count, gd::CountArrivals(list->files, kind, kind_size));
    return absl::OkStatus();
  });
}
