#ifndef GOLDENDIFF_CODEC_MODEL_WARNINGS_H_
#define GOLDENDIFF_CODEC_MODEL_WARNINGS_H_

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/escaping.h"
#include "base/text.h"
#include "codec/model/document.h"

namespace gd::inline codec {

inline constexpr size_t kMostWarnings = 100;

// Past kMostWarnings, one last warning says that there are more.
inline void AddWarning(std::string warning, Document& document) {
  if (document.warnings.size() > kMostWarnings) return;
  if (document.warnings.size() == kMostWarnings) warning = "further warnings are left out";
  document.warnings.push_back(std::move(warning));
}

// A file's bytes for a message: short, and safe to print.
inline std::string Excerpt(std::string_view bytes) {
  constexpr size_t kLongest = 60;
  return Concat(absl::CHexEscape(ToAbsl(bytes.substr(0, kLongest))),
                bytes.size() > kLongest ? "..." : "");
}

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_MODEL_WARNINGS_H_
