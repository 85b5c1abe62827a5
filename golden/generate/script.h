#ifndef GOLDENDIFF_GOLDEN_GENERATE_SCRIPT_H_
#define GOLDENDIFF_GOLDEN_GENERATE_SCRIPT_H_

#include <string>

#include "golden/generate/random.h"

namespace gd::inline golden {

// Luau that parses, in which lines such as `end` recur as they do in real scripts.
std::string GenerateScript(Random& random, int line_count);

// One statement, without indentation or line ending.
std::string GenerateStatement(Random& random);

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_GENERATE_SCRIPT_H_
