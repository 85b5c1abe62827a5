#ifndef GOLDENDIFF_GOLDEN_TEXT_LAYOUTS_H_
#define GOLDENDIFF_GOLDEN_TEXT_LAYOUTS_H_

#include <array>
#include <string_view>

// Tables that spelling and parsing share, so that the two cannot drift apart.
namespace gd::inline golden {

// From bit 0.
inline constexpr std::array<std::string_view, 6> kFaceNames = {"Right", "Top",    "Back",
                                                               "Left",  "Bottom", "Front"};
inline constexpr std::array<std::string_view, 3> kAxisNames = {"X", "Y", "Z"};
// By value.
inline constexpr std::array<std::string_view, 2> kFontStyleNames = {"Normal", "Italic"};

inline bool IsAttributeName(std::string_view name) { return name.starts_with('@'); }

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_TEXT_LAYOUTS_H_
