#ifndef GOLDENDIFF_DIFF_MERGE_CONFLICT_REPORT_H_
#define GOLDENDIFF_DIFF_MERGE_CONFLICT_REPORT_H_

#include <span>
#include <string>
#include <string_view>

#include "diff/merge/merge.h"

namespace gd {

std::string_view ConflictKindName(ConflictKind kind);  // "property", "removal"

// Each conflict with its base, ours and theirs, safe for a terminal. Empty for a clean merge.
std::string ConflictsToText(std::span<const Conflict> conflicts);

}  // namespace gd

#endif  // GOLDENDIFF_DIFF_MERGE_CONFLICT_REPORT_H_
