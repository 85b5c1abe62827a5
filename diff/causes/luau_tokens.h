#ifndef GOLDENDIFF_DIFF_CAUSES_LUAU_TOKENS_H_
#define GOLDENDIFF_DIFF_CAUSES_LUAU_TOKENS_H_

#include <cstdint>
#include <string_view>
#include <vector>

// Splits Luau source into tokens, enough to tell code from comments and strings. It accepts any
// bytes. For example, `f("a") -- b` gives the name f, the symbol (, a string and the symbol ).
namespace gd::inline diff {

struct LuauToken {
  enum class Kind : uint8_t { kName, kNumber, kString, kSymbol };

  Kind kind;
  // Views the source. A symbol is one byte, and a string includes its quotes. The code between the
  // braces of an interpolated string has tokens of its own.
  std::string_view text;
};

std::vector<LuauToken> LuauTokens(std::string_view source);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_CAUSES_LUAU_TOKENS_H_
