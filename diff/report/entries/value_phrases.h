#ifndef GOLDENDIFF_DIFF_REPORT_ENTRIES_VALUE_PHRASES_H_
#define GOLDENDIFF_DIFF_REPORT_ENTRIES_VALUE_PHRASES_H_

#include <string>

#include "diff/report/entries/entry.h"
#include "diff/script/diff.h"
#include "golden/view/locator.h"
#include "golden/view/view.h"

namespace gd::inline diff {

// A value as people know it from Studio, which may round it. Unless `verbose`, a long one is cut.
std::string FriendlyValue(Locator& locator, const Property& property, bool verbose);

// What a set did, on one line: "1 -> 2", or only the part of a value that changed. However small
// the difference, the two sides never read the same.
Phrase SetPhrase(Locator& old_locator, Locator& new_locator, const Change& change, bool verbose);

Phrase Arrow(std::string old_text, std::string new_text);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_REPORT_ENTRIES_VALUE_PHRASES_H_
