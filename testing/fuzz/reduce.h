#ifndef GOLDENDIFF_TESTING_FUZZ_REDUCE_H_
#define GOLDENDIFF_TESTING_FUZZ_REDUCE_H_

#include <string>

#include "testing/fuzz/targets.h"

namespace gd::inline harness {

// The first line of a fault, which names the broken invariant.
inline std::string PromiseOf(const std::string& fault) { return fault.substr(0, fault.find('\n')); }

// A smaller input that breaks the same invariant as `input`, which must break one.
std::string Reduced(const FuzzTarget& target, std::string input);

}  // namespace gd::inline harness

#endif  // GOLDENDIFF_TESTING_FUZZ_REDUCE_H_
