#include "codec/read/text_input.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "base/status.h"
#include "base/utf8.h"

namespace gd {
namespace {

using namespace std::string_view_literals;

absl::StatusOr<std::string_view> FromUtf16(std::string_view bytes, bool big_endian, Arena& arena) {
  const size_t unit_count = bytes.size() / 2;
  const auto unit = [&](size_t i) -> char32_t {
    return static_cast<uint8_t>(bytes[2 * i + !big_endian]) << 8 |
           static_cast<uint8_t>(bytes[2 * i + big_endian]);
  };
  char* const start = arena.Allocate<char>(unit_count * 3).data();
  char* out = start;
  const auto broken = [&] {
    return AtLine(absl::DataLossError("the text is UTF-16, but a character is cut short. Restore "
                                      "the file, or save it again as UTF-8."),
                  1 + std::count(start, out, '\n'));
  };
  for (size_t i = 0; i < unit_count; ++i) {
    char32_t code = unit(i);
    if (code >= 0xD800 && code < 0xE000) {
      ++i;
      if (code >= 0xDC00 || i == unit_count || (unit(i) & 0xFC00) != 0xDC00) return broken();
      code = 0x10000 + ((code - 0xD800) << 10) + (unit(i) - 0xDC00);
    }
    out = WriteUtf8(code, out);
  }
  if (bytes.size() % 2 != 0) return broken();
  return std::string_view(start, out);
}

}  // namespace

absl::StatusOr<std::string_view> ToUtf8(std::string_view bytes, Arena& arena) {
  if (bytes.starts_with("\xEF\xBB\xBF")) return bytes.substr(3);
  if (bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv)) {
    return absl::InvalidArgumentError("the text is UTF-32. Save it again as UTF-8.");
  }
  if (bytes.starts_with("\xFF\xFE")) return FromUtf16(bytes.substr(2), false, arena);
  if (bytes.starts_with("\xFE\xFF")) return FromUtf16(bytes.substr(2), true, arena);
  // Each of our text formats starts with two ASCII characters.
  if (bytes.size() >= 4) {
    const auto is_text = [&](size_t i) { return bytes[i] >= '\t' && bytes[i] <= '~'; };
    if (is_text(0) && bytes[1] == 0 && is_text(2) && bytes[3] == 0) {
      return FromUtf16(bytes, false, arena);
    }
    if (bytes[0] == 0 && is_text(1) && bytes[2] == 0 && is_text(3)) {
      return FromUtf16(bytes, true, arena);
    }
  }
  return bytes;
}

absl::Status CheckNoConflictMarkers(std::string_view text) {
  size_t start = text.starts_with("<<<<<<<") ? 0 : text.find("\n<<<<<<<");
  if (start == std::string_view::npos) return absl::OkStatus();
  if (text.find("\n=======", start) == std::string_view::npos &&
      text.find("\n>>>>>>>", start) == std::string_view::npos) {
    return absl::OkStatus();
  }
  return AtLine(absl::InvalidArgumentError(
                    "the file has conflict markers (<<<<<<<) from a merge. Resolve the conflict, "
                    "or take one side with `git checkout --ours` or `--theirs`."),
                1 + std::ranges::count(text.substr(0, start + 1), '\n'));
}

}  // namespace gd
