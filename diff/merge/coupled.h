#ifndef GOLDENDIFF_DIFF_MERGE_COUPLED_H_
#define GOLDENDIFF_DIFF_MERGE_COUPLED_H_

#include <string_view>

#include "golden/schema/schema.h"

// Some properties only make sense together, so a merge takes them all from one side. For example,
// a joint's `C1` is an offset from its `Part1`, and means something else for another part.
namespace gd::inline diff {

// The property that names the group. A property that stands alone is its own group, along with
// the attribute in which Rojo repeats it.
std::string_view GroupOf(const ClassSchema& schema, std::string_view property);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_MERGE_COUPLED_H_
