#ifndef GOLDENDIFF_DIFF_REPORT_ENTRIES_SUBTREES_H_
#define GOLDENDIFF_DIFF_REPORT_ENTRIES_SUBTREES_H_

#include <cstdint>
#include <span>
#include <vector>

#include "diff/report/entries/entry.h"
#include "diff/report/entries/report_options.h"
#include "diff/script/diff.h"
#include "golden/view/locator.h"

// What came with an added instance, or went with a removed one. `locator` is of that side.
namespace gd::inline diff {

// "with 12 descendants, 2 scripts", for all the changes together. May be empty.
Phrase ContentsPhrase(const Diff& diff, std::span<const uint32_t> changes);

// With `verbose`, every instance and property. Otherwise only the properties of services and of the
// children that Studio gives them: a golden omits those until one is set, which is the real change.
void AppendContentsLines(const Diff& diff, const Change& change, Locator& locator,
                         const ReportOptions& options, std::vector<EntryLine>& lines);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_REPORT_ENTRIES_SUBTREES_H_
