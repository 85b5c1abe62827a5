#ifndef GOLDENDIFF_GOLDEN_GENERATE_CLASS_TEMPLATES_H_
#define GOLDENDIFF_GOLDEN_GENERATE_CLASS_TEMPLATES_H_

#include <string_view>

#include "golden/generate/property_list.h"

namespace gd::inline golden {

// What Studio saves for a new instance of one of the classes in generated places. The lists are
// fixed here, not taken from the schema, so that a seed keeps its bytes when the schema grows.
PropertyList ClassTemplate(std::string_view class_name);

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_GENERATE_CLASS_TEMPLATES_H_
