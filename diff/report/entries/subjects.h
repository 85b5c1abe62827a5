#ifndef GOLDENDIFF_DIFF_REPORT_ENTRIES_SUBJECTS_H_
#define GOLDENDIFF_DIFF_REPORT_ENTRIES_SUBJECTS_H_

#include <span>
#include <string>

#include "codec/model/tree.h"
#include "codec/model/value.h"
#include "diff/report/entries/entry.h"
#include "golden/view/locator.h"
#include "golden/view/view.h"

// How a report for people names instances.
namespace gd::inline diff {

// Whether the instances have several parents, all with one path. Then that path says more than
// their common ancestor does.
bool HaveNamesakeParents(const View& view, std::span<const InstanceId> ids);

// " (#2 of 4, near 8, 2, 0)", or nothing if no other instance has its path.
std::string RankRemark(Locator& locator, InstanceId id);

// The path, then what tells the instance from others with that path: "Car.Wheel (#2 of 4)".
Phrase PlacePhrase(Locator& locator, InstanceId id);

// A few instances by their paths, and many by their count, common ancestor and first names.
// `ids` is not empty.
Phrase SubjectPhrase(Locator& locator, std::span<const InstanceId> ids, bool by_path);

// The lowest instance above all of `ids`, or kNoInstance.
InstanceId AncestorOfAll(const Tree& tree, std::span<const InstanceId> ids);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_REPORT_ENTRIES_SUBJECTS_H_
