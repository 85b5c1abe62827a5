#ifndef GOLDENDIFF_DIFF_CAUSES_RISKY_CODE_H_
#define GOLDENDIFF_DIFF_CAUSES_RISKY_CODE_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "diff/causes/arrivals.h"

// Finds the places where a script can load code from outside the file, or opens a way for clients
// to call the server. Comments and strings do not count. `require(1234).run()` gives one use, of
// the kind kRequire and with the text "require(1234)".
namespace gd::inline diff {

struct CodeUse {
  ArrivalKind kind;
  uint32_t line;     // From 1.
  std::string text;  // The call, or the start of it.
};

std::vector<CodeUse> RiskyCodeIn(std::string_view source);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_CAUSES_RISKY_CODE_H_
