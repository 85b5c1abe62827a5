#ifndef GOLDENDIFF_BASE_UTF8_H_
#define GOLDENDIFF_BASE_UTF8_H_

#include <cstddef>
#include <string_view>

// Single characters of UTF-8, in bytes that may hold anything.
//
//   FirstCharacter("\xC3\xA9t\xC3\xA9")  // {0xE9, 2}
namespace gd::inline base {

struct Utf8Character {
  char32_t code = 0;
  size_t size = 0;  // 0 if the bytes are not UTF-8.
};
Utf8Character FirstCharacter(std::string_view bytes);

// Writes the one to four bytes of a code point, and returns their end.
char* WriteUtf8(char32_t code, char* out);

// The size of the longest start of `bytes` that is safe to show. Unsafe are invalid UTF-8, control
// characters other than the tab, line and paragraph separators, the byte order mark, and marks that
// reorder text. With `in_quotes`, so are the tab, the double quote and the backslash.
size_t PrintablePrefixSize(std::string_view bytes, bool in_quotes = false);

}  // namespace gd::inline base

#endif  // GOLDENDIFF_BASE_UTF8_H_
