#ifndef GOLDENDIFF_GOLDEN_GENERATE_TOOL_MOTION_H_
#define GOLDENDIFF_GOLDEN_GENERATE_TOOL_MOTION_H_

#include <array>
#include <optional>
#include <string_view>

#include "base/arena.h"
#include "codec/model/builder.h"
#include "codec/model/document.h"
#include "codec/model/value.h"

// What Studio's Move, Rotate and Scale tools do to saved properties. It shares no code with the
// diff's geometry, which planted edits are there to judge.
//
//   const ToolMotion lift{.shift = {0, 4, 0}};
//   const Value lifted = lift.Carried("Part", {"CFrame", frame}, arena);
namespace gd::inline golden {

// Turns about the vertical axis through `center`, scales about `center`, and then shifts.
struct ToolMotion {
  Vector3 center{};
  double cosine = 1, sine = 0, scale = 1;
  std::array<double, 3> shift{};

  // What the property of a selected instance becomes. It is the same value if no tool changes it.
  Value Carried(std::string_view class_name, NamedValue property, Arena& arena) const;
};

// Where the first part at or below `root` stands, if there is one.
std::optional<Vector3> FirstPartPosition(const Document& document, InstanceId root);

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_GENERATE_TOOL_MOTION_H_
