#include "diff/report/entries/wording.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_replace.h"
#include "base/format.h"
#include "base/text.h"
#include "diff/geometry/geometry.h"
#include "golden/path/path.h"
#include "golden/path/quoting.h"
#include "golden/text/spelling.h"

namespace gd::inline diff {
namespace {

int DecimalsFor(double size) {
  int decimals = 3;
  for (double least = 0.01; size > 0 && size < least && decimals < 12; ++decimals) least /= 10;
  return decimals;
}

std::string Fixed(double number, int decimals) {
  std::string text = Formatted("%.*f", decimals, number);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return text == "-0" ? "0" : text;
}

}  // namespace

std::string Grouped(uint64_t count) {
  std::string text = Concat(count);
  for (size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, 1, ',');
  return text;
}

std::string Counted(uint64_t count, std::string_view noun, std::string_view plural) {
  if (count == 1) return Concat("1 ", noun);
  return plural.empty() ? Concat(Grouped(count), " ", noun, "s")
                        : Concat(Grouped(count), " ", plural);
}

std::string Rounded(double number) { return Fixed(number, DecimalsFor(std::abs(number))); }

std::string Rounded(const Triple& point) {
  const int decimals = DecimalsFor(Length(point));
  return Concat("(", Fixed(point[0], decimals), ", ", Fixed(point[1], decimals), ", ",
                Fixed(point[2], decimals), ")");
}

std::string ScaleText(double scale) {
  return Fixed(scale, DecimalsFor(std::min(scale, std::abs(scale - 1))));
}

std::string ShortList(size_t count, absl::FunctionRef<std::string(size_t)> text_of) {
  constexpr size_t kListSize = 100;  // No item is started after this many bytes.
  std::string list;
  size_t i = 0;
  for (; i < count && list.size() < kListSize; ++i) Append(list, i == 0 ? "" : ", ", text_of(i));
  return i == count ? list : Concat(list, ", and ", Grouped(count - i), " more");
}

std::string PropertyText(std::string_view property) {
  std::string text;
  AppendPropertyName(text, property);
  return text;
}

std::string NameText(std::string_view name) {
  return IsIdentifier(name) ? std::string(name) : WithVisibleSpaces(Quoted(name));
}

std::string WithVisibleSpaces(std::string_view printable) {
  if (std::ranges::all_of(printable, [](unsigned char c) { return c < 0x80; })) {
    return std::string(printable);
  }
  return absl::StrReplaceAll(ToAbsl(printable), {{"\u00A0", "\\u{A0}"},
                                                 {"\u00AD", "\\u{AD}"},
                                                 {"\u2002", "\\u{2002}"},
                                                 {"\u2003", "\\u{2003}"},
                                                 {"\u2007", "\\u{2007}"},
                                                 {"\u2009", "\\u{2009}"},
                                                 {"\u200A", "\\u{200A}"},
                                                 {"\u200B", "\\u{200B}"},
                                                 {"\u200C", "\\u{200C}"},
                                                 {"\u200D", "\\u{200D}"},
                                                 {"\u202F", "\\u{202F}"},
                                                 {"\u2060", "\\u{2060}"},
                                                 {"\u3000", "\\u{3000}"}});
}

}  // namespace gd::inline diff
