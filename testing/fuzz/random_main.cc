// Checks the invariants of `diff` or `merge` on seeded random inputs. It needs no libFuzzer and no
// sanitizer, so it tries many more inputs in a minute than `./dev fuzz` does.
//
//   random merge 0 100000          Prints the seed and the invariant of each input that breaks one.
//   random merge 4711 1 /tmp/out   Also reduces each such input, prints its fault and saves it.

#include <algorithm>
#include <cstdint>
#include <exception>
#include <filesystem>
#include <iostream>
#include <string>
#include <vector>

#include "base/os/files.h"
#include "base/text.h"
#include "golden/generate/random.h"
#include "testing/fuzz/reduce.h"
#include "testing/fuzz/seeds.h"
#include "testing/fuzz/targets.h"
#include "testing/support/status_matchers.h"

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.size() < 3 || words.size() > 4 || (words[0] != "diff" && words[0] != "merge")) {
    std::cerr << "usage: random diff|merge FIRST_SEED COUNT [SAVE_FOLDER]\n";
    return 2;
  }
  const gd::FuzzTarget& target =
      *std::ranges::find(gd::FuzzTargets(), words[0], &gd::FuzzTarget::name);
  const uint64_t first = std::stoull(words[1]), count = std::stoull(words[2]);
  uint64_t broken_count = 0;
  for (uint64_t seed = first; seed < first + count; ++seed) {
    gd::Random random(seed);
    const std::string input = gd::RandomEditInput(random), fault = gd::FaultOf(target, input);
    if (fault.empty()) continue;
    ++broken_count;
    std::cout << "seed " << seed << ": " << gd::PromiseOf(fault) << "\n" << std::flush;
    if (words.size() < 4) continue;
    const std::string reduced = gd::Reduced(target, input);
    std::cout << gd::FaultOf(target, reduced) << "\n";
    std::filesystem::create_directories(words[3]);
    gd::Must(gd::WriteFileAtomically(gd::Concat(words[3], "/", seed), reduced));
  }
  std::cout << broken_count << " of " << count << " inputs break an invariant\n";
  return broken_count == 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << "error: " << error.what() << "\n";
  return 2;
}
