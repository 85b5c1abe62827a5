#ifndef GOLDENDIFF_DIFF_REPORT_HTML_GUI_DATA_H_
#define GOLDENDIFF_DIFF_REPORT_HTML_GUI_DATA_H_

#include "base/json_writer.h"
#include "diff/report/html/json_pool.h"
#include "diff/report/html/merged_tree.h"
#include "diff/script/diff.h"

namespace gd::inline diff {

// An array of the user interfaces that hold a change, as page/gui/gui_layout.js describes them.
// Unless `verbose` they stop at a budget, and those in which an element changed come first.
void WriteGuis(JsonWriter& json, const Diff& diff, const MergedTree& merged, bool verbose,
               JsonPool& pool);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_REPORT_HTML_GUI_DATA_H_
