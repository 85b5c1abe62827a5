#ifndef GOLDENDIFF_TESTING_FUZZ_EDIT_CHECKS_H_
#define GOLDENDIFF_TESTING_FUZZ_EDIT_CHECKS_H_

#include <string_view>

// The bodies of the fuzz targets whose input describes models. Each byte is one choice of a
// generator, so any input gives valid documents. kPartSeparator divides it into parts, which keeps
// a change in one from shifting the others: options, a model, edits that give the base, edits on
// both sides, ours, and theirs.
namespace gd::inline harness {

inline constexpr char kPartSeparator = '\xFF';

void CheckDiffOfEdits(std::string_view input);
void CheckMergeOfEdits(std::string_view input);

}  // namespace gd::inline harness

#endif  // GOLDENDIFF_TESTING_FUZZ_EDIT_CHECKS_H_
