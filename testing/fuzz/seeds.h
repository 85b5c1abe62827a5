#ifndef GOLDENDIFF_TESTING_FUZZ_SEEDS_H_
#define GOLDENDIFF_TESTING_FUZZ_SEEDS_H_

#include <string>
#include <vector>

#include "golden/generate/random.h"

// Small inputs from which each fuzz target starts. They are the same on every run.
namespace gd::inline harness {

std::vector<std::string> BinarySeeds();  // Most have stored chunks, which mutations get into.
std::vector<std::string> XmlSeeds();
std::vector<std::string> AttributeSeeds();
std::vector<std::string> GoldenSeeds();
std::vector<std::string> DirectiveSeeds();
std::vector<std::string> EditSeeds();

std::string RandomEditInput(Random& random);  // For the targets `diff` and `merge`.

// Words of the formats and the schema, for mutations to insert.
std::vector<std::string> DictionaryWords();

}  // namespace gd::inline harness

#endif  // GOLDENDIFF_TESTING_FUZZ_SEEDS_H_
