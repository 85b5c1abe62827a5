#ifndef GOLDENDIFF_DIFF_REPORT_ENTRIES_CENSUS_H_
#define GOLDENDIFF_DIFF_REPORT_ENTRIES_CENSUS_H_

#include <cstdint>
#include <string>

#include "golden/view/view.h"

// How large each file is. The summary counts operations, and one removal can take most of a place.
//
//   CensusText(CensusOf(old_view), CensusOf(new_view))
//   // "Instances 15,594 -> 2,128, parts 9,000 -> 1,200, scripts 3, lines of code 120"
namespace gd::inline diff {

// Of the instances that a view shows.
struct Census {
  uint64_t instances = 0, parts = 0, scripts = 0, lines = 0;
};

Census CensusOf(const View& view);
std::string CensusText(const Census& before, const Census& after);

// Whether any count changed by a tenth, and by more than a small edit would change it.
bool ChangedMuch(const Census& before, const Census& after);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_REPORT_ENTRIES_CENSUS_H_
