#include "golden/path/quoting.h"

#include <array>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "base/format.h"
#include "base/text.h"
#include "base/utf8.h"

namespace gd::inline golden {
namespace {

// Escapes the first character, and returns its size.
size_t AppendEscape(std::string& text, std::string_view bytes) {
  static constexpr std::string_view kNamed = "\n\r\t\"\\", kNames = "nrt\"\\";
  static constexpr std::string_view kHexDigits = "0123456789ABCDEF";
  const auto byte = static_cast<uint8_t>(bytes[0]);
  if (const Utf8Character character = FirstCharacter(bytes); character.size > 1) {
    AppendFormatted(&text, "\\u{%X}", uint32_t{character.code});
    return character.size;
  }
  if (const size_t named = kNamed.find(bytes[0]); named != std::string_view::npos) {
    text.append({'\\', kNames[named]});
  } else {
    text.append({'\\', 'x', kHexDigits[byte >> 4], kHexDigits[byte & 15]});
  }
  return 1;
}

void AppendEscaped(std::string& text, std::string_view bytes, bool in_quotes) {
  while (true) {
    const size_t plain_size = PrintablePrefixSize(bytes, in_quotes);
    text.append(bytes.substr(0, plain_size));
    bytes.remove_prefix(plain_size);
    if (bytes.empty()) return;
    bytes.remove_prefix(AppendEscape(text, bytes));
  }
}

// Reads a number from the first `max_size` bytes, and returns how many it took.
size_t ConsumeDigits(std::string_view& text, size_t max_size, int base, uint32_t& number) {
  const std::string_view digits = text.substr(0, max_size);
  const auto [stop, error] =
      std::from_chars(digits.data(), digits.data() + digits.size(), number, base);
  const size_t size = error == std::errc() ? static_cast<size_t>(stop - text.data()) : 0;
  text.remove_prefix(size);
  return size;
}

// `text` starts after the backslash, and is not empty.
bool ConsumeEscape(std::string_view& text, std::string& bytes) {
  static constexpr std::string_view kNames = "abfnrtv\"'\\", kNamed = "\a\b\f\n\r\t\v\"'\\";
  uint32_t number = 0;
  if (const size_t named = kNames.find(text[0]); named != std::string_view::npos) {
    text.remove_prefix(1);
    number = static_cast<uint8_t>(kNamed[named]);
  } else if (text.starts_with("u{")) {
    text.remove_prefix(2);
    if (ConsumeDigits(text, 8, 16, number) == 0 || number > 0x10FFFF || !text.starts_with('}')) {
      return false;
    }
    text.remove_prefix(1);
    std::array<char, 4> encoded;
    bytes.append(encoded.data(), WriteUtf8(number, encoded.data()));
    return true;
  } else if (text[0] == 'x') {
    text.remove_prefix(1);
    if (ConsumeDigits(text, 2, 16, number) != 2) return false;
  } else if (ConsumeDigits(text, 3, 10, number) == 0 || number > 255) {
    return false;
  }
  bytes.push_back(static_cast<char>(number));
  return true;
}

}  // namespace

bool IsPrintable(std::string_view bytes) { return PrintablePrefixSize(bytes) == bytes.size(); }

void AppendPrintable(std::string& text, std::string_view bytes) {
  AppendEscaped(text, bytes, /*in_quotes=*/false);
}

std::string Printable(std::string_view bytes) {
  std::string text;
  AppendPrintable(text, bytes);
  return text;
}

bool EndsInWhiteSpace(std::string_view text) {
  if (text.empty()) return false;
  const auto last = static_cast<uint8_t>(text.back());
  if (last < 0x80) return last == ' ' || (last >= '\t' && last <= '\r');
  for (size_t size = 2; size <= 3 && size <= text.size(); ++size) {
    const auto [c, decoded_size] = FirstCharacter(text.substr(text.size() - size));
    if (decoded_size != size) continue;
    return c == 0x85 || c == 0xA0 || c == 0x1680 || (c >= 0x2000 && c <= 0x200A) || c == 0x2028 ||
           c == 0x2029 || c == 0x202F || c == 0x205F || c == 0x3000;
  }
  return false;
}

void AppendQuoted(std::string& text, std::string_view bytes) {
  text.push_back('"');
  AppendEscaped(text, bytes, /*in_quotes=*/true);
  text.push_back('"');
}

std::string Quoted(std::string_view bytes) {
  std::string text;
  AppendQuoted(text, bytes);
  return text;
}

absl::StatusOr<std::string_view> ConsumeQuoted(std::string_view& text, std::string& buffer) {
  if (!text.starts_with('"') && !text.starts_with('\'')) {
    return absl::InvalidArgumentError("expected a string in quotes");
  }
  const char quote = text[0];
  std::string_view rest = text.substr(1);
  buffer.clear();
  while (true) {
    size_t size = 0;
    while (size < rest.size() && rest[size] != quote && rest[size] != '\\') ++size;
    if (size == rest.size() || (rest[size] == '\\' && size + 1 == rest.size())) {
      return absl::InvalidArgumentError("a string has no closing quote");
    }
    const std::string_view plain = rest.substr(0, size);
    const bool is_last = rest[size] == quote;
    rest.remove_prefix(size + 1);
    if (is_last) {
      text = rest;
      return buffer.empty() ? plain : std::string_view(buffer.append(plain));
    }
    buffer.append(plain);
    const std::string_view escape = rest.substr(0, 1);
    if (!ConsumeEscape(rest, buffer)) {
      return absl::InvalidArgumentError(Concat("a string has a bad escape at \\", Printable(escape),
                                               ". Write a backslash as \\\\."));
    }
  }
}

}  // namespace gd::inline golden
