#ifndef GOLDENDIFF_DIFF_MERGE_COUPLED_H_
#define GOLDENDIFF_DIFF_MERGE_COUPLED_H_

#include <string_view>

#include "golden/schema/schema.h"

namespace gd {

// Some properties only make sense together, so a merge takes them all from one side. Returns the
// one that stands for the property's group, or the property itself.
std::string_view LeaderOf(const ClassSchema& schema, std::string_view property);

}  // namespace gd

#endif  // GOLDENDIFF_DIFF_MERGE_COUPLED_H_
