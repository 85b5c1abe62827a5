#ifndef GOLDENDIFF_GOLDEN_VIEW_UNKNOWN_NAMES_H_
#define GOLDENDIFF_GOLDEN_VIEW_UNKNOWN_NAMES_H_

#include <string_view>

#include "base/arena.h"
#include "base/text.h"

namespace gd::inline golden {

// What a view calls a model's property that the schema lacks. A backslash sets it apart from the
// names that the view makes itself: `@Speed`, `\Name` and `Size_as_size`.
inline std::string_view ViewNameOfUnknown(std::string_view saved_name, Arena& arena) {
  const bool may_collide = saved_name.starts_with('@') || saved_name.starts_with('\\') ||
                           saved_name.find("_as_") != std::string_view::npos;
  return may_collide ? arena.Copy(Concat("\\", saved_name)) : saved_name;
}

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_VIEW_UNKNOWN_NAMES_H_
