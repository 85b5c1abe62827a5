#ifndef GOLDENDIFF_BASE_UTF8_H_
#define GOLDENDIFF_BASE_UTF8_H_

namespace gd {

// Writes the one to four bytes of a code point, and returns their end.
inline char* WriteUtf8(char32_t code, char* out) {
  if (code < 0x80) {
    *out++ = static_cast<char>(code);
    return out;
  }
  int continuations = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  *out++ = static_cast<char>(0xFF80 >> continuations | code >> 6 * continuations);
  while (continuations-- > 0) *out++ = static_cast<char>(0x80 | (code >> 6 * continuations & 0x3F));
  return out;
}

}  // namespace gd

#endif  // GOLDENDIFF_BASE_UTF8_H_
