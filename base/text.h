#ifndef GOLDENDIFF_BASE_TEXT_H_
#define GOLDENDIFF_BASE_TEXT_H_

#include <string>
#include <string_view>
#include <type_traits>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"

// Debian's Abseil has its own string_view. We use the standard one, and convert here.
namespace gd::inline base {

inline absl::string_view ToAbsl(std::string_view text) { return {text.data(), text.size()}; }
inline std::string_view ToStd(absl::string_view text) { return {text.data(), text.size()}; }

template <typename T>
decltype(auto) ToPiece(const T& piece) {
  if constexpr (std::is_same_v<T, std::string_view>) {
    return ToAbsl(piece);
  } else {
    return piece;
  }
}

template <typename... Pieces>
std::string Concat(const Pieces&... pieces) {
  return absl::StrCat(ToPiece(pieces)...);
}

template <typename... Pieces>
void Append(std::string& text, const Pieces&... pieces) {
  absl::StrAppend(&text, ToPiece(pieces)...);
}

}  // namespace gd::inline base

#endif  // GOLDENDIFF_BASE_TEXT_H_
