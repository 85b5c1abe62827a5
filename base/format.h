#ifndef GOLDENDIFF_BASE_FORMAT_H_
#define GOLDENDIFF_BASE_FORMAT_H_

#include <cstddef>
#include <string>

#include "absl/strings/str_format.h"

// In place of absl::StrFormat and StrAppendFormat. Those grow their string in a destructor, where a
// failed allocation ends the process.
namespace gd::inline base {

template <typename... Arguments>
void AppendFormatted(std::string* text, const absl::FormatSpec<Arguments...>& format,
                     const Arguments&... arguments) {
  constexpr size_t kUsualSize = 128;
  char buffer[kUsualSize];
  const int size = absl::SNPrintF(buffer, kUsualSize, format, arguments...);
  if (size <= 0) return;
  if (static_cast<size_t>(size) < kUsualSize) {
    text->append(buffer, size);
    return;
  }
  text->resize(text->size() + size);
  absl::SNPrintF(&(*text)[text->size() - size], size + 1, format, arguments...);
}

template <typename... Arguments>
std::string Formatted(const absl::FormatSpec<Arguments...>& format, const Arguments&... arguments) {
  std::string text;
  AppendFormatted(&text, format, arguments...);
  return text;
}

}  // namespace gd::inline base

#endif  // GOLDENDIFF_BASE_FORMAT_H_
