#ifndef GOLDENDIFF_TESTING_FUZZ_TARGETS_H_
#define GOLDENDIFF_TESTING_FUZZ_TARGETS_H_

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gd::inline harness {

// docs/hardening.md lists what each target holds to.
struct FuzzTarget {
  std::string_view name;
  void (*check)(std::string_view input);  // Throws if an invariant is broken.
  std::vector<std::string> (*seeds)();
  size_t max_size;  // Of the inputs worth trying.
};

std::span<const FuzzTarget> FuzzTargets();

// Empty if the target's invariants hold. Otherwise the first line names the broken one.
std::string FaultOf(const FuzzTarget& target, std::string_view input);

}  // namespace gd::inline harness

#endif  // GOLDENDIFF_TESTING_FUZZ_TARGETS_H_
