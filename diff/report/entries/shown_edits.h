#ifndef GOLDENDIFF_DIFF_REPORT_ENTRIES_SHOWN_EDITS_H_
#define GOLDENDIFF_DIFF_REPORT_ENTRIES_SHOWN_EDITS_H_

#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "base/execution.h"
#include "diff/sequence/lines.h"
#include "diff/sequence/myers.h"

// Chooses the edits of a line diff that a report shows. If 40 lines were indented to go inside a
// new `if`, that is the `if`, its `end`, and one of the 40 as an example.
namespace gd::inline diff {

// If many lines were only indented or trimmed, leaves one of them in the script as an example, and
// returns how many others now count as kept. Fails only if cancelled.
absl::StatusOr<uint64_t> FoldRespacedLines(LineDiff& diff, const Execution& execution);

// Edits with no omitted line between them.
struct EditRun {
  EditScript edits;
  uint32_t old_begin, old_end;  // The old lines that may serve as their context.
};

// What is left of the edits without the `omitted` lines, and the blank lines beside those.
std::vector<EditRun> RunsAround(const LineDiff& diff, std::span<const Edit> omitted);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_REPORT_ENTRIES_SHOWN_EDITS_H_
