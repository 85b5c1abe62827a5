#ifndef GOLDENDIFF_DIFF_REPORT_HTML_PART_RECORDS_H_
#define GOLDENDIFF_DIFF_REPORT_HTML_PART_RECORDS_H_

#include <string>

#include "diff/report/html/merged_tree.h"
#include "diff/script/diff.h"

namespace gd::inline diff {

// The parts for the 3D view, as records that page/parts.js reads: the changed ones, then the others
// from near to far. Unless `verbose`, those others stop at 100,000. Empty if there are no parts.
std::string PartRecords(const Diff& diff, const MergedTree& merged, bool verbose);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_REPORT_HTML_PART_RECORDS_H_
