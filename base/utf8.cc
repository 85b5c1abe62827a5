#include "base/utf8.h"

#include <utf8cpp/utf8/unchecked.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace gd::inline base {
namespace {

bool IsUnsafe(uint32_t c) {
  return c < 0xA0 || c == 0x61C || c == 0x200E || c == 0x200F || (c >= 0x2028 && c <= 0x202E) ||
         (c >= 0x2066 && c <= 0x2069) || c == 0xFEFF;
}

}  // namespace

Utf8Character FirstCharacter(std::string_view bytes) {
  constexpr size_t kLongestSize = 4;
  const char* next = bytes.data();
  if (utf8::find_invalid(next, next + std::min(bytes.size(), kLongestSize)) == next) return {};
  const char32_t code = utf8::unchecked::next(next);
  return {code, static_cast<size_t>(next - bytes.data())};
}

char* WriteUtf8(char32_t code, char* out) { return utf8::unchecked::append(code, out); }

size_t PrintablePrefixSize(std::string_view bytes, bool in_quotes) {
  size_t at = 0;
  while (at < bytes.size()) {
    const auto byte = static_cast<uint8_t>(bytes[at]);
    if (byte >= 0x20 && byte < 0x7F) [[likely]] {
      if ((byte == '"' || byte == '\\') && in_quotes) break;
      ++at;
    } else if (byte == '\t' && !in_quotes) {
      ++at;
    } else {
      const Utf8Character character = FirstCharacter(bytes.substr(at));
      if (character.size == 0 || IsUnsafe(character.code)) break;
      at += character.size;
    }
  }
  return at;
}

}  // namespace gd::inline base
