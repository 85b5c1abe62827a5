#ifndef GOLDENDIFF_LIB_JSON_REPORTS_H_
#define GOLDENDIFF_LIB_JSON_REPORTS_H_

#include <string>

// The JSON of merges, planted edits and suites. Each report ends in a newline.
namespace gd {

struct Merged;
struct Planting;
struct SuiteResults;

std::string JsonReport(const Merged& merged);
std::string JsonReport(const Planting& planting);
std::string JsonReport(const SuiteResults& results);

}  // namespace gd

#endif  // GOLDENDIFF_LIB_JSON_REPORTS_H_
