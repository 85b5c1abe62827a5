#include "testing/fuzz/reduce.h"

#include <cstddef>
#include <string>
#include <utility>

#include "testing/fuzz/edit_checks.h"
#include "testing/fuzz/seeds.h"

namespace gd::inline harness {

// Drops ever shorter runs of bytes, for as long as the same promise stays broken. Then it zeroes
// what it can, since a choice of 0 gives a generator's simplest value.
std::string Reduced(const FuzzTarget& target, std::string input) {
  const std::string promise = PromiseOf(FaultOf(target, input));
  for (size_t run = input.size() / 2; run > 0; run = run * 2 / 3) {
    for (size_t at = 0; at + run <= input.size();) {
      std::string shorter = std::string(input).erase(at, run);
      if (PromiseOf(FaultOf(target, shorter)) == promise) {
        input = std::move(shorter);
      } else {
        at += (run + 1) / 2;
      }
    }
  }
  for (char& byte : input) {
    if (target.seeds != EditSeeds || byte == kPartSeparator) continue;
    const char before = std::exchange(byte, 0);
    if (before != 0 && PromiseOf(FaultOf(target, input)) != promise) byte = before;
  }
  return input;
}

}  // namespace gd::inline harness
