#ifndef GOLDENDIFF_DIFF_REPORT_HTML_PART_RECORDS_H_
#define GOLDENDIFF_DIFF_REPORT_HTML_PART_RECORDS_H_

#include <vector>

#include "codec/model/value.h"
#include "diff/report/html/merged_tree.h"
#include "diff/report/html/part_record.h"
#include "diff/script/diff.h"

namespace gd::inline diff {

// Every part that can be drawn, in the order of the tree. A part's old record comes just before its
// new one. Unions and meshes are stand-ins so far.
std::vector<PartRecord> PartRecords(const Diff& diff, const MergedTree& merged);

// Moves the record's centre by an offset in the part's own frame.
void ShiftPart(PartRecord& part, const CFrame& frame, const Floats3& offset);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_REPORT_HTML_PART_RECORDS_H_
