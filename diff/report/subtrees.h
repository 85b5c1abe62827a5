#ifndef GOLDENDIFF_DIFF_REPORT_SUBTREES_H_
#define GOLDENDIFF_DIFF_REPORT_SUBTREES_H_

#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "diff/report/entry.h"
#include "diff/report/locator.h"
#include "diff/script/diff.h"

// What came with an added instance, or went with a removed one. `locator` is of that side.
namespace gd {

// "with 12 descendants, 2 scripts", for all the changes together. May be empty.
Phrase ContentsPhrase(const Diff& diff, std::span<const uint32_t> changes);

// With `verbose`, every instance and property. Otherwise only the properties of services and of the
// children that Studio gives them: a golden omits those until one is set, which is the real change.
void AppendContentsLines(const Diff& diff, const Change& change, Locator& locator, bool verbose,
                         std::vector<EntryLine>& lines);

// Each script, with its source as saved.
std::vector<std::pair<InstanceId, std::string_view>> ScriptsOf(const Diff& diff,
                                                               const Change& change);

}  // namespace gd

#endif  // GOLDENDIFF_DIFF_REPORT_SUBTREES_H_
