#ifndef GOLDENDIFF_DIFF_REPORT_ENTRIES_NOTICES_H_
#define GOLDENDIFF_DIFF_REPORT_ENTRIES_NOTICES_H_

#include <vector>

#include "diff/report/entries/entry.h"
#include "diff/script/diff.h"

// What came into a file, with one entry for each kind of arrival:
//
//   ! 1 new require of a number  require(1234) in Workspace.Tree.Script line 3
//   ! 3 new scripts  Workspace.Tree.Script, ReplicatedStorage.Shop.{Cart, Prices}
namespace gd::inline diff {

// Unless `verbose`, a list of hundreds is cut.
std::vector<ReportEntry> NoticesOf(const Diff& diff, bool verbose);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_REPORT_ENTRIES_NOTICES_H_
