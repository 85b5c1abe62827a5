#include "codec/read/text_input.h"

#include <utf8cpp/utf8/checked.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string>
#include <string_view>

#include "base/status.h"

namespace gd::inline codec {
namespace {

using namespace std::string_view_literals;

absl::StatusOr<std::string_view> FromUtf16(std::string_view bytes, bool big_endian, Arena& arena) {
  std::u16string units(bytes.size() / 2, 0);
  for (size_t i = 0; i < units.size(); ++i) {
    units[i] = static_cast<char16_t>(static_cast<uint8_t>(bytes[2 * i + !big_endian]) << 8 |
                                     static_cast<uint8_t>(bytes[2 * i + big_endian]));
  }
  std::string text;
  try {
    utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
    if (bytes.size() % 2 == 0) return arena.Copy(text);
  } catch (const utf8::exception&) {  // NOLINT(bugprone-empty-catch): the error follows.
  }
  return AtLine(absl::DataLossError("the text is UTF-16, but a character is cut short. Restore "
                                    "the file, or save it again as UTF-8."),
                1 + std::ranges::count(text, '\n'));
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

}  // namespace gd::inline codec
