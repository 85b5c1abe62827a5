#ifndef GOLDENDIFF_CODEC_EXTENSIONS_EXTENSIONS_H_
#define GOLDENDIFF_CODEC_EXTENSIONS_EXTENSIONS_H_

#include <array>
#include <string_view>

#include "absl/strings/match.h"
#include "base/text.h"

// The extensions of Roblox's files. Programs may use this too, since it reads no file.
//
//   ModelExtensionOf("cars/Old.RBXMX")  // ".rbxmx"
namespace gd::inline codec {

// Those that end in "x" are XML.
inline constexpr std::array<std::string_view, 4> kModelExtensions{".rbxm", ".rbxl", ".rbxmx",
                                                                  ".rbxlx"};

// Empty for any other name.
inline std::string_view ModelExtensionOf(std::string_view path) {
  for (const std::string_view extension : kModelExtensions) {
    if (absl::EndsWithIgnoreCase(ToAbsl(path), ToAbsl(extension))) return extension;
  }
  return {};
}

inline bool HasModelExtension(std::string_view path) { return !ModelExtensionOf(path).empty(); }

}  // namespace gd::inline codec

#endif  // GOLDENDIFF_CODEC_EXTENSIONS_EXTENSIONS_H_
