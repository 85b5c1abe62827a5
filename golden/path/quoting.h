#ifndef GOLDENDIFF_GOLDEN_PATH_QUOTING_H_
#define GOLDENDIFF_GOLDEN_PATH_QUOTING_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"

// Any bytes as text that is safe to show. Unsafe are invalid UTF-8, control characters other than
// the tab, line and paragraph separators, the byte order mark, and marks that reorder text.
namespace gd::inline golden {

bool IsPrintable(std::string_view bytes);

// For terminals and messages: each unsafe character becomes its Luau escape, such as `\n` or
// `\x1B`. Quotes and backslashes stay as they are, so the result does not read back.
void AppendPrintable(std::string& text, std::string_view bytes);
std::string Printable(std::string_view bytes);

// Whether the last character is white space, by Unicode's definition.
bool EndsInWhiteSpace(std::string_view text);

// A Luau string literal in double quotes, which reads back exactly.
void AppendQuoted(std::string& text, std::string_view bytes);
std::string Quoted(std::string_view bytes);

// Reads the literal, in either kind of quotes, that `text` starts with, and moves past it. The
// result views `text` if the literal has no escapes, and otherwise `buffer`.
absl::StatusOr<std::string_view> ConsumeQuoted(std::string_view& text, std::string& buffer);

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_PATH_QUOTING_H_
