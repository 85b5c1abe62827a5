#ifndef GOLDENDIFF_GOLDEN_TEXT_LAYOUTS_H_
#define GOLDENDIFF_GOLDEN_TEXT_LAYOUTS_H_

#include <array>
#include <cstdint>
#include <string_view>

#include "codec/model/value.h"

// Tables that spelling and parsing share, so that the two cannot drift apart.
namespace gd {

// A type whose cell is a plain row of numbers, spelled `Name(1, 2, 3)`.
struct NumberLayout {
  Type type;
  std::string_view name;
  // A letter for each number: f float, i int32, u uint32, h int16, b uint8, q uint64.
  std::string_view fields;
};

inline constexpr std::array<NumberLayout, 15> kNumberLayouts = {{
    {Type::kVector3, "Vector3", "fff"},
    {Type::kColor3uint8, "Color3", "bbb"},
    {Type::kColor3, "Color3.new", "fff"},
    {Type::kUDim2, "UDim2", "fifi"},
    {Type::kUDim, "UDim", "fi"},
    {Type::kVector2, "Vector2", "ff"},
    {Type::kNumberRange, "NumberRange", "ff"},
    {Type::kBrickColor, "BrickColor", "u"},
    {Type::kRect, "Rect", "ffff"},
    {Type::kRay, "Ray", "ffffff"},
    {Type::kVector2int16, "Vector2int16", "hh"},
    {Type::kVector3int16, "Vector3int16", "hhh"},
    {Type::kSecurityCapabilities, "SecurityCapabilities", "q"},
    {Type::kTweenInfo, "TweenInfo", "ffiuuu"},
    {Type::kEnum, "Enum", "u"},
}};

// Calls `visit` with a zero of the type that a field's letter names.
template <typename Visitor>
void VisitField(char field, Visitor visit) {
  switch (field) {
    case 'f':
      return visit(float{});
    case 'i':
      return visit(int32_t{});
    case 'u':
      return visit(uint32_t{});
    case 'h':
      return visit(int16_t{});
    case 'b':
      return visit(uint8_t{});
    default:
      return visit(uint64_t{});
  }
}

// From bit 0.
inline constexpr std::array<std::string_view, 6> kFaceNames = {"Right", "Top",    "Back",
                                                               "Left",  "Bottom", "Front"};
inline constexpr std::array<std::string_view, 3> kAxisNames = {"X", "Y", "Z"};
// By value.
inline constexpr std::array<std::string_view, 2> kFontStyleNames = {"Normal", "Italic"};

inline bool IsAttributeName(std::string_view name) { return name.starts_with('@'); }

}  // namespace gd

#endif  // GOLDENDIFF_GOLDEN_TEXT_LAYOUTS_H_
