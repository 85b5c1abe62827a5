#ifndef GOLDENDIFF_DIFF_MERGE_CONFLICT_REPORT_H_
#define GOLDENDIFF_DIFF_MERGE_CONFLICT_REPORT_H_

#include <span>
#include <string>
#include <string_view>

#include "diff/merge/merge.h"

// Conflicts as text for a terminal:
//
//   conflict: Part Car.Wheel (#2 of 4)  Transparency: set two ways
//     base   0
//     ours   0.5
//     theirs 1
namespace gd::inline diff {

// What a conflict of the kind kRemoval says of the side that removed the instance.
inline constexpr std::string_view kRemovedText = "removed it";

std::string_view ConflictKindName(ConflictKind kind);   // "property"
std::string_view ConflictKindCause(ConflictKind kind);  // "set two ways"
std::string ConflictSubject(const Conflict& conflict);  // "Part Car.Wheel (#2 of 4)"

// Each conflict with its base, ours and theirs. A group of several has its cause as a heading.
// The text is printable, and empty for a clean merge.
std::string ConflictsToText(std::span<const Conflict> conflicts);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_MERGE_CONFLICT_REPORT_H_
