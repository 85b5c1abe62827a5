#include "codec/xml/scalars.h"

#include <charconv>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <system_error>
#include <type_traits>

#include "absl/strings/escaping.h"
#include "base/text.h"
#include "codec/xml/cursor.h"
#include "fast_float/fast_float.h"

namespace gd::inline codec {
namespace {

std::string_view TrimStart(std::string_view text) {
  while (!text.empty() && IsXmlSpace(text.front())) text.remove_prefix(1);
  return text;
}

// Takes off leading space and the sign. Returns whether that was a minus.
bool TakeSign(std::string_view& text) {
  text = TrimStart(text);
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  return negative;
}

template <typename Integer>
Parsed ParseInteger(std::string_view text, Integer& value) {
  const bool negative = TakeSign(text);
  const char* const end = text.data() + text.size();
  uint64_t magnitude = 0;
  const auto [stop, error] = std::from_chars(text.data(), end, magnitude);
  if (error == std::errc::invalid_argument || stop != end) return Parsed::kInvalid;
  const uint64_t most = negative ? uint64_t{1} << (8 * sizeof(Integer) - 1)
                                 : static_cast<uint64_t>(std::numeric_limits<Integer>::max());
  const bool clamped = error != std::errc() || magnitude > most;
  if (clamped) magnitude = most;
  value = static_cast<Integer>(negative ? 0 - magnitude : magnitude);
  return clamped ? Parsed::kClamped : Parsed::kExact;
}

template <typename Float>
Parsed ParseFloat(std::string_view text, Float& value) {
  const bool negative = TakeSign(text);
  if (text.starts_with('-')) return Parsed::kInvalid;
  const char* const end = text.data() + text.size();
  Float magnitude = 0;
  const auto [stop, error] = fast_float::from_chars(text.data(), end, magnitude);
  if (error == std::errc::invalid_argument || stop != end) [[unlikely]] {
    // Microsoft's C library wrote 1.#INF, 1.#IND and 1.#QNAN.
    if (!text.starts_with("1.#")) return Parsed::kInvalid;
    magnitude = text.starts_with("1.#INF") ? std::numeric_limits<Float>::infinity()
                                           : std::numeric_limits<Float>::quiet_NaN();
  }
  value = negative ? -magnitude : magnitude;
  return Parsed::kExact;
}

template <typename Word>
bool ParseHex(std::string_view digits, Word& word) {
  const char* const end = digits.data() + digits.size();
  return std::from_chars(digits.data(), end, word, 16).ptr == end;
}

}  // namespace

Parsed ParseScalar(std::string_view text, bool& value) {
  text = TrimStart(text);
  const bool is_true = text == "true" || text == "True" || text == "TRUE";
  if (!is_true && text != "false" && text != "False" && text != "FALSE") return Parsed::kInvalid;
  value = is_true;
  return Parsed::kExact;
}

Parsed ParseScalar(std::string_view text, int16_t& value) { return ParseInteger(text, value); }
Parsed ParseScalar(std::string_view text, uint16_t& value) { return ParseInteger(text, value); }
Parsed ParseScalar(std::string_view text, int32_t& value) { return ParseInteger(text, value); }
Parsed ParseScalar(std::string_view text, uint32_t& value) { return ParseInteger(text, value); }
Parsed ParseScalar(std::string_view text, int64_t& value) { return ParseInteger(text, value); }
Parsed ParseScalar(std::string_view text, uint64_t& value) { return ParseInteger(text, value); }
Parsed ParseScalar(std::string_view text, float& value) { return ParseFloat(text, value); }
Parsed ParseScalar(std::string_view text, double& value) { return ParseFloat(text, value); }

Parsed ParseScalar(std::string_view text, UniqueId& value) {
  text = TrimStart(text);
  UniqueId id{};
  if (text.size() != 2 * sizeof(id) || !ParseHex(text.substr(0, 16), id.random) ||
      !ParseHex(text.substr(16, 8), id.time) || !ParseHex(text.substr(24), id.index)) {
    return Parsed::kInvalid;
  }
  value = id;
  return Parsed::kExact;
}

std::string_view TrimXmlSpace(std::string_view text) {
  while (!text.empty() && IsXmlSpace(text.back())) text.remove_suffix(1);
  return TrimStart(text);
}

bool DecodeBase64(std::string_view text, Arena& arena, std::string_view& bytes) {
  std::string decoded;
  if (!absl::Base64Unescape(ToAbsl(text), &decoded)) return false;
  bytes = arena.Copy(decoded);
  return true;
}

}  // namespace gd::inline codec
