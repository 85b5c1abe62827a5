#ifndef GOLDENDIFF_DIFF_MATCH_REPAIR_H_
#define GOLDENDIFF_DIFF_MATCH_REPAIR_H_

#include "absl/status/status.h"
#include "base/execution.h"
#include "diff/match/pairing.h"
#include "diff/match/twins.h"

namespace gd {

// Where edits crowd together, an early choice can block a better one. This tries other partners
// for small instances that cost an operation, counts the operations exactly, and keeps what lowers
// the count. Its work is bounded, and it leaves a diff of thousands of operations as it is.
absl::Status Repair(Pairing& pairing, const Twins& twins, const Execution& execution);

}  // namespace gd

#endif  // GOLDENDIFF_DIFF_MATCH_REPAIR_H_
