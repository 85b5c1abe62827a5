#ifndef GOLDENDIFF_DIFF_REPORT_SUBTREES_H_
#define GOLDENDIFF_DIFF_REPORT_SUBTREES_H_

#include <cstdint>
#include <span>
#include <vector>

#include "diff/report/entry.h"
#include "diff/report/locator.h"
#include "diff/tree/diff.h"

// What came with an added instance, or went with a removed one. `locator` is of that side.
namespace gd {

// "12 descendants, 2 of them scripts", for all the changes together. May be empty.
Phrase ContentsPhrase(const Diff& diff, std::span<const uint32_t> changes);

// Every instance and property.
void AppendContentsLines(const Diff& diff, const Change& change, Locator& locator,
                         std::vector<EntryLine>& lines);

}  // namespace gd

#endif  // GOLDENDIFF_DIFF_REPORT_SUBTREES_H_
