#ifndef GOLDENDIFF_LIB_JSON_REPORTS_H_
#define GOLDENDIFF_LIB_JSON_REPORTS_H_

#include <string>

#include "diff/merge/merge.h"
#include "golden/generate/edits.h"
#include "lib/suite/results.h"

// The JSON of merges, planted edits and suites. Each report ends in a newline.
namespace gd::inline lib {

std::string JsonReport(const Merged& merged);
std::string JsonReport(const Planting& planting);
std::string JsonReport(const SuiteResults& results);

}  // namespace gd::inline lib

#endif  // GOLDENDIFF_LIB_JSON_REPORTS_H_
