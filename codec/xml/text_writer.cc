#include "codec/xml/text_writer.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/strings/escaping.h"
#include "base/text.h"
#include "base/utf8.h"

namespace gd::inline codec {
namespace {

constexpr size_t kBase64LineSize = 72;
constexpr int kFloatDigits = 9, kDoubleDigits = 20, kListDigits = 6;

// The size of the first character, or 0 if XML does not allow it.
size_t CharacterSize(std::string_view bytes) {
  const auto lead = static_cast<uint8_t>(bytes[0]);
  if (lead < 0x80) return lead >= ' ' || lead == '\t' || lead == '\n' || lead == '\r' ? 1 : 0;
  const auto [code, size] = FirstCharacter(bytes);
  return code == 0xFFFE || code == 0xFFFF ? 0 : size;
}

std::string_view EntityOf(char c) {
  switch (c) {
    case '<':
      return "&lt;";
    case '>':
      return "&gt;";
    case '&':
      return "&amp;";
    case '"':
      return "&quot;";
    case '\'':
      return "&apos;";
    default:
      return {};
  }
}

// Readers change the white space in `fragile` unless it is written as a number.
void AppendEscaped(std::string_view bytes, std::string_view fragile, std::string& out) {
  size_t plain_from = 0;
  for (size_t at = 0; at < bytes.size();) {
    const char c = bytes[at];
    const size_t size = CharacterSize(bytes.substr(at));
    const std::string_view entity = EntityOf(c);
    if (size != 0 && entity.empty() && (c >= ' ' || fragile.find(c) == std::string_view::npos)) {
      at += size;
      continue;
    }
    out += bytes.substr(plain_from, at - plain_from);
    if (entity.empty()) {
      Append(out, "&#", static_cast<int>(static_cast<uint8_t>(c)), ";");
    } else {
      out += entity;
    }
    plain_from = ++at;
  }
  out += bytes.substr(plain_from);
}

template <typename Real>
void AppendReal(Real number, int digits, std::string& out) {
  if (!std::isfinite(number)) {
    out += std::isnan(number) ? "NAN" : number > 0 ? "INF" : "-INF";
    return;
  }
  std::array<char, 40> text;
  char* const last = text.data() + text.size();
  const bool is_small_integer = std::abs(number) < 1e6 && std::trunc(number) == number &&
                                (number != 0 || !std::signbit(number));
  out.append(
      text.data(),
      is_small_integer
          ? std::to_chars(text.data(), last, static_cast<int>(number)).ptr
          : std::to_chars(text.data(), last, number, std::chars_format::general, digits).ptr);
}

}  // namespace

bool IsXmlText(std::string_view bytes) {
  while (!bytes.empty()) {
    const size_t size = CharacterSize(bytes);
    if (size == 0) return false;
    bytes.remove_prefix(size);
  }
  return true;
}

void AppendXmlAttribute(std::string_view bytes, std::string& out) {
  AppendEscaped(bytes, "\t\n\r", out);
}

void AppendXmlText(std::string_view bytes, std::string& out, bool cr_in_cdata) {
  constexpr size_t kNone = std::string_view::npos;
  // Studio drops the white space that follows a start tag, unless it is in CDATA or a reference.
  const size_t indent_size = std::min(bytes.find_first_not_of(" \t\n\r"), bytes.size());
  const bool wants_cdata = indent_size > 0 || bytes.find('\n') != kNone;
  if (wants_cdata && bytes.find("]]>") == kNone && (cr_in_cdata || bytes.find('\r') == kNone) &&
      IsXmlText(bytes)) {
    return Append(out, "<![CDATA[", bytes, "]]>");
  }
  for (const char space : bytes.substr(0, indent_size)) Append(out, "&#", int{space}, ";");
  AppendEscaped(bytes.substr(indent_size), "\r", out);
}

std::string WrappedBase64(std::string_view bytes) {
  const std::string encoded = absl::Base64Escape(ToAbsl(bytes));
  std::string wrapped;
  for (size_t at = 0; at < encoded.size(); at += kBase64LineSize) {
    if (at > 0) wrapped += '\n';
    wrapped.append(encoded, at, kBase64LineSize);
  }
  return wrapped;
}

void AppendXmlFloat(float number, std::string& out) { AppendReal(number, kFloatDigits, out); }

void AppendXmlDouble(double number, std::string& out) { AppendReal(number, kDoubleDigits, out); }

void AppendXmlListItem(float number, std::string& out) {
  const size_t start = out.size();
  AppendReal(number, kListDigits, out);
  float read_back = 0;
  std::from_chars(out.data() + start, out.data() + out.size(), read_back);
  if (read_back != number) {
    out.resize(start);
    AppendXmlFloat(number, out);
  }
  out += ' ';
}

}  // namespace gd::inline codec
